#include "cli/build/project_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "job/settings_json.h"
#include "platform/file.h"
#include "platform/file_path.h"

/* A job's name or an output's path, which only one job may have. */
typedef struct unique_name {
    txb_hash128 hash;
    const char *text;
    size_t job_index;
} unique_name;

typedef TXB_ARRAY(unique_name) unique_names;

typedef struct project_reader {
    texbake_versions versions;
    const char *output_directory;
    txb_settings defaults;
    unique_names names, outputs;
    project_jobs *jobs;
} project_reader;

static bool add_unique_name(txb_env *env, unique_names *list, const char *text, size_t job_index)
{
    return TXB_PUSH(env, list, (unique_name){txb_hash_text(text), text, job_index});
}

static bool check_is_file(txb_env *env, const char *path, const char *key_path)
{
    return !txb_is_standard_stream(path) ||
           TXB_USAGE_ERROR(env, "%s: a project's jobs read and write files, not -", key_path);
}

/* Lists the job's inputs, and starts its outputs' paths from the output directory. */
static bool resolve_paths(txb_env *env, project_reader *reader, project_job *job,
                          const char *key_path)
{
    if (!txb_config_list_inputs(env, &job->config, &job->inputs))
        return false;
    for (size_t i = 0; i < job->inputs.count; i++) {
        if (!check_is_file(env, job->inputs.items[i], key_path))
            return false;
    }
    for (size_t i = 0; i < txb_option_count; i++) {
        if (txb_options[i].path_role != TXB_PATH_OUTPUT)
            continue;
        const char **path = txb_config_get_output_field(&job->config, &txb_options[i]);
        if (*path && (!check_is_file(env, *path, key_path) ||
                      !add_unique_name(env, &reader->outputs, *path, reader->jobs->count) ||
                      !(*path = txb_path_join(env, reader->output_directory, *path))))
            return false;
    }
    return true;
}

static bool compute_fingerprint(txb_env *env, const project_reader *reader,
                                const txb_settings *settings, project_job *job)
{
    txb_hash128 parts[2] = {txb_hash(&reader->versions, sizeof reader->versions)};
    if (!txb_settings_hash(env, settings, &reader->defaults, &job->config, &parts[1]))
        return false;
    job->fingerprint = txb_hash(parts, sizeof parts);
    return true;
}

static bool read_job(txb_env *env, project_reader *reader, const cJSON *object)
{
    const char *key_path = txb_format(env, "jobs[%zu]", reader->jobs->count);
    txb_settings settings;
    project_job job = {};
    if (!key_path || !txb_settings_from_json(env, object, key_path, TXB_SCOPE_PROJECT, &settings) ||
        !txb_settings_resolve(env, &settings, &reader->defaults, &job.config))
        return false;
    job.name = settings.name ? settings.name : job.config.output;
    if (!resolve_paths(env, reader, &job, key_path))
        return false;
    if (!job.name || !*job.name)
        return TXB_USAGE_ERROR(env, "%s: this job needs a \"name\"", key_path);
    return add_unique_name(env, &reader->names, job.name, reader->jobs->count) &&
           compute_fingerprint(env, reader, &settings, &job) && TXB_PUSH(env, reader->jobs, job);
}

static bool check_unique(txb_env *env, unique_names *list, const char *kind)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, txb_hash128_compare);
    for (size_t i = 1; i < list->count; i++) {
        unique_name a = list->items[i - 1];
        unique_name b = list->items[i];
        if (txb_hash128_equals(a.hash, b.hash) && a.job_index != b.job_index)
            return TXB_USAGE_ERROR(env, "jobs[%zu] and jobs[%zu] have the same %s, %.200s",
                                   TXB_MIN(a.job_index, b.job_index),
                                   TXB_MAX(a.job_index, b.job_index), kind, a.text);
    }
    return true;
}

static bool check_header(txb_env *env, const cJSON *root)
{
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(root, "format"));
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(root, "version");
    if (!format || strcmp(format, PROJECT_FORMAT) != 0)
        return TXB_USAGE_ERROR(env, "format: expected \"" PROJECT_FORMAT "\"");
    if (!cJSON_IsNumber(version) || version->valuedouble != PROJECT_VERSION)
        return TXB_USAGE_ERROR(env,
                               "version: expected the number %d, the one that this texbake reads",
                               PROJECT_VERSION);

    static const char *const keys[] = {"$schema", "format", "version", "defaults", "jobs"};
    for (const cJSON *member = root->child; member; member = member->next) {
        size_t i = 0;
        while (i < TXB_COUNT(keys) && strcmp(keys[i], member->string) != 0)
            i++;
        if (i == TXB_COUNT(keys))
            return TXB_USAGE_ERROR(
                env, "%.80s: unknown key; options go in \"defaults\" or \"jobs\"", member->string);
    }
    return true;
}

static bool read_root(txb_env *env, project_reader *reader, const cJSON *root)
{
    if (!txb_check_json_object(env, root, "top level") || !check_header(env, root))
        return false;
    const cJSON *defaults = cJSON_GetObjectItemCaseSensitive(root, "defaults");
    if (defaults && !txb_defaults_from_json(env, defaults, &reader->defaults))
        return false;
    const cJSON *jobs = cJSON_GetObjectItemCaseSensitive(root, "jobs");
    if (!cJSON_IsArray(jobs))
        return TXB_USAGE_ERROR(env, "jobs: expected an array");
    for (const cJSON *object = jobs->child; object; object = object->next) {
        if (!read_job(env, reader, object))
            return false;
    }
    return check_unique(env, &reader->outputs, "output") &&
           check_unique(env, &reader->names, "name");
}

/* Returns a tree for cJSON_Delete(), or NULL. */
static cJSON *parse_file(txb_env *env, texbake_context *context, const char *path)
{
    txb_file file;
    if (!txb_file_open(env, path, TXB_MAX_JOB_JSON_BYTES, &file))
        return nullptr;
    texbake_buffer text = {};
    cJSON *root = nullptr;
    if (texbake_decode_text(context, file.bytes, file.size, nullptr, &text) == TEXBAKE_OK)
        root = txb_settings_parse_json(env, (txb_slice){(const char *)text.bytes, text.size}, path);
    else
        (void)TXB_USAGE_ERROR(env, "%s: %s; save it as UTF-8", path, texbake_error(context));
    texbake_buffer_free(&text);
    txb_file_close(env, &file);
    return root;
}

bool read_project_file(txb_env *env, texbake_context *context, const char *path,
                       const char *output_directory, project_jobs *jobs)
{
    cJSON *root = parse_file(env, context, path);
    if (!root)
        return false;
    project_reader reader = {.versions = texbake_context_versions(context),
                             .output_directory = output_directory,
                             .jobs = jobs};
    bool is_read = read_root(env, &reader, root) || txb_prefix_failure(env, path);
    cJSON_Delete(root);
    return is_read;
}
