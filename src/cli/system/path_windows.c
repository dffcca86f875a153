#include "cli/system/path.h"

#include <string.h>
#include <wchar.h>

#include "base/slice.h"
#include "platform/support_windows.h"

/* The path as people and other tools write it, with no \\?\ before a drive or a share. */
static const char *narrow(txb_env *env, const txb_wide_path *wide)
{
    char bytes[3 * TXB_MAX_PATH_LENGTH] = "";
    WideCharToMultiByte(CP_UTF8, 0, wide->text, -1, bytes, sizeof bytes, nullptr, nullptr);
    char *path = txb_path_with_slashes(env, bytes);
    if (path && txb_starts_with(path, "//?/UNC/")) {
        path += strlen("//?/UN");
        path[0] = '/';
    } else if (path && txb_starts_with(path, "//?/") && txb_path_get_drive_length(path + 4)) {
        path += strlen("//?/");
    }
    return path;
}

/* Follows links, and spells each name as its directory does. It needs the path to exist. */
static bool find_final(const txb_wide_path *path, txb_wide_path *final)
{
    txb_handle handle = 0;
    if (txb_windows_get_status(path, 0, &handle) != 0)
        return false;
    DWORD length =
        GetFinalPathNameByHandleW(txb_windows_handle(handle), final->text, TXB_MAX_PATH_LENGTH, 0);
    (void)txb_system_close(handle);
    return length && length < TXB_MAX_PATH_LENGTH;
}

/* Takes the final form of as much of the path as exists. */
static int follow_links(txb_wide_path *path)
{
    txb_wide_path start = *path;
    txb_wide_path final;
    const wchar_t *rest = L"";
    while (!find_final(&start, &final)) {
        wchar_t *separator = wcsrchr(start.text, L'\\');
        if (!separator || separator - start.text < 2 || !separator[1])
            return 0;
        bool is_root = separator[-1] == L':'; /* without its separator, that is not a directory */
        separator[is_root] = L'\0';
        rest = path->text + (separator - start.text) + 1;
    }
    int error = *rest ? txb_windows_append(&final, rest) : 0;
    *path = final;
    return error;
}

const char *txb_path_resolve(txb_env *env, const char *path)
{
    txb_wide_path wide;
    int error = txb_windows_widen(*path ? path : ".", &wide);
    if (!error && !txb_windows_is_device(&wide)) {
        wchar_t *last = wide.text + wcslen(wide.text) - 1;
        if (*last == L'\\' && last[-1] != L':')
            *last = L'\0';
        error = follow_links(&wide);
    }
    return !error || txb_file_fail(env, "find", path, error) ? narrow(env, &wide) : nullptr;
}

txb_hash128 txb_path_get_key(const char *path)
{
    txb_wide_path wide;
    if (txb_windows_widen(path, &wide) != 0)
        return txb_hash_text(path);
    int length = (int)wcslen(wide.text);
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, wide.text, length, wide.text, length,
                  nullptr, nullptr, 0);
    return txb_hash(wide.text, (size_t)length * sizeof *wide.text);
}

bool txb_directory_set_current(txb_env *env, const char *directory)
{
    if (!*directory)
        return true;
    txb_wide_path wide;
    int error = txb_windows_widen(directory, &wide);
    if (!error)
        error = txb_windows_error(SetCurrentDirectoryW(wide.text));
    return !error || txb_file_fail(env, "enter the directory", directory, error);
}
