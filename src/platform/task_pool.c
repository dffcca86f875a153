#include "platform/task_pool.h"

#include "base/math.h"
#include "platform/thread.h"

bool txb_task_pool_init(txb_task_pool *pool, txb_env *env, txb_progress_callbacks progress,
                        size_t worker_size, size_t worker_count)
{
    void *workers = txb_scratch_allocate_zeroed(env, worker_count, worker_size);
    *pool = (txb_task_pool){env, progress, workers, worker_size, workers ? worker_count : 0};
    for (size_t i = 0; i < pool->worker_count; i++) {
        txb_env *worker_env = txb_task_pool_get_worker(pool, i);
        worker_env->allocator = env->allocator;
        worker_env->use_avx2 = env->use_avx2;
    }
    return workers != nullptr;
}

void txb_task_pool_deinit(txb_task_pool *pool)
{
    for (size_t i = 0; i < pool->worker_count; i++)
        txb_env_deinit(txb_task_pool_get_worker(pool, i));
    *pool = (txb_task_pool){};
}

bool txb_report_progress(txb_env *env, txb_progress_callbacks progress, const char *stage,
                         size_t done, size_t total)
{
    if (progress.report)
        progress.report(progress.user, stage, done, total);
    return !progress.is_cancelled || !progress.is_cancelled(progress.user) ||
           TXB_FAIL(env, TEXBAKE_ERROR_CANCELLED, "cancelled");
}

typedef struct parallel_for_state {
    txb_task_pool *pool;
    const char *stage;
    txb_pool_task *task;
    void *shared;
    size_t task_count;
} parallel_for_state;

static bool run_task(void *shared, size_t thread, size_t index)
{
    const parallel_for_state *state = shared;
    txb_env *env = txb_task_pool_get_worker(state->pool, thread);
    if (thread == 0 &&
        !txb_report_progress(env, state->pool->progress, state->stage, index, state->task_count))
        return false;
    txb_mark mark = env->scratch.top;
    bool is_done = state->task(env, state->shared, index);
    txb_arena_rewind(&env->scratch, mark);
    return is_done;
}

bool txb_task_pool_run(txb_task_pool *pool, const char *stage, txb_pool_task *task, void *shared,
                       size_t task_count)
{
    parallel_for_state state = {pool, stage, task, shared, task_count};
    size_t failed_thread = 0;
    return txb_run_tasks(run_task, &state, task_count, pool->worker_count, &failed_thread) ||
           txb_copy_failure(pool->env, txb_task_pool_get_worker(pool, failed_thread));
}

bool txb_parallel_for(txb_env *env, size_t thread_count, txb_pool_task *task, void *shared,
                      size_t task_count)
{
    txb_task_pool pool = {.env = env, .workers = env, .worker_count = 1};
    size_t worker_count = TXB_MIN(thread_count, task_count);
    if (worker_count <= 1) {
        parallel_for_state state = {&pool, "", task, shared, task_count};
        return txb_run_tasks(run_task, &state, task_count, 1, &(size_t){});
    }
    bool is_done = txb_task_pool_init(&pool, env, pool.progress, sizeof *env, worker_count) &&
                   txb_task_pool_run(&pool, "", task, shared, task_count);
    txb_task_pool_deinit(&pool);
    return is_done;
}
