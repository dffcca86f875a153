#include "cli/build/project_job.h"

#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "cli/host.h"
#include "job/option.h"
#include "platform/thread.h"

constexpr int FILES_PER_TASK = 512;

static bool is_icon(const txb_job_config *config, const char *path)
{
    for (size_t i = 0; i < config->icons.count; i++) {
        if (config->icons.items[i].path == path)
            return true;
    }
    return false;
}

static bool add_source(txb_env *env, source_files *sources, const char *path, const char *owner)
{
    return TXB_PUSH(env, sources, (source_file){txb_file_get_status(path).identity, owner});
}

bool list_source_files(txb_env *env, const char *path, const project_jobs *jobs,
                       source_files *sources)
{
    if (!add_source(env, sources, path, nullptr))
        return false;
    for (size_t i = 0; i < jobs->count; i++) {
        const project_job *job = &jobs->items[i];
        for (size_t j = 0; j < job->inputs.count; j++) {
            /* One job may draw the icon of another. */
            if (!is_icon(&job->config, job->inputs.items[j]) &&
                !add_source(env, sources, job->inputs.items[j], job->name))
                return false;
        }
    }
    qsort(sources->items, sources->count, sizeof *sources->items, txb_hash128_compare);
    return true;
}

/* A build with nothing to do spends its time getting stat signatures, so threads share that. */
typedef struct stat_batch {
    const manifest_entries *entries;
    bool *is_unmodified;
} stat_batch;

static bool stat_files(void *shared, size_t thread, size_t index)
{
    (void)thread;
    const stat_batch *files = shared;
    txb_stat_cache stat_cache = {};
    size_t end = TXB_MIN((index + 1) * FILES_PER_TASK, files->entries->count);
    for (size_t i = index * FILES_PER_TASK; i < end; i++) {
        const manifest_entry *entry = &files->entries->items[i];
        files->is_unmodified[i] =
            entry->role == ROLE_STALE ||
            (entry->stat_signature &&
             txb_stat_cache_get_signature(&stat_cache, entry->path) == entry->stat_signature);
    }
    txb_stat_cache_deinit(&stat_cache);
    return true;
}

bool project_job_is_up_to_date(txb_env *env, const project_job *job, job_record *record,
                               bool *is_up_to_date)
{
    *is_up_to_date = false;
    if (!txb_hash128_equals(record->manifest.fingerprint, job->fingerprint))
        return true;
    size_t count = record->manifest.entries.count;
    stat_batch files = {&record->manifest.entries,
                        txb_scratch_allocate_zeroed(env, count, sizeof(bool))};
    if (!files.is_unmodified)
        return false;
    size_t task_count = (count + FILES_PER_TASK - 1) / FILES_PER_TASK;
    size_t failed_thread = 0;
    (void)txb_run_tasks(stat_files, &files, task_count,
                        txb_config_get_thread_count(&job->config, task_count), &failed_thread);

    bool has_new_signatures = false;
    for (size_t i = 0; i < count; i++) {
        manifest_entry *entry = &record->manifest.entries.items[i];
        uint64_t signature = entry->stat_signature;
        if (!files.is_unmodified[i] && !manifest_entry_verify(env, entry))
            return true;
        has_new_signatures |= entry->stat_signature != signature;
    }
    *is_up_to_date = true;
    return !has_new_signatures || job_record_save(env, record);
}

/* What the hooks share. */
typedef struct job_build {
    const source_files *sources;
    job_record *record;
    manifest_entries entries; /* the manifest to be */
} job_build;

static bool reject_source_file(txb_env *env, void *user, const char *path, txb_hash128 identity)
{
    const source_files *sources = ((const job_build *)user)->sources;
    const source_file *source =
        bsearch(&identity, sources->items, sources->count, sizeof *source, txb_hash128_compare);
    if (!source)
        return true;
    if (!source->owner)
        return TXB_USAGE_ERROR(env, "%s is the project file, and would be overwritten", path);
    return TXB_USAGE_ERROR(env, "%s is an input of the job '%.80s', and would be overwritten", path,
                           source->owner);
}

static bool record_staging(txb_env *env, void *user, const char *stem)
{
    return job_record_add_staging(env, ((const job_build *)user)->record, stem);
}

/* Saves both the old outputs and the new, since a kill could leave any mixture of them. */
static bool record_outputs(txb_env *env, void *user, const output_records *files)
{
    job_build *run = user;
    for (size_t i = 0; i < files->count; i++) {
        manifest_entry entry = {txb_copy_text(env, files->items[i].path), files->items[i].hash,
                                .role = ROLE_OUTPUT};
        if (!entry.path || !TXB_PUSH(env, &run->entries, entry))
            return false;
    }
    run->record->manifest.fingerprint = (txb_hash128){};
    run->record->manifest.entries = run->entries;
    return job_record_save(env, run->record);
}

/* An input is hashed before the job reads it, so that one edited meanwhile counts as changed. One
 * that cannot be read keeps a zero hash, and is left to the job to report. */
static bool record_input(txb_env *env, void *user, const char *path)
{
    manifest_entry entry = {txb_copy_text(env, path), .role = ROLE_INPUT};
    if (!entry.path)
        return false;
    (void)manifest_entry_update(env, &entry);
    return TXB_PUSH(env, &((job_build *)user)->entries, entry);
}

static bool list_old_outputs(txb_env *env, const manifest_entries *old, manifest_entries *entries)
{
    if (!TXB_RESERVE(env, entries, old->count))
        return false;
    for (size_t i = 0; i < old->count; i++) {
        manifest_entry entry = old->items[i];
        entry.role = ROLE_STALE;
        if (old->items[i].role != ROLE_INPUT)
            entries->items[entries->count++] = entry;
    }
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    const manifest_entry *first = a;
    const manifest_entry *second = b;
    int order = strcmp(first->path, second->path);
    return order ? order : (int)first->role - (int)second->role;
}

/* Copies the entries to the manifest, with the outputs' stat signatures, and without the old
 * outputs that new ones have replaced. Sorting puts each old one after the new, and a directory's
 * files together.
 */
static bool finish_entries(txb_env *env, manifest_entries *entries, manifest_entries *result)
{
    qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    *result = (manifest_entries){};
    if (!TXB_RESERVE(env, result, entries->count))
        return false;
    const char *last_output = "";
    for (size_t i = 0; i < entries->count; i++) {
        manifest_entry entry = entries->items[i];
        if (entry.role == ROLE_STALE && strcmp(entry.path, last_output) == 0)
            continue;
        if (entry.role == ROLE_OUTPUT) {
            entry.stat_signature = txb_file_get_status(entry.path).version;
            last_output = entry.path;
        }
        result->items[result->count++] = entry;
    }
    return true;
}

bool project_job_build(txb_env *env, const project_job *job, const source_files *sources,
                       job_record *record)
{
    job_build run = {.sources = sources, .record = record};
    build_hooks hooks = {.user = &run,
                         .is_project = true,
                         .on_before_read = record_input,
                         .on_before_replace = reject_source_file,
                         .on_before_stage = record_staging,
                         .on_before_commit = record_outputs};
    bool is_built = list_old_outputs(env, &record->manifest.entries, &run.entries) &&
                    run_job(env, &job->config, &hooks) &&
                    finish_entries(env, &run.entries, &record->manifest.entries);
    record->manifest.fingerprint = job->fingerprint;
    return is_built && job_record_save(env, record);
}

bool project_job_check(txb_env *env, const project_job *job, const source_files *sources)
{
    job_build run = {.sources = sources};
    txb_job_config config = job->config;
    config.check = config.tables.count > 0;
    build_hooks hooks = {.user = &run,
                         .is_project = true,
                         .discards_outputs = !config.check,
                         .on_before_replace = reject_source_file};
    return run_job(env, &config, &hooks);
}
