#include "job/job.h"

static void release_outputs(texbake_job *job)
{
    for (size_t i = 0; i < job->outputs.count; i++)
        texbake_buffer_free(&job->outputs.items[i].contents);
    job->outputs = (typeof(job->outputs)){};
    txb_env_deinit(&job->output_env);
}

void txb_job_reset(texbake_job *job)
{
    release_outputs(job);
    texbake_image_free(&job->image);
    texbake_context_destroy(job->context);
    for (size_t i = 0; i < job->inputs.count; i++)
        txb_file_close(&job->env, &job->inputs.items[i]->file);
    txb_env_deinit(&job->env);
    job->context = nullptr;
    job->style = (texbake_style){};
    job->inputs = (typeof(job->inputs)){};
    job->diagnostics = (typeof(job->diagnostics)){};
    job->failure = (txb_diagnostic){};
    job->is_cancelled = false;
}

texbake_status txb_job_end_call(texbake_job *job, bool succeeded)
{
    const txb_env *env = &job->env;
    if (succeeded) {
        job->failure = (txb_diagnostic){};
        return TEXBAKE_OK;
    }
    job->failure =
        (txb_diagnostic){TEXBAKE_SEVERITY_ERROR, env->code,        env->message, env->option,
                         job->failure.file,      .line = env->line};
    return env->status;
}

texbake_context *txb_job_create_context(txb_env *env)
{
    texbake_context_options options = texbake_context_options_default();
    options.allocator = env->allocator;
    texbake_context *context = texbake_context_create(&options);
    if (!context)
        (void)TXB_FAIL_MEMORY(env);
    return context;
}

bool txb_check_status(txb_env *env, const texbake_context *context, texbake_status status)
{
    if (status == TEXBAKE_OK)
        return true;
    (void)TXB_FAIL_CODE(env, status, texbake_error_code(context), "%s", texbake_error(context));
    env->line = texbake_error_line(context);
    return false;
}

static void report_progress(void *user, const char *stage, size_t done, size_t total)
{
    texbake_job *job = user;
    if (job->host.report_progress && !job->is_cancelled)
        job->is_cancelled = !job->host.report_progress(job->host.progress_user, stage, done, total);
}

static bool is_cancelled(void *job)
{
    return ((const texbake_job *)job)->is_cancelled;
}

txb_progress_callbacks txb_job_get_progress_callbacks(texbake_job *job)
{
    return (txb_progress_callbacks){report_progress, is_cancelled, job};
}
