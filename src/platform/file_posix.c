#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "platform/system.h"

void txb_system_describe(int error, char *text, size_t size)
{
    /* Under _GNU_SOURCE, glibc's strerror_r() returns the message and may leave `text` unset. */
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only the GNU variant's is read */
    auto result = strerror_r(error, text, size);
    const char *message = _Generic(result, char *: result, default: text);
    if (message != text)
        (void)snprintf(text, size, "%s", message);
}

txb_handle txb_system_standard_input(void)
{
    return STDIN_FILENO;
}

int txb_system_open(const char *path, txb_handle *handle)
{
    *handle = open(path, O_RDONLY | O_CLOEXEC);
    return *handle < 0 ? errno : 0;
}

int txb_system_close(txb_handle handle)
{
    return close((int)handle) == 0 ? 0 : errno;
}

int txb_system_read(txb_handle handle, void *bytes, size_t size, size_t *done)
{
    ssize_t got = 0;
    while ((got = read((int)handle, bytes, size)) < 0) {
        if (errno != EINTR)
            return errno;
    }
    *done = (size_t)got;
    return 0;
}

int txb_system_get_size(txb_handle handle, uint64_t *size)
{
    struct stat status;
    if (fstat((int)handle, &status) != 0)
        return errno;
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return 0;
}

int txb_system_map(txb_handle handle, size_t size, void **mapping)
{
    *mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, (int)handle, 0);
    return *mapping == MAP_FAILED ? errno : 0;
}

void txb_system_unmap(void *mapping, size_t size)
{
    munmap(mapping, size);
}

#ifdef __APPLE__
#define NANOSECONDS(status, which) ((status)->st_##which##timespec.tv_nsec)
#else
#define NANOSECONDS(status, which) ((status)->st_##which##tim.tv_nsec)
#endif

txb_hash128 txb_system_get_size_and_mtime(txb_handle handle)
{
    struct stat status;
    if (fstat((int)handle, &status) != 0)
        return (txb_hash128){};
    return (txb_hash128){(uint64_t)status.st_size, (uint64_t)status.st_mtime * 1000000000 +
                                                       (uint64_t)NANOSECONDS(&status, m)};
}

static uint64_t get_version(const struct stat *status)
{
    struct timespec now = {};
    clock_gettime(CLOCK_REALTIME, &now);
    long fraction = NANOSECONDS(status, m);
    double age = difftime(now.tv_sec, status->st_mtime) + (double)(now.tv_nsec - fraction) / 1e9;
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtime,        fraction,
                             status->st_ctime,        NANOSECONDS(status, c)};
    return txb_file_get_stat_signature(facts, sizeof facts, age, fraction != 0);
}

txb_file_status txb_file_get_status(const char *path)
{
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    bool is_link = exists && S_ISLNK(status.st_mode);
    if (!exists || (is_link && stat(path, &status) != 0))
        return (txb_file_status){.error = errno == ENOENT ? 0 : errno};
    txb_file_kind other = S_ISDIR(status.st_mode) ? TXB_FILE_DIRECTORY : TXB_FILE_STREAM;
    return (txb_file_status){.kind = S_ISREG(status.st_mode) ? TXB_FILE_REGULAR : other,
                             .is_link = is_link,
                             .permissions = status.st_mode & 0777,
                             .size = (uint64_t)status.st_size,
                             .identity = {status.st_ino, (uint64_t)status.st_dev},
                             .version = get_version(&status)};
}

uint64_t txb_stat_cache_get_signature(txb_stat_cache *probe, const char *path)
{
    const char *slash = strrchr(path, '/');
    size_t length = slash ? (size_t)(slash - path) + 1 : 0;
    if (!probe->path || length != probe->directory_length ||
        memcmp(path, probe->path, length) != 0) {
        char directory[PATH_MAX];
        (void)snprintf(directory, sizeof directory, "%.*s.", (int)length, path);
        txb_stat_cache_deinit(probe);
        *probe =
            (txb_stat_cache){path, length, open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    }
    struct stat status;
    return probe->directory >= 0 && fstatat((int)probe->directory, path + length, &status, 0) == 0
               ? get_version(&status)
               : 0;
}

void txb_stat_cache_deinit(txb_stat_cache *probe)
{
    if (probe->path && probe->directory >= 0)
        close((int)probe->directory);
    *probe = (txb_stat_cache){};
}
