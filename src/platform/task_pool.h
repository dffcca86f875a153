/* Runs indexed tasks on worker threads, with progress reports, cancellation and error propagation.
 * A worker is a struct of the owner's whose first member is its txb_env. */
#ifndef TXB_PLATFORM_TASK_POOL_H
#define TXB_PLATFORM_TASK_POOL_H

#include "base/env.h"

/* Both callbacks may be NULL, and run only on the thread that calls txb_task_pool_run(). */
typedef struct txb_progress_callbacks {
    texbake_progress *report;
    texbake_cancellation *is_cancelled;
    void *user;
} txb_progress_callbacks;

typedef struct txb_task_pool {
    txb_env *env; /* of the caller; receives a worker's failure */
    txb_progress_callbacks progress;
    void *workers;
    size_t worker_size, worker_count;
} txb_task_pool;

/* Allocates the workers in the scratch memory of `env`. Each is zeroed, except that its env has the
 * allocator and the instruction set of `env`. */
bool txb_task_pool_init(txb_task_pool *pool, txb_env *env, txb_progress_callbacks progress,
                        size_t worker_size, size_t worker_count);

/* Frees each worker's scratch memory. Accepts an all-zero pool. */
void txb_task_pool_deinit(txb_task_pool *pool);

/* Worker 0 runs on the calling thread. */
static inline void *txb_task_pool_get_worker(const txb_task_pool *pool, size_t index)
{
    return (char *)pool->workers + index * pool->worker_size;
}

/* The worker's scratch memory is rewound after each task. */
typedef bool txb_pool_task(void *worker, void *shared, size_t index);

/* Runs tasks 0 to `task_count` - 1, and reports progress under the name `stage`. If tasks fail, the
 * failure of the one with the lowest index is recorded. */
bool txb_task_pool_run(txb_task_pool *pool, const char *stage, txb_pool_task *task, void *shared,
                       size_t task_count);

/* Runs tasks whose worker is just a txb_env, on at most `thread_count` threads. With 0 or 1, that
 * is `env` itself. */
bool txb_parallel_for(txb_env *env, size_t thread_count, txb_pool_task *task, void *shared,
                      size_t task_count);

/* Reports progress, and fails with TEXBAKE_ERROR_CANCELLED if the callback asks for that. */
bool txb_report_progress(txb_env *env, txb_progress_callbacks progress, const char *stage,
                         size_t done, size_t total);

#endif
