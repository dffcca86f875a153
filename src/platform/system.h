/* The thin layer that each system supplies, in its *_posix.c or *_windows.c files. Those files also
 * hold the few functions of this directory's other headers that have no logic in common.
 *
 * An int result is 0 or an error. The errors that callers tell apart are ENOENT and EEXIST. */
#ifndef TXB_PLATFORM_SYSTEM_H
#define TXB_PLATFORM_SYSTEM_H

#include "platform/file.h"

void txb_system_describe(int error, char *text, size_t size);

/* Reading. */

#ifdef _WIN32
constexpr int TXB_SYSTEM_REPLACES_MAPPED_FILES = false;
#else
constexpr int TXB_SYSTEM_REPLACES_MAPPED_FILES = true;
#endif

#ifdef __wasm__
constexpr int TXB_SYSTEM_MAPS_FILES = false;
#else
constexpr int TXB_SYSTEM_MAPS_FILES = true;
#endif

txb_handle txb_system_standard_input(void);
int txb_system_open(const char *path, txb_handle *handle);
int txb_system_close(txb_handle handle);

/* Gives 0 bytes only at the end. */
int txb_system_read(txb_handle handle, void *bytes, size_t size, size_t *done);

/* Gives 0 for all but a regular file. */
int txb_system_get_size(txb_handle handle, uint64_t *size);

/* The size and the modification time, which renaming or removing the file leaves unchanged. Returns
 * zeros on failure. */
txb_hash128 txb_system_get_size_and_mtime(txb_handle handle);

/* A mapping outlives its handle. */
int txb_system_map(txb_handle handle, size_t size, void **mapping);
void txb_system_unmap(void *mapping, size_t size);

/* Threads. */

typedef struct txb_thread {
    void (*function)(void *argument);
    void *argument;
    uintptr_t handle;
} txb_thread;

/* Some systems' default is too small for FreeType. */
constexpr int TXB_THREAD_STACK_BYTES = 1 << 20;

bool txb_system_start_thread(txb_thread *thread);
void txb_system_join_thread(const txb_thread *thread);
void txb_system_yield(void);

/* What the common files offer to each system's. */

/* A status's `version`, from the facts that a write changes and the seconds since the last one. */
uint64_t txb_file_get_stat_signature(const void *facts, size_t size, double age,
                                     bool has_fractions);

#endif
