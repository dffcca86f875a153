/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for CPU_COUNT */
#define _GNU_SOURCE
#include "platform/thread.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "platform/system.h"

static_assert(sizeof(pthread_mutex_t) <= sizeof(txb_mutex), "a txb_mutex holds the system's");
static_assert(sizeof(pthread_t) <= sizeof(uintptr_t), "a txb_thread holds the system's");

bool txb_mutex_init(txb_mutex *mutex)
{
    return pthread_mutex_init((pthread_mutex_t *)mutex, nullptr) == 0;
}

void txb_mutex_deinit(txb_mutex *mutex)
{
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void txb_mutex_lock(txb_mutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void txb_mutex_unlock(txb_mutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

size_t txb_get_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long count = 1;
#ifdef _SC_NPROCESSORS_ONLN
    count = sysconf(_SC_NPROCESSORS_ONLN); /* which reads a file on Linux */
#endif
    return count > 1 ? (size_t)count : 1;
}

static void *enter(void *argument)
{
    const txb_thread *thread = argument;
    thread->function(thread->argument);
    return nullptr;
}

bool txb_system_start_thread(txb_thread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_t started;
    bool is_started = pthread_attr_setstacksize(&attributes, TXB_THREAD_STACK_BYTES) == 0 &&
                      pthread_create(&started, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (is_started)
        memcpy(&thread->handle, &started, sizeof started);
    return is_started;
}

void txb_system_join_thread(const txb_thread *thread)
{
    pthread_t started;
    memcpy(&started, &thread->handle, sizeof started);
    pthread_join(started, nullptr);
}

void txb_system_yield(void)
{
    sched_yield();
}
