#include <errno.h>

#include "platform/support_windows.h"

txb_handle txb_system_standard_input(void)
{
    return (txb_handle)GetStdHandle(STD_INPUT_HANDLE);
}

int txb_system_open(const char *path, txb_handle *handle)
{
    txb_wide_path wide;
    int error = txb_windows_widen(path, &wide);
    return error ? error : txb_windows_open(&wide, GENERIC_READ, OPEN_EXISTING, 0, handle);
}

int txb_system_close(txb_handle handle)
{
    return txb_windows_error(CloseHandle(txb_windows_handle(handle)));
}

int txb_system_read(txb_handle handle, void *bytes, size_t size, size_t *done)
{
    DWORD got = 0;
    int error = txb_windows_error(
        ReadFile(txb_windows_handle(handle), bytes, txb_windows_portion(size), &got, nullptr));
    *done = got;
    return error == -ERROR_BROKEN_PIPE || error == -ERROR_HANDLE_EOF ? 0 : error;
}

int txb_system_get_size(txb_handle handle, uint64_t *size)
{
    HANDLE file = txb_windows_handle(handle);
    LARGE_INTEGER bytes = {.QuadPart = 0};
    bool is_known = GetFileType(file) != FILE_TYPE_DISK || GetFileSizeEx(file, &bytes);
    *size = (uint64_t)bytes.QuadPart;
    return txb_windows_error(is_known);
}

txb_hash128 txb_system_get_size_and_mtime(txb_handle handle)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (!GetFileInformationByHandle(txb_windows_handle(handle), &info))
        return (txb_hash128){};
    FILETIME time = info.ftLastWriteTime;
    return (txb_hash128){(uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime};
}

int txb_system_map(txb_handle handle, size_t size, void **mapping)
{
    HANDLE section =
        CreateFileMappingW(txb_windows_handle(handle), nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (!section)
        return txb_windows_error(false);
    *mapping = MapViewOfFile(section, FILE_MAP_READ, 0, 0, size);
    int error = txb_windows_error(*mapping != nullptr);
    CloseHandle(section);
    return error;
}

void txb_system_unmap(void *mapping, size_t size)
{
    (void)size;
    UnmapViewOfFile(mapping);
}

static uint64_t get_version(const txb_file_status *status, const FILE_BASIC_INFO *times)
{
    constexpr int TICKS_PER_SECOND = 10000000;
    FILETIME clock;
    GetSystemTimeAsFileTime(&clock);
    int64_t now = (int64_t)clock.dwHighDateTime << 32 | clock.dwLowDateTime;
    int64_t written = times->LastWriteTime.QuadPart;
    const uint64_t facts[] = {status->identity.low, status->size, (uint64_t)written,
                              (uint64_t)times->ChangeTime.QuadPart};
    return txb_file_get_stat_signature(facts, sizeof facts,
                                       (double)(now - written) / TICKS_PER_SECOND,
                                       written % TICKS_PER_SECOND != 0);
}

/* A cloud drive's files are reparse points too, but stand for no other name. */
static bool is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO info;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

static txb_file_status get_status(txb_handle handle)
{
    HANDLE file = txb_windows_handle(handle);
    if (GetFileType(file) != FILE_TYPE_DISK)
        return (txb_file_status){.kind = TXB_FILE_STREAM};
    FILE_BASIC_INFO basic;
    if (!GetFileInformationByHandleEx(file, FileBasicInfo, &basic, sizeof basic))
        return (txb_file_status){.error = txb_windows_error(false)};
    DWORD attributes = basic.FileAttributes;
    txb_file_status status = {.kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? TXB_FILE_DIRECTORY
                                                                            : TXB_FILE_REGULAR,
                              .is_link = attributes & FILE_ATTRIBUTE_REPARSE_POINT && is_link(file),
                              .permissions = attributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666,
                              .identity = txb_windows_identify(handle)};
    (void)txb_system_get_size(handle, &status.size);
    status.version = get_version(&status, &basic);
    return status;
}

static txb_file_status inspect(const txb_wide_path *path, DWORD flags)
{
    txb_handle handle = 0;
    int error = txb_windows_get_status(path, flags, &handle);
    if (error)
        return (txb_file_status){.error = error == ENOENT ? 0 : error};
    txb_file_status status = get_status(handle);
    (void)txb_system_close(handle);
    return status;
}

txb_file_status txb_file_get_status(const char *path)
{
    txb_wide_path wide;
    int error = txb_windows_widen(path, &wide);
    if (error)
        return (txb_file_status){.error = error == ENOENT ? 0 : error};
    if (txb_windows_is_device(&wide)) /* to open a pipe would use it up */
        return (txb_file_status){.kind = TXB_FILE_STREAM};
    txb_file_status status = inspect(&wide, FILE_FLAG_OPEN_REPARSE_POINT);
    if (status.is_link) {
        status = inspect(&wide, 0);
        status.is_link = status.kind != TXB_FILE_ABSENT;
    }
    return status;
}

/* Windows has no documented call that starts from an open directory. */
uint64_t txb_stat_cache_get_signature(txb_stat_cache *probe, const char *path)
{
    (void)probe;
    return txb_file_get_status(path).version;
}

void txb_stat_cache_deinit(txb_stat_cache *probe)
{
    (void)probe;
}
