#include "platform/thread.h"

#include <process.h>

#include "platform/support_windows.h"

static_assert(sizeof(SRWLOCK) <= sizeof(txb_mutex), "a txb_mutex holds the system's");

bool txb_mutex_init(txb_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
    return true;
}

void txb_mutex_deinit(txb_mutex *mutex)
{
    (void)mutex;
}

void txb_mutex_lock(txb_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void txb_mutex_unlock(txb_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

/* A process that spans several groups of 64 cores has no mask. */
size_t txb_get_core_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    size_t count = allowed ? 0 : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    for (; allowed; allowed &= allowed - 1)
        count++;
    return count ? count : 1;
}

static unsigned __stdcall enter(void *argument)
{
    const txb_thread *thread = argument;
    thread->function(thread->argument);
    return 0;
}

bool txb_system_start_thread(txb_thread *thread)
{
    thread->handle = _beginthreadex(nullptr, TXB_THREAD_STACK_BYTES, enter, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    return thread->handle != 0;
}

void txb_system_join_thread(const txb_thread *thread)
{
    WaitForSingleObject(txb_windows_handle((txb_handle)thread->handle), INFINITE);
    (void)txb_system_close((txb_handle)thread->handle);
}

void txb_system_yield(void)
{
    SwitchToThread();
}
