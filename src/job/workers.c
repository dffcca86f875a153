#include "job/workers.h"

typedef struct task_binding {
    txb_job_task *task;
    void *shared;
} task_binding;

static bool run_task(void *pool_worker, void *shared, size_t index)
{
    txb_job_worker *worker = pool_worker;
    const task_binding *binding = shared;
    worker->storage.allocator = worker->env.allocator;
    return (worker->context ||
            (worker->context = txb_job_create_context(&worker->env)) != nullptr) &&
           binding->task(worker, binding->shared, index);
}

bool txb_job_run_tasks(texbake_job *job, const char *stage, txb_job_task *task, void *shared,
                       size_t task_count)
{
    txb_task_pool *pool = &job->workers;
    if (!pool->worker_count &&
        !txb_task_pool_init(pool, &job->env, txb_job_get_progress_callbacks(job),
                            sizeof(txb_job_worker),
                            txb_config_get_thread_count(&job->config, SIZE_MAX)))
        return false;
    ((txb_job_worker *)txb_task_pool_get_worker(pool, 0))->context = job->context;
    return txb_task_pool_run(pool, stage, run_task, &(task_binding){task, shared}, task_count);
}

void txb_job_deinit_workers(texbake_job *job)
{
    for (size_t i = 0; i < job->workers.worker_count; i++) {
        txb_job_worker *worker = txb_task_pool_get_worker(&job->workers, i);
        if (i > 0)
            texbake_context_destroy(worker->context);
        txb_env_deinit(&worker->storage);
    }
    txb_task_pool_deinit(&job->workers);
}
