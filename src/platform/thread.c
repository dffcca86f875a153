#include "platform/thread.h"

#include "platform/system.h"

constexpr int MAX_THREADS = 256;

void txb_call_once(txb_once *once, void (*function)(void))
{
    if (!atomic_exchange(&once->has_started, true)) {
        function();
        atomic_store(&once->has_finished, true);
    }
    while (!atomic_load(&once->has_finished))
        txb_system_yield();
}

typedef struct queue {
    txb_task *task;
    void *shared;
    size_t count;
    atomic_size_t next;
} queue;

typedef struct runner {
    queue *tasks;
    size_t number;
    size_t failed_task; /* SIZE_MAX for none */
    txb_thread thread;
} runner;

static void run(void *argument)
{
    runner *self = argument;
    queue *tasks = self->tasks;
    for (size_t index = 0; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;) {
        if (!tasks->task(tasks->shared, self->number, index)) {
            self->failed_task = index;
            atomic_fetch_add(&tasks->next, tasks->count);
        }
    }
}

bool txb_run_tasks(txb_task *task, void *shared, size_t task_count, size_t thread_count,
                   size_t *failed_thread)
{
    queue tasks = {task, shared, task_count, 0};
    runner runners[MAX_THREADS];
    runners[0] = (runner){.tasks = &tasks, .failed_task = SIZE_MAX};
    size_t count = 1;
    for (; count < thread_count && count < task_count && count < MAX_THREADS; count++) {
        runner *added = &runners[count];
        *added = (runner){&tasks, count, SIZE_MAX, {.function = run, .argument = added}};
        if (!txb_system_start_thread(&added->thread)) /* the others do its share */
            break;
    }
    run(&runners[0]);
    *failed_thread = 0;
    for (size_t i = 1; i < count; i++) {
        txb_system_join_thread(&runners[i].thread);
        if (runners[i].failed_task < runners[*failed_thread].failed_task)
            *failed_thread = i;
    }
    return runners[*failed_thread].failed_task == SIZE_MAX;
}
