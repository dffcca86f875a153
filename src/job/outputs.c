#include "job/outputs.h"

#include <stdlib.h>
#include <string.h>

static bool send_to_host(txb_env *env, const texbake_job *job, const char *name,
                         texbake_output_role role, txb_slice contents)
{
    (void)TXB_FAIL(env, TEXBAKE_ERROR_FILE, "cannot write %s", name); /* unless the host says why */
    return job->host.write_output(job->host.output_user, name, role, (const uint8_t *)contents.text,
                                  contents.length, &(texbake_reply){.env = env});
}

static bool keep_output(txb_env *env, texbake_job *job, txb_job_output output)
{
    txb_mutex_lock(&job->output_mutex);
    bool is_kept = (output.name = txb_copy_text(&job->output_env, output.name)) != nullptr &&
                   TXB_PUSH(&job->output_env, &job->outputs, output);
    txb_mutex_unlock(&job->output_mutex);
    if (!is_kept)
        texbake_buffer_free(&output.contents);
    return is_kept || TXB_FAIL_MEMORY(env);
}

bool txb_job_add_output(txb_env *env, texbake_job *job, const char *name, texbake_output_role role,
                        texbake_buffer *contents)
{
    texbake_buffer owned = *contents;
    *contents = (texbake_buffer){};
    if (!job->host.write_output)
        return keep_output(env, job, (txb_job_output){name, role, owned});
    bool is_sent =
        send_to_host(env, job, name, role, (txb_slice){(const char *)owned.bytes, owned.size});
    texbake_buffer_free(&owned);
    return is_sent;
}

bool txb_job_copy_output(txb_env *env, texbake_job *job, const char *name, texbake_output_role role,
                         txb_slice contents)
{
    if (job->host.write_output)
        return send_to_host(env, job, name, role, contents);
    texbake_buffer copy = {txb_heap_allocate(env, contents.length), contents.length,
                           env->allocator};
    if (!copy.bytes)
        return false;
    memcpy(copy.bytes, contents.text, contents.length);
    return keep_output(env, job, (txb_job_output){name, role, copy});
}

bool txb_job_add_chunked_output(texbake_job *job, const char *name, txb_chunk_source source)
{
    return job->host.write_output(job->host.output_user, name, TEXBAKE_OUTPUT_DESCRIPTOR, nullptr,
                                  0, &(texbake_reply){.env = &job->env, .chunks = &source});
}

static int compare_outputs(const void *a, const void *b)
{
    const txb_job_output *first = a;
    const txb_job_output *second = b;
    return first->role != second->role ? (int)first->role - (int)second->role
                                       : strcmp(first->name, second->name);
}

void txb_job_finish_outputs(texbake_job *job, texbake_status status)
{
    size_t count = 0;
    for (size_t i = 0; i < job->outputs.count; i++) {
        txb_job_output *output = &job->outputs.items[i];
        if (status == TEXBAKE_OK ||
            (status != TEXBAKE_ERROR_CANCELLED && output->role == TEXBAKE_OUTPUT_REPORT))
            job->outputs.items[count++] = *output;
        else
            texbake_buffer_free(&output->contents);
    }
    job->outputs.count = count;
    if (count)
        qsort(job->outputs.items, count, sizeof *job->outputs.items, compare_outputs);
}
