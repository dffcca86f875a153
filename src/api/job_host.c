/* What a job exchanges with its host: callbacks and their replies, outputs and diagnostics. */
#include <texbake/job.h>

#include <string.h>

#include "job/diagnostics.h"

void texbake_job_set_input_callback(texbake_job *job, texbake_input_callback *callback, void *user)
{
    if (!job)
        return;
    job->host.read_input = callback;
    job->host.input_user = user;
}

void texbake_job_set_output_callback(texbake_job *job, texbake_output_callback *callback,
                                     void *user)
{
    if (!job)
        return;
    job->host.write_output = callback;
    job->host.output_user = user;
}

void texbake_job_set_progress_callback(texbake_job *job, texbake_job_progress_callback *callback,
                                       void *user)
{
    if (!job)
        return;
    job->host.report_progress = callback;
    job->host.progress_user = user;
}

/* Fails unless the reply is to an input callback, and discards any bytes that it has already. */
static bool begin_input_reply(texbake_reply *reply)
{
    if (!reply->input)
        return TXB_USAGE_ERROR(reply->env, "an output callback cannot reply with an input");
    txb_file_close(reply->env, &reply->input->file);
    reply->input->font_path = nullptr;
    return true;
}

bool texbake_reply_set_bytes(texbake_reply *reply, const void *bytes, size_t size)
{
    if (!begin_input_reply(reply))
        return false;
    uint8_t *copy = txb_heap_allocate(reply->env, size);
    if (!copy)
        return false;
    if (size)
        memcpy(copy, bytes, size);
    reply->input->file = (txb_file){.bytes = copy, .size = size, .copy = copy};
    return true;
}

bool texbake_reply_set_file(texbake_reply *reply, const char *path)
{
    if (!begin_input_reply(reply))
        return false;
    /* Each thread opens a font again, which a pipe would not allow. */
    if (reply->is_font && path && txb_file_get_status(path).kind == TXB_FILE_REGULAR)
        return (reply->input->font_path = txb_copy_text(reply->env, path)) != nullptr;
    return txb_file_open(reply->env, path, reply->max_size, &reply->input->file);
}

bool texbake_reply_add_entry(texbake_reply *reply, const char *name)
{
    if (!begin_input_reply(reply))
        return false;
    reply->input->is_directory = true;
    const char *copy = name ? txb_copy_text(reply->env, name) : nullptr;
    return !name || (copy && TXB_PUSH(reply->env, &reply->input->entries, copy));
}

bool texbake_reply_set_error(texbake_reply *reply, texbake_status status, const char *message)
{
    bool is_failure = status > TEXBAKE_OK && status <= TEXBAKE_ERROR_CANCELLED;
    return TXB_FAIL(reply->env, is_failure ? status : TEXBAKE_ERROR_FILE, "%s",
                    message ? message : reply->env->message);
}

size_t texbake_job_get_output_count(const texbake_job *job)
{
    return job ? job->outputs.count : 0;
}

static txb_job_output get_output(const texbake_job *job, size_t index)
{
    return job && index < job->outputs.count ? job->outputs.items[index] : (txb_job_output){};
}

const char *texbake_job_get_output_name(const texbake_job *job, size_t index)
{
    return get_output(job, index).name;
}

const uint8_t *texbake_job_get_output_bytes(const texbake_job *job, size_t index)
{
    return get_output(job, index).contents.bytes;
}

size_t texbake_job_get_output_size(const texbake_job *job, size_t index)
{
    return get_output(job, index).contents.size;
}

size_t texbake_job_get_diagnostic_count(const texbake_job *job)
{
    return job ? job->diagnostics.count + (job->failure.code != nullptr) : 0;
}

static txb_diagnostic get_diagnostic(const texbake_job *job, size_t index)
{
    const txb_diagnostic *diagnostic = job ? txb_job_get_diagnostic(job, index) : nullptr;
    return diagnostic ? *diagnostic : (txb_diagnostic){};
}

texbake_severity texbake_job_get_diagnostic_severity(const texbake_job *job, size_t index)
{
    return get_diagnostic(job, index).severity;
}

const char *texbake_job_get_diagnostic_text(const texbake_job *job, size_t index,
                                            texbake_diagnostic_field field)
{
    txb_diagnostic diagnostic = get_diagnostic(job, index);
    const char *fields[] = {diagnostic.code, diagnostic.message, diagnostic.option,
                            diagnostic.file, diagnostic.key,     diagnostic.locale};
    return (unsigned)field <= TEXBAKE_DIAGNOSTIC_LOCALE ? fields[field] : nullptr;
}

size_t texbake_job_get_diagnostic_line(const texbake_job *job, size_t index)
{
    return get_diagnostic(job, index).line;
}

const char *texbake_job_get_error(const texbake_job *job)
{
    if (!job)
        return "there is no job: texbake_job_create() failed, or was not called";
    return job->failure.code ? job->failure.message : "";
}
