#include "job/run.h"

#include "job/diagnostics.h"
#include "job/feature_check.h"
#include "job/modes.h"
#include "job/outputs.h"
#include "job/scales.h"
#include "job/workers.h"

static bool run_mode(texbake_job *job)
{
    switch (job->config.mode) {
    case TXB_MODE_LABELS:
        return txb_run_labels(job);
    case TXB_MODE_ATLAS:
        return txb_run_atlas(job);
    case TXB_MODE_SHAPED_ATLAS:
        return txb_run_shaped_atlas(job);
    case TXB_MODE_INFO:
        return txb_run_info(job);
    default:
        return txb_run_texture(job);
    }
}

/* Uses an env of its own, because `job->env` may hold the failure that it reports. */
static texbake_status add_report(texbake_job *job, texbake_status status)
{
    txb_env env = {.allocator = job->env.allocator};
    txb_slice text;
    bool is_added = txb_job_format_report(&env, job, &text) &&
                    txb_job_copy_output(&env, job, job->config.report, TEXBAKE_OUTPUT_REPORT, text);
    txb_env_deinit(&env);
    return is_added || status != TEXBAKE_OK
               ? status
               : txb_job_end_call(job, txb_copy_failure(&job->env, &env));
}

texbake_status txb_job_run_config(texbake_job *job)
{
    txb_progress_callbacks progress = txb_job_get_progress_callbacks(job);
    bool is_done = txb_report_progress(&job->env, progress, "inputs", 0, 1) &&
                   (job->context = txb_job_create_context(&job->env)) != nullptr &&
                   txb_run_each_scale(job, run_mode) && txb_note_unknown_features(job) &&
                   txb_report_progress(&job->env, progress, "done", 1, 1);
    txb_job_deinit_workers(job);
    texbake_status status = txb_job_end_call(job, is_done);
    if (job->config.report && status != TEXBAKE_ERROR_CANCELLED)
        status = add_report(job, status);
    txb_job_finish_outputs(job, status);
    return status;
}
