/* Threads. */
#ifndef TXB_PLATFORM_THREAD_H
#define TXB_PLATFORM_THREAD_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is ready. */
typedef struct txb_once {
    atomic_bool has_started, has_finished;
} txb_once;

/* Calls a brief function the first time only. No caller returns before it has. */
void txb_call_once(txb_once *once, void (*function)(void));

typedef struct txb_mutex {
    uint64_t storage[8]; /* for the system's own */
} txb_mutex;

bool txb_mutex_init(txb_mutex *mutex);
void txb_mutex_deinit(txb_mutex *mutex);
void txb_mutex_lock(txb_mutex *mutex);
void txb_mutex_unlock(txb_mutex *mutex);

/* The cores that this process may use; at least 1. */
size_t txb_get_core_count(void);

/* Does task number `index`. `thread` counts from 0, which is the calling thread. */
typedef bool txb_task(void *shared, size_t thread, size_t index);

/* Does tasks 0 to `task_count` on up to `thread_count` threads, and starts no more once one has
 * failed. `failed_thread` is then the one that did the earliest task to fail, so that the error to
 * report does not depend on timing. */
bool txb_run_tasks(txb_task *task, void *shared, size_t task_count, size_t thread_count,
                   size_t *failed_thread);

#endif
