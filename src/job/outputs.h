/* Hands a job's outputs to its host, or keeps them until the host asks. */
#ifndef TXB_JOB_OUTPUTS_H
#define TXB_JOB_OUTPUTS_H

#include "job/job.h"

/* Takes ownership of `contents`, even on failure. Any thread may call it, with its own env. A job
 * adds all of its images before its first descriptor. */
bool txb_job_add_output(txb_env *env, texbake_job *job, const char *name, texbake_output_role role,
                        texbake_buffer *contents);

/* The same for bytes that stay the caller's. */
bool txb_job_copy_output(txb_env *env, texbake_job *job, const char *name, texbake_output_role role,
                         txb_slice contents);

/* The same for a descriptor that the host generates. The host must accept chunks. */
bool txb_job_add_chunked_output(texbake_job *job, const char *name, txb_chunk_source source);

/* Drops the kept outputs that a run with this status does not have, and sorts the rest. */
void txb_job_finish_outputs(texbake_job *job, texbake_status status);

#endif
