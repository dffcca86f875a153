/* The threads of a job. Each has a context, because a context belongs to one thread at a time. */
#ifndef TXB_JOB_WORKERS_H
#define TXB_JOB_WORKERS_H

#include "job/job.h"

typedef struct txb_job_worker {
    txb_env env;                 /* its scratch memory is rewound after each task */
    txb_env storage;             /* its scratch memory lasts until the job's run ends */
    texbake_context *context;    /* the job's own, in the worker of the calling thread */
    const texbake_style *styles; /* by locale; NULL until a task opens them */
} txb_job_worker;

typedef bool txb_job_task(txb_job_worker *worker, void *shared, size_t index);

/* Runs tasks 0 to `task_count` - 1 on the job's threads, and reports progress as `stage`. */
bool txb_job_run_tasks(texbake_job *job, const char *stage, txb_job_task *task, void *shared,
                       size_t task_count);

void txb_job_deinit_workers(texbake_job *job);

#endif
