#include <errno.h>
#include <wchar.h>

#include "cli/system/system.h"
#include "platform/support_windows.h"

txb_handle txb_system_standard_output(void)
{
    return (txb_handle)GetStdHandle(STD_OUTPUT_HANDLE);
}

static int open_to_write(const char *path, DWORD creation, txb_handle *handle)
{
    txb_wide_path wide;
    int error = txb_windows_widen(path, &wide);
    return error ? error : txb_windows_open(&wide, GENERIC_WRITE, creation, 0, handle);
}

int txb_system_open_stream(const char *path, txb_handle *handle)
{
    return open_to_write(path, OPEN_EXISTING, handle);
}

int txb_system_write(txb_handle handle, const void *bytes, size_t size, size_t *done)
{
    DWORD written = 0;
    bool is_written =
        WriteFile(txb_windows_handle(handle), bytes, txb_windows_portion(size), &written, nullptr);
    *done = written;
    return txb_windows_error(is_written);
}

static int remove_file(const txb_wide_path *path)
{
    for (int attempt = 0; !DeleteFileW(path->text);) {
        if (!txb_windows_wait_to_retry(&attempt))
            return txb_windows_error(false);
    }
    return 0;
}

int txb_system_remove(const char *path)
{
    txb_wide_path wide;
    int error = txb_windows_widen(path, &wide);
    return error ? error : remove_file(&wide);
}

const char *txb_file_alias(txb_env *env, const char *path, const char *alias)
{
    (void)env;
    (void)alias;
    return path;
}

int txb_system_make_directory(const char *directory)
{
    txb_wide_path wide;
    int error = txb_windows_widen(directory, &wide);
    for (int attempt = 0; !error && !CreateDirectoryW(wide.text, nullptr);) {
        if (!txb_windows_wait_to_retry(&attempt))
            return txb_windows_error(false);
    }
    return error;
}

/* RemoveDirectoryW() would remove a link to a directory, however full that is. */
static int widen_unless_link(const char *directory, txb_wide_path *wide)
{
    return txb_file_get_status(directory).is_link ? ENOTDIR : txb_windows_widen(directory, wide);
}

int txb_system_remove_directory(const char *directory)
{
    txb_wide_path wide;
    int error = widen_unless_link(directory, &wide);
    return error ? error : txb_windows_error(RemoveDirectoryW(wide.text));
}

static int start_listing(txb_wide_path directory, HANDLE *listing, WIN32_FIND_DATAW *entry)
{
    int error = txb_windows_append(&directory, L"*");
    if (error)
        return error;
    *listing =
        FindFirstFileExW(directory.text, FindExInfoBasic, entry, FindExSearchNameMatch, nullptr, 0);
    return txb_windows_error(*listing != INVALID_HANDLE_VALUE);
}

/* A directory cannot be locked, so a staging directory's holder keeps this file in it and shares it
 * with no one. The system removes it when its holder ends, in whatever way. */
static const wchar_t lock_name[] = L"lock";

void txb_system_empty_directory(const char *directory)
{
    txb_wide_path wide;
    HANDLE listing = nullptr;
    WIN32_FIND_DATAW entry;
    if (widen_unless_link(directory, &wide) != 0 || start_listing(wide, &listing, &entry) != 0)
        return;
    do {
        txb_wide_path file = wide;
        if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) &&
            wcscmp(entry.cFileName, lock_name) != 0 &&
            txb_windows_append(&file, entry.cFileName) == 0)
            (void)remove_file(&file);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
}

int txb_system_list(const char *directory, txb_visitor *visit, void *user)
{
    txb_wide_path wide;
    HANDLE listing = nullptr;
    WIN32_FIND_DATAW entry;
    int error = txb_windows_widen(directory, &wide);
    if (error || (error = start_listing(wide, &listing, &entry)) != 0)
        return error;
    char name[3 * MAX_PATH];
    do
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, nullptr, nullptr);
    while (visit(user, name) && FindNextFileW(listing, &entry));
    FindClose(listing);
    return 0;
}

int txb_system_lock_staging(txb_staging_directory *staging, bool is_new)
{
    (void)is_new;
    txb_wide_path path;
    int error = widen_unless_link(staging->path, &path);
    if (error || (error = txb_windows_append(&path, lock_name)) != 0)
        return error;
    HANDLE lock = CreateFileW(path.text, GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    staging->handle = (txb_handle)lock;
    return txb_windows_error(lock != INVALID_HANDLE_VALUE);
}

/* Should another process take the staging directory between these two steps, its lock keeps the
 * directory. */
void txb_system_unlock_staging(txb_staging_directory staging)
{
    (void)txb_system_close(staging.handle);
    txb_directory_prune(staging.path);
}

static int widen_staged(txb_staging_directory staging, const char *name, txb_wide_path *path)
{
    wchar_t wide_name[MAX_PATH] = L"";
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, MAX_PATH);
    int error = txb_windows_widen(staging.path, path);
    return error ? error : txb_windows_append(path, wide_name);
}

int txb_system_create_staged(txb_staging_directory staging, const char *name, unsigned permissions,
                             txb_handle *handle)
{
    if (permissions && !(permissions & 0200))
        return EACCES;
    txb_wide_path path;
    int error = widen_staged(staging, name, &path);
    return error ? error : txb_windows_open(&path, GENERIC_WRITE, CREATE_NEW, 0, handle);
}

static bool is_open_elsewhere(const txb_wide_path *path)
{
    HANDLE file = CreateFileW(path->text, GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

int txb_system_move_staged(txb_staging_directory staging, const char *name, const char *path)
{
    txb_wide_path from;
    txb_wide_path to;
    int error = widen_staged(staging, name, &from);
    if (error || (error = txb_windows_widen(path, &to)) != 0)
        return error;
    for (int attempt = 0; !MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING);) {
        if (!txb_windows_wait_to_retry(&attempt)) {
            error = txb_windows_error(false); /* which only denies access to an open file */
            return is_open_elsewhere(&to) ? -ERROR_SHARING_VIOLATION : error;
        }
    }
    return 0;
}

int txb_system_open_lock_file(const char *path, txb_handle *handle)
{
    return open_to_write(path, OPEN_ALWAYS, handle);
}

static bool seek(txb_handle handle, DWORD origin)
{
    const LARGE_INTEGER zero = {.QuadPart = 0};
    return SetFilePointerEx(txb_windows_handle(handle), zero, nullptr, origin);
}

/* A lock keeps readers from its bytes, so it is on one that no journal reaches. A handle that only
 * appends could not truncate, so this one moves to the end, which no one else can now move. */
int txb_system_acquire_lock(txb_handle handle)
{
    OVERLAPPED place = {};
    place.OffsetHigh = 1U << 30;
    int error = txb_windows_error(
        LockFileEx(txb_windows_handle(handle), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place));
    (void)seek(handle, FILE_END);
    return error;
}

int txb_system_truncate(txb_handle handle)
{
    return txb_windows_error(seek(handle, FILE_BEGIN) && SetEndOfFile(txb_windows_handle(handle)));
}

/* A file that was removed while open keeps its name, on older file systems, until all close it. */
bool txb_system_is_still_at(txb_handle handle, const char *path)
{
    FILE_STANDARD_INFO info;
    bool is_removed = GetFileInformationByHandleEx(txb_windows_handle(handle), FileStandardInfo,
                                                   &info, sizeof info) &&
                      info.DeletePending;
    return !is_removed &&
           txb_hash128_equals(txb_windows_identify(handle), txb_file_get_status(path).identity);
}
