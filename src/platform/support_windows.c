#include "platform/support_windows.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

static bool starts_with(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

/* Gives \\?\C:\directory or \\?\UNC\server\share, which have no limit but must be normal already.
 */
static int lift_limit(txb_wide_path *path)
{
    if (starts_with(path->text, L"\\\\?\\") || starts_with(path->text, L"\\\\.\\"))
        return 0;
    bool is_share = starts_with(path->text, L"\\\\");
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    const wchar_t *rest = path->text + is_share;
    if (wcslen(prefix) + wcslen(rest) >= TXB_MAX_PATH_LENGTH)
        return ENAMETOOLONG;
    wmemmove(path->text + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(path->text, prefix, wcslen(prefix));
    return 0;
}

/* A directory's own limit leaves room for an 8.3 name. */
static int lift_limit_if_near(txb_wide_path *path)
{
    return wcslen(path->text) < MAX_PATH - 12 ? 0 : lift_limit(path);
}

int txb_windows_widen(const char *path, txb_wide_path *wide)
{
    if (!*path)
        return ENOENT;
    wchar_t given[TXB_MAX_PATH_LENGTH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, TXB_MAX_PATH_LENGTH))
        return GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    DWORD length = GetFullPathNameW(given, TXB_MAX_PATH_LENGTH, wide->text, nullptr);
    if (!length)
        return txb_windows_error(false);
    return length < TXB_MAX_PATH_LENGTH ? lift_limit_if_near(wide) : ENAMETOOLONG;
}

int txb_windows_append(txb_wide_path *path, const wchar_t *name)
{
    size_t length = wcslen(path->text);
    if (length + 1 + wcslen(name) >= TXB_MAX_PATH_LENGTH)
        return ENAMETOOLONG;
    if (path->text[length - 1] != L'\\')
        path->text[length++] = L'\\';
    wmemcpy(path->text + length, name, wcslen(name) + 1);
    return lift_limit_if_near(path);
}

bool txb_windows_is_device(const txb_wide_path *path)
{
    return starts_with(path->text, L"\\\\.\\") && !wcsstr(path->text, L":\\");
}

int txb_windows_error(bool has_succeeded)
{
    if (has_succeeded)
        return 0;
    DWORD code = GetLastError();
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    default:
        return code && code <= UINT16_MAX ? -(int)code : EIO;
    }
}

void txb_system_describe(int error, char *text, size_t size)
{
    if (error > 0) {
        (void)strerror_s(text, size, error);
        return;
    }
    const DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    wchar_t wide[256];
    DWORD length = FormatMessageW(flags, nullptr, (DWORD)-error, 0, wide, ARRAYSIZE(wide), nullptr);
    while (length && wcschr(L". \r\n", wide[length - 1]))
        wide[--length] = L'\0';
    if (!length || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, nullptr, nullptr))
        (void)snprintf(text, size, "Windows error %d", -error);
}

/* Access is denied also to a file that is open when it is to be replaced, and to one that is being
 * removed. */
bool txb_windows_wait_to_retry(int *attempt)
{
    constexpr int MAX_ATTEMPTS = 11;
    DWORD code = GetLastError();
    bool may_be_held = code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED ||
                       code == ERROR_USER_MAPPED_FILE;
    if (!may_be_held || *attempt == MAX_ATTEMPTS)
        return false;
    Sleep(1U << (*attempt)++);
    return true;
}

static bool is_directory(const txb_wide_path *path)
{
    DWORD code = GetLastError();
    DWORD attributes = GetFileAttributesW(path->text);
    SetLastError(code);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

int txb_windows_open(const txb_wide_path *path, DWORD access, DWORD creation, DWORD flags,
                     txb_handle *handle)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    int attempt = 0;
    do {
        HANDLE opened = CreateFileW(path->text, access, sharing, nullptr, creation, flags, nullptr);
        *handle = (txb_handle)opened;
        if (opened != INVALID_HANDLE_VALUE)
            return 0;
        if (GetLastError() == ERROR_ACCESS_DENIED && is_directory(path))
            return flags & FILE_FLAG_BACKUP_SEMANTICS ? EACCES : EISDIR;
    } while (txb_windows_wait_to_retry(&attempt));
    return txb_windows_error(false);
}

int txb_windows_get_status(const txb_wide_path *path, DWORD flags, txb_handle *handle)
{
    return txb_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                            flags | FILE_FLAG_BACKUP_SEMANTICS, handle);
}

/* ReFS needs 128 bits to number a file, FAT answers only the older call, and some network drives
 * number no file at all. */
txb_hash128 txb_windows_identify(txb_handle handle)
{
    HANDLE file = txb_windows_handle(handle);
    FILE_ID_INFO id;
    if (GetFileInformationByHandleEx(file, FileIdInfo, &id, sizeof id) &&
        memcmp(&id.FileId, &(FILE_ID_128){}, sizeof id.FileId) != 0)
        return txb_hash(&id, sizeof id);
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileInformationByHandle(file, &info) && (info.nFileIndexHigh || info.nFileIndexLow))
        return (txb_hash128){(uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                             info.dwVolumeSerialNumber};
    wchar_t name[TXB_MAX_PATH_LENGTH] = L"";
    GetFinalPathNameByHandleW(file, name, TXB_MAX_PATH_LENGTH, VOLUME_NAME_NT);
    return txb_hash(name, wcslen(name) * sizeof *name);
}
