/* WebAssembly without shared memory has one thread, so the calling thread does every task. */
#include "platform/thread.h"

#include "platform/system.h"

bool txb_mutex_init(txb_mutex *)
{
    return true;
}

void txb_mutex_deinit(txb_mutex *)
{
}

void txb_mutex_lock(txb_mutex *)
{
}

void txb_mutex_unlock(txb_mutex *)
{
}

size_t txb_get_core_count(void)
{
    return 1;
}

bool txb_system_start_thread(txb_thread *)
{
    return false;
}

void txb_system_join_thread(const txb_thread *)
{
}

void txb_system_yield(void)
{
}
