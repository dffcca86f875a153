/* What a job tells its host besides its failure: notes, and the errors in individual strings. */
#ifndef TXB_JOB_DIAGNOSTICS_H
#define TXB_JOB_DIAGNOSTICS_H

#include "job/job.h"

/* Formats the message. The other strings must outlive the job's call. Not for worker threads. */
bool txb_job_add_diagnostic(texbake_job *job, txb_diagnostic diagnostic, const char *format, ...)
    TXB_PRINTF(3, 4);

#define TXB_JOB_NOTE(job, note_code, ...) \
    txb_job_add_diagnostic(job, (txb_diagnostic){.code = (note_code)}, __VA_ARGS__)

/* The failure of the call comes last. Returns NULL if `index` is past the last diagnostic. */
const txb_diagnostic *txb_job_get_diagnostic(const texbake_job *job, size_t index);

/* The JSON of --report, in the scratch memory of `env`. */
bool txb_job_format_report(txb_env *env, const texbake_job *job, txb_slice *text);

#endif
