/* Creating, configuring and running a job. */
#include <texbake/job.h>

#include <string.h>

#include "base/memory.h"
#include "job/inputs.h"
#include "job/options_json.h"
#include "job/run.h"
#include "job/settings_json.h"

#define REQUIRE(job, pointer) \
    ((pointer) != nullptr || TXB_USAGE_ERROR(&(job)->env, #pointer " is NULL"))

texbake_job *texbake_job_create(const texbake_allocator *allocator)
{
    texbake_allocator hooks = allocator ? *allocator : (texbake_allocator){};
    texbake_job *job =
        !hooks.allocate == !hooks.release ? txb_allocate(&hooks, sizeof *job) : nullptr;
    if (!job)
        return nullptr;
    memset(job, 0, sizeof *job);
    job->env.allocator = job->settings_env.allocator = job->defaults_env.allocator =
        job->output_env.allocator = hooks;
    if (txb_mutex_init(&job->output_mutex))
        return job;
    txb_release(&hooks, job);
    return nullptr;
}

void texbake_job_destroy(texbake_job *job)
{
    if (!job)
        return;
    texbake_allocator allocator = job->env.allocator;
    txb_job_reset(job);
    for (txb_stored_input *next = nullptr; job->stored_inputs; job->stored_inputs = next) {
        next = job->stored_inputs->next;
        txb_release(&allocator, job->stored_inputs);
    }
    txb_env_deinit(&job->settings_env);
    txb_env_deinit(&job->defaults_env);
    txb_mutex_deinit(&job->output_mutex);
    txb_release(&allocator, job);
}

/* Reads into a new env, so that a failure leaves the earlier settings in force. */
static bool replace_settings(texbake_job *job, txb_slice json, bool is_defaults)
{
    if (json.length > TXB_MAX_JOB_JSON_BYTES)
        return TXB_FAIL(&job->env, TEXBAKE_ERROR_LIMIT,
                        "the JSON is larger than the limit of %d MiB",
                        TXB_MAX_JOB_JSON_BYTES >> 20);
    txb_env env = {.allocator = job->env.allocator};
    txb_settings settings;
    cJSON *root = txb_settings_parse_json(&env, json, is_defaults ? "defaults" : "job");
    bool is_read =
        root && (is_defaults ? txb_defaults_from_json(&env, root, &settings)
                             : txb_settings_from_json(&env, root, "job", TXB_SCOPE_JOB, &settings));
    cJSON_Delete(root);
    if (!is_read) {
        txb_env_deinit(&env);
        return txb_copy_failure(&job->env, &env);
    }
    txb_env *owner = is_defaults ? &job->defaults_env : &job->settings_env;
    txb_env_deinit(owner);
    *owner = env;
    *(is_defaults ? &job->defaults : &job->settings) = settings;
    return true;
}

static texbake_status set_json(texbake_job *job, const char *json, size_t length, bool is_defaults)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_job_reset(job);
    return txb_job_end_call(job, REQUIRE(job, json) &&
                                     replace_settings(job, (txb_slice){json, length}, is_defaults));
}

texbake_status texbake_job_set_json(texbake_job *job, const char *json, size_t length)
{
    return set_json(job, json, length, false);
}

texbake_status texbake_job_set_defaults(texbake_job *job, const char *json, size_t length)
{
    return set_json(job, json, length, true);
}

texbake_status texbake_job_set_option(texbake_job *job, const char *name, const char *value)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_job_reset(job);
    return txb_job_end_call(
        job, REQUIRE(job, name) &&
                 (txb_settings_set_by_name(&job->settings_env, &job->settings, name, value) ||
                  txb_copy_failure(&job->env, &job->settings_env)));
}

texbake_status texbake_job_describe_options(texbake_job *job, const char **json)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_job_reset(job);
    txb_slice text = {};
    bool is_described = REQUIRE(job, json) && txb_format_options_json(&job->env, &text);
    if (json)
        *json = is_described ? text.text : nullptr;
    return txb_job_end_call(job, is_described);
}

static bool store_input(texbake_job *job, const char *name, const void *bytes, size_t size)
{
    if (size > TEXBAKE_MAX_FILE_BYTES)
        return TXB_FAIL(&job->env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %d MiB",
                        name, TEXBAKE_MAX_FILE_BYTES >> 20);
    size_t name_size = strlen(name) + 1;
    txb_stored_input *input = txb_heap_allocate(&job->env, sizeof *input + size + name_size);
    if (!input)
        return false;
    input->size = size;
    input->name = memcpy(input->bytes + size, name, name_size);
    if (size)
        memcpy(input->bytes, bytes, size);
    txb_stored_input **link = &job->stored_inputs;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    input->next = *link ? (*link)->next : nullptr;
    txb_release(&job->env.allocator, *link);
    *link = input;
    return true;
}

texbake_status texbake_job_add_input(texbake_job *job, const char *name, const void *bytes,
                                     size_t size)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_job_reset(job);
    return txb_job_end_call(job, REQUIRE(job, name) && (!size || REQUIRE(job, bytes)) &&
                                     store_input(job, name, bytes, size));
}

static bool resolve_config(texbake_job *job)
{
    txb_job_reset(job);
    return txb_settings_resolve(&job->env, &job->settings, &job->defaults, &job->config);
}

texbake_status texbake_job_validate(texbake_job *job)
{
    return job ? txb_job_end_call(job, resolve_config(job)) : TEXBAKE_ERROR_ARGUMENT;
}

texbake_status texbake_job_run(texbake_job *job)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    return resolve_config(job) ? txb_job_run_config(job) : txb_job_end_call(job, false);
}

static bool open_style(texbake_job *job)
{
    if (job->style.font)
        return true;
    txb_job_reset(job);
    return txb_settings_resolve_style(&job->env, &job->settings, &job->defaults, &job->config) &&
           (job->context = txb_job_create_context(&job->env)) != nullptr &&
           txb_job_open_style(&job->env, job, job->context, &job->style);
}

texbake_status texbake_job_open_style(texbake_job *job, texbake_context **context,
                                      const texbake_style **style)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    if (!REQUIRE(job, context) || !REQUIRE(job, style))
        return txb_job_end_call(job, false);
    bool is_open = open_style(job);
    *context = is_open ? job->context : nullptr;
    *style = is_open ? &job->style : nullptr;
    return txb_job_end_call(job, is_open);
}

texbake_status texbake_job_draw(texbake_job *job, const char *text, size_t length,
                                const uint8_t **pixels, int *width, int *height)
{
    if (!job)
        return TEXBAKE_ERROR_ARGUMENT;
    if (!REQUIRE(job, pixels) || !REQUIRE(job, width) || !REQUIRE(job, height))
        return txb_job_end_call(job, false);
    texbake_image_free(&job->image);
    bool is_drawn = open_style(job) && txb_check_status(&job->env, job->context,
                                                        texbake_render(job->context, text, length,
                                                                       &job->style, &job->image));
    *pixels = job->image.pixels;
    *width = job->image.width;
    *height = job->image.height;
    return txb_job_end_call(job, is_drawn);
}
