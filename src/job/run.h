#ifndef TXB_JOB_RUN_H
#define TXB_JOB_RUN_H

#include "job/job.h"

/* As texbake_job_run(), for a job that has been reset and whose `config` is set and validated. */
texbake_status txb_job_run_config(texbake_job *job);

#endif
