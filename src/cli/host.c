#include "cli/host.h"

#include "cli/build/output_history.h"
#include "cli/system/process.h"
#include "cli/terminal.h"
#include "job/run.h"
#include "platform/file_path.h"

typedef struct host {
    txb_env *env; /* only for the calling thread */
    const build_hooks *hooks;
    identity_list inputs;
    output_batch *batch;
    TXB_ARRAY(output_file) reports; /* held back, as they are written even if the job fails */
} host;

static bool reply_with_failure(texbake_reply *reply, const txb_env *env)
{
    return texbake_reply_set_error(reply, env->status, env->message);
}

static bool reply_with_directory(txb_env *env, const char *path, texbake_reply *reply)
{
    txb_paths names = {};
    if (!txb_directory_list(env, path, &names))
        return reply_with_failure(reply, env);
    for (size_t i = 0; i < names.count; i++) {
        const char *child = txb_path_join(env, path, names.items[i]);
        bool is_directory = child && txb_file_get_status(child).kind == TXB_FILE_DIRECTORY;
        const char *entry =
            child ? txb_format(env, "%s%s", names.items[i], is_directory ? "/" : "") : nullptr;
        if (!entry)
            return reply_with_failure(reply, env);
        if (!texbake_reply_add_entry(reply, entry))
            return false;
    }
    return texbake_reply_add_entry(reply, nullptr);
}

static bool read_input(void *user, const char *path, texbake_reply *reply)
{
    host *self = user;
    if (txb_is_standard_stream(path))
        return texbake_reply_set_file(reply, nullptr);
    txb_file_status status = txb_file_get_status(path);
    const build_hooks *hooks = self->hooks;
    if (!TXB_PUSH(self->env, &self->inputs, status.identity) ||
        (hooks->on_before_read && !hooks->on_before_read(self->env, hooks->user, path)))
        return reply_with_failure(reply, self->env);
    return status.kind == TXB_FILE_DIRECTORY ? reply_with_directory(self->env, path, reply)
                                             : texbake_reply_set_file(reply, path);
}

static bool hold_report(host *self, output_file file)
{
    txb_string copy = {};
    return (file.path = txb_copy_text(self->env, file.path)) != nullptr &&
           txb_append(self->env, &copy, file.contents.text, file.contents.length) &&
           TXB_PUSH(self->env, &self->reports,
                    (output_file){file.path, {copy.items, copy.count}, file.role, nullptr});
}

static bool write_output(void *user, const char *path, texbake_output_role role,
                         const uint8_t *bytes, size_t size, texbake_reply *reply)
{
    host *self = user;
    output_file file = {path, {(const char *)bytes, size}, role, reply->chunks};
    if (role == TEXBAKE_OUTPUT_REPORT)
        return hold_report(self, file) || reply_with_failure(reply, self->env);
    txb_env env = {};
    bool is_added = outputs_add(&env, self->batch, file) || reply_with_failure(reply, &env);
    txb_env_deinit(&env);
    return is_added;
}

/* A report could replace an input that a failed job never reached, so those are listed first. */
static bool list_named_inputs(host *self, const txb_job_config *config)
{
    txb_string_list paths = {};
    if (!txb_config_list_inputs(self->env, config, &paths))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        if (!TXB_PUSH(self->env, &self->inputs, txb_file_get_status(paths.items[i]).identity))
            return false;
    }
    return true;
}

static bool commit_outputs(host *self, const txb_job_config *config)
{
    for (size_t i = 0; i < self->reports.count; i++) {
        if (!outputs_add(self->env, self->batch, self->reports.items[i]))
            return false;
    }
    return commit_with_history(self->env, self->batch, config, &self->inputs,
                               self->hooks->is_project);
}

static bool run_hosted(host *self, texbake_job *job)
{
    txb_env *env = self->env;
    const txb_job_config *config = &job->config;
    const char *name = config->output ? config->output : config->metrics ? config->metrics : "";
    if (!list_named_inputs(self, config) ||
        !(self->batch = outputs_begin(env, name, &self->inputs, self->hooks)))
        return false;
    progress_line line = progress_line_create(config->quiet);
    texbake_job_set_input_callback(job, read_input, self);
    texbake_job_set_output_callback(job, write_output, self);
    texbake_job_set_progress_callback(job, progress_line_update, &line);
    texbake_status status = txb_job_run_config(job);
    progress_line_clear(&line);
    if (status == TEXBAKE_OK)
        return commit_outputs(self, config) && print_diagnostics(env, job);

    outputs_end(self->batch);
    self->batch = nullptr;
    return print_diagnostics(env, job) &&
           (!self->reports.count || outputs_write(env, self->reports.items, self->reports.count,
                                                  &self->inputs, self->hooks)) &&
           TXB_FAIL(env, status, "%s", texbake_job_get_error(job));
}

bool run_job(txb_env *env, const txb_job_config *config, const build_hooks *hooks)
{
    texbake_allocator allocator = txb_process_get_allocator();
    texbake_job *job = texbake_job_create(&allocator);
    if (!job)
        return TXB_FAIL_MEMORY(env);
    job->config = *config;
    job->host.accepts_chunks = true;
    host self = {.env = env, .hooks = hooks};
    bool is_done = run_hosted(&self, job);
    outputs_end(self.batch);
    texbake_job_destroy(job);
    return is_done;
}
