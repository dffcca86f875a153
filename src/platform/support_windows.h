/* What the Windows files share. An error is an errno, or else a Windows error code negated. */
#ifndef TXB_PLATFORM_SUPPORT_WINDOWS_H
#define TXB_PLATFORM_SUPPORT_WINDOWS_H

/* A game's build may have set these for its own code. */
#if !defined(_WIN32_WINNT) || _WIN32_WINNT < 0x0602
#undef _WIN32_WINNT
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for FILE_ID_INFO */
#define _WIN32_WINNT 0x0602
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include "platform/system.h"

/* Linux's limit, and small enough for the stack. */
constexpr int TXB_MAX_PATH_LENGTH = 4096;

/* A full path, in the form that reaches past MAX_PATH if it has to. */
typedef struct txb_wide_path {
    wchar_t text[TXB_MAX_PATH_LENGTH];
} txb_wide_path;

int txb_windows_widen(const char *path, txb_wide_path *wide);

/* Adds a separator and a name. */
int txb_windows_append(txb_wide_path *path, const wchar_t *name);

/* Such as NUL, CON or a named pipe. */
bool txb_windows_is_device(const txb_wide_path *path);

/* 0 if the call succeeded, or else its error. */
int txb_windows_error(bool has_succeeded);

/* A virus scanner, an indexer or a reader may hold a file for a moment. If that could be why the
 * last call failed, this sleeps and is true, for two seconds in all. `attempt` starts at 0. */
bool txb_windows_wait_to_retry(int *attempt);

/* CreateFileW(), which here shares the file fully and waits for one that is held. */
int txb_windows_open(const txb_wide_path *path, DWORD access, DWORD creation, DWORD flags,
                     txb_handle *handle);

/* Opens a file or a directory only to ask after it. */
int txb_windows_get_status(const txb_wide_path *path, DWORD flags, txb_handle *handle);

/* A status's `identity`. */
txb_hash128 txb_windows_identify(txb_handle handle);

static inline HANDLE txb_windows_handle(txb_handle handle)
{
    return (HANDLE)handle; /* NOLINT(performance-no-int-to-ptr): it is a number to Windows too */
}

/* What one call may read or write. */
static inline DWORD txb_windows_portion(size_t size)
{
    constexpr int MAX = 16 << 20;
    return size < MAX ? (DWORD)size : MAX;
}

#endif
