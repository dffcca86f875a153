#include "cli/build/project.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/build/depfile.h"
#include "cli/build/project_cleanup.h"
#include "cli/build/project_job.h"
#include "cli/system/path.h"
#include "cli/system/process.h"
#include "cli/terminal.h"

typedef struct project {
    const txb_job_config *command;
    const char *directory;        /* of the project file, as the command line spells it */
    const char *output_directory; /* absolute, or empty */
    const char *manifest_directory;
    project_jobs jobs;
    source_files sources;

    bool has_built;
    txb_paths stale_manifests; /* the manifests that have stale outputs */
    dependencies dependencies;
} project;

static bool is_selected(const txb_job_config *command, const project_job *job)
{
    for (size_t i = 0; i < command->job_names.count; i++) {
        if (strcmp(command->job_names.items[i], job->name) == 0)
            return true;
    }
    return !command->job_names.count;
}

static bool check_job_exists(txb_env *env, const project *self, const char *name)
{
    txb_string names = {};
    for (size_t i = 0; i < self->jobs.count; i++) {
        if (strcmp(self->jobs.items[i].name, name) == 0)
            return true;
        if (!txb_append_format(env, &names, "%s%s", i ? ", " : "", self->jobs.items[i].name))
            return false;
    }
    return TXB_USAGE_ERROR(env, "%s has no job '%.80s'; it has %s", self->command->project, name,
                           names.count ? names.items : "none");
}

/* Beside its own file a project goes by its name, and so can be moved. In an output directory it
 * goes by both paths: projects may share that directory, and a copy must not tidy the original. */
static const char *name_manifest_directory(txb_env *env, const project *self)
{
    const char *path = self->command->project;
    if (!*self->output_directory)
        return txb_format(env, ".texbake/%s", txb_path_get_name(path));
    const char *file = txb_path_resolve(env, path);
    const char *both = file ? txb_format(env, "%s\n%s", file, self->output_directory) : nullptr;
    return both ? txb_format(env, "%s/.texbake/%016" PRIx64, self->output_directory,
                             txb_hash_text(both).low)
                : nullptr;
}

static bool load_project(txb_env *env, texbake_context *context, project *self)
{
    const txb_job_config *command = self->command;
    if (txb_is_standard_stream(command->project))
        return TXB_USAGE_ERROR(env, "--project needs a file, since paths start from its directory");
    self->output_directory =
        command->output_directory ? txb_path_resolve(env, command->output_directory) : "";
    if (!self->output_directory ||
        !(self->directory = txb_path_get_directory(env, command->project)) ||
        !(self->manifest_directory = name_manifest_directory(env, self)) ||
        !read_project_file(env, context, command->project, self->output_directory, &self->jobs))
        return false;
    for (size_t i = 0; i < command->job_names.count; i++) {
        if (!check_job_exists(env, self, command->job_names.items[i]))
            return false;
    }
    for (size_t i = 0; i < self->jobs.count; i++) {
        txb_job_config *config = &self->jobs.items[i].config;
        config->quiet |= command->quiet;
        config->threads = command->threads ? command->threads : config->threads;
    }
    return TXB_PUSH(env, &self->dependencies.inputs, command->project);
}

static bool add_dependency(txb_env *env, project *self, const manifest_entry *entry)
{
    if (entry->role != ROLE_INPUT)
        return entry->role == ROLE_STALE ||
               dependencies_add_output(env, &self->dependencies, entry->path);
    const char *copy = txb_copy_text(env, entry->path);
    const char *path = copy ? txb_path_join(env, self->directory, copy) : nullptr;
    return path && TXB_PUSH(env, &self->dependencies.inputs, path);
}

/* Keeps what the cleanup and the depfile need of a job that is up to date. */
static bool collect_entries(txb_env *env, project *self, const job_record *record)
{
    bool has_stale = false;
    for (size_t i = 0; i < record->manifest.entries.count; i++) {
        const manifest_entry *entry = &record->manifest.entries.items[i];
        has_stale |= entry->role == ROLE_STALE;
        if (self->command->depfile && !add_dependency(env, self, entry))
            return false;
    }
    return !has_stale || TXB_PUSH(env, &self->stale_manifests, record->path);
}

static bool build_if_needed(txb_env *env, project *self, const project_job *job, job_record *record)
{
    bool is_up_to_date = false;
    if (!self->command->force && !project_job_is_up_to_date(env, job, record, &is_up_to_date))
        return false;
    if (is_up_to_date)
        return true;
    if (!project_job_build(env, job, &self->sources, record))
        return false;
    self->has_built = true;
    if (!self->command->quiet)
        printf("built %s\n", job->name);
    return true;
}

/* `job_env` is the job's env, which takes its failure and whose memory ends with it. */
static bool update_job(txb_env *env, txb_env *job_env, project *self, const project_job *job)
{
    if (self->command->check)
        return project_job_check(job_env, job, &self->sources);
    const char *path = job_record_get_path(env, self->manifest_directory, job->name);
    if (!path)
        return TXB_FAIL_MEMORY(job_env);
    job_record record;
    bool is_updated =
        job_record_open(job_env, path, &record) && build_if_needed(job_env, self, job, &record) &&
        (collect_entries(env, self, &record) || TXB_FAIL(job_env, env->status, "%s", env->message));
    job_record_close(job_env, &record);
    return is_updated;
}

/* A job that fails does not stop the rest, so one run tells of every problem. Returns how many
 * failed. */
static size_t update_jobs(txb_env *env, project *self)
{
    size_t failure_count = 0;
    for (size_t i = 0; i < self->jobs.count; i++) {
        const project_job *job = &self->jobs.items[i];
        if (!is_selected(self->command, job))
            continue;
        txb_env job_env = {.allocator = env->allocator};
        if (!update_job(env, &job_env, self, job)) {
            (void)fprintf(stderr, "texbake: job '%.80s': %s\n", job->name, job_env.message);
            failure_count++;
        }
        txb_env_deinit(&job_env);
        txb_terminal_update();
    }
    return failure_count;
}

static bool build_project(txb_env *env, project *self)
{
    const txb_job_config *command = self->command;
    if (!list_source_files(env, txb_path_get_name(command->project), &self->jobs, &self->sources))
        return false;
    size_t failure_count = update_jobs(env, self);
    if (failure_count)
        return TXB_FAIL(env, TEXBAKE_ERROR_FILE, "%s: %zu job%s failed", command->project,
                        failure_count, failure_count == 1 ? "" : "s");

    /* Only a full run can tell a job that has gone from one that was renamed. */
    txb_paths orphans = {};
    if (!command->job_names.count && !command->check &&
        !find_orphan_manifests(env, self->manifest_directory, &self->jobs, &orphans))
        return false;
    size_t removed_count = 0;
    bool is_clean = (!self->has_built && !self->stale_manifests.count && !orphans.count) ||
                    remove_stale_outputs(env, self->manifest_directory, &self->jobs,
                                         &self->stale_manifests, &orphans, &removed_count);
    if (removed_count)
        print_note(command->quiet, "removed %zu file%s that no job makes any more", removed_count,
                   removed_count == 1 ? "" : "s");
    return is_clean;
}

bool run_project(txb_env *env, const txb_job_config *command)
{
    project self = {.command = command};
    const char *start = txb_path_resolve(env, ".");
    texbake_context *context = txb_job_create_context(env);
    bool is_loaded = start && context && load_project(env, context, &self);
    texbake_context_destroy(context);
    return is_loaded && txb_directory_set_current(env, self.directory) &&
           build_project(env, &self) && txb_directory_set_current(env, start) &&
           (!command->depfile || depfile_write(env, command, &self.dependencies));
}
