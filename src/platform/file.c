#include "platform/file.h"

#include <errno.h>
#include <string.h>

#include "base/math.h"
#include "base/memory.h"
#include "platform/system.h"

bool txb_file_fail(txb_env *env, const char *action, const char *path, int error)
{
    char reason[256] = "unknown error";
    txb_system_describe(error, reason, sizeof reason);
    return TXB_FAIL(env, TEXBAKE_ERROR_FILE, "cannot %s %s: %s", action, path, reason);
}

static bool fail_too_large(txb_env *env, const char *path, size_t limit)
{
    return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %zu MiB", path,
                    limit >> 20);
}

/* Grows file->copy to `requested_capacity`, or to limit + 1: reading one byte past `limit` shows
 * that the file exceeds it. Uses the heap, because scratch memory would retain every smaller
 * buffer. */
static bool grow_copy(txb_env *env, txb_file *file, size_t requested_capacity, size_t limit,
                      size_t *capacity)
{
    *capacity = requested_capacity > limit ? limit + 1 : requested_capacity;
    void *buffer = txb_heap_allocate(env, *capacity);
    if (buffer && file->copy)
        memcpy(buffer, file->copy, file->size);
    txb_release(&env->allocator, file->copy);
    file->bytes = file->copy = buffer;
    return buffer != nullptr;
}

/* `expected_size` is 0 if it is unknown. */
static bool read_to_end(txb_env *env, txb_handle handle, const char *path, size_t expected_size,
                        size_t limit, txb_file *file)
{
    const size_t initial_capacity = (expected_size ? expected_size : 64 << 10) + 1;
    for (size_t capacity = 0, read_size = 1; read_size;) {
        if (file->size == capacity &&
            !grow_copy(env, file, TXB_MAX(2 * capacity, initial_capacity), limit, &capacity))
            return false;
        int error = txb_system_read(handle, (uint8_t *)file->copy + file->size,
                                    capacity - file->size, &read_size);
        if (error)
            return txb_file_fail(env, "read", path, error);
        file->size += read_size;
        if (file->size > limit)
            return fail_too_large(env, path, limit);
    }
    return true;
}

/* Maps a regular file of more than `max_copy_size` bytes, and copies anything else. */
static bool map_or_read(txb_env *env, txb_handle handle, const char *path, size_t limit,
                        size_t max_copy_size, txb_file *file)
{
    uint64_t size = 0;
    int error = txb_system_get_size(handle, &size);
    if (error)
        return txb_file_fail(env, "read", path, error);
    if (size > limit)
        return fail_too_large(env, path, limit);
    if (size <= max_copy_size || !TXB_SYSTEM_MAPS_FILES)
        return read_to_end(env, handle, path, (size_t)size, limit, file);
    void *mapping = nullptr;
    error = txb_system_map(handle, (size_t)size, &mapping);
    if (error)
        return txb_file_fail(env, "read", path, error);
    *file = (txb_file){.bytes = mapping, .size = (size_t)size, .mapping = mapping};
    return true;
}

typedef enum open_mode { OPEN_DEFAULT, OPEN_IF_PRESENT, OPEN_LONG_LIVED } open_mode;

static bool open_file(txb_env *env, const char *path, size_t limit, size_t max_copy_size,
                      open_mode mode, txb_file *file)
{
    *file = (txb_file){};
    txb_handle handle = txb_system_standard_input();
    int error = path ? txb_system_open(path, &handle) : 0;
    if (error)
        return (mode == OPEN_IF_PRESENT && error == ENOENT) ||
               txb_file_fail(env, "open", path, error);
    bool is_read = path ? map_or_read(env, handle, path, limit, max_copy_size, file)
                        : read_to_end(env, handle, "standard input", 0, limit, file);
    if (mode == OPEN_LONG_LIVED && file->mapping) {
        file->has_handle = true;
        file->handle = handle;
        file->size_and_mtime = txb_system_get_size_and_mtime(handle);
    } else if (path) {
        (void)txb_system_close(handle);
    }
    if (!is_read)
        txb_file_close(env, file);
    return is_read;
}

bool txb_file_open(txb_env *env, const char *path, size_t limit, txb_file *file)
{
    return open_file(env, path, limit, 0, OPEN_DEFAULT, file);
}

bool txb_file_open_if_present(txb_env *env, const char *path, size_t limit, txb_file *file)
{
    return open_file(env, path, limit, 0, OPEN_IF_PRESENT, file);
}

bool txb_file_open_replaceable(txb_env *env, const char *path, size_t limit, txb_file *file)
{
    return open_file(env, path, limit, TXB_SYSTEM_REPLACES_MAPPED_FILES ? 0 : SIZE_MAX,
                     OPEN_DEFAULT, file);
}

bool txb_file_open_long_lived(txb_env *env, const char *path, size_t limit, txb_file *file)
{
    constexpr size_t MAX_COPY_SIZE = 2 << 20; /* copying more would dominate a short process */
    return open_file(env, path, limit, MAX_COPY_SIZE, OPEN_LONG_LIVED, file);
}

bool txb_file_is_modified(const txb_file *file)
{
    return file->has_handle &&
           !txb_hash128_equals(txb_system_get_size_and_mtime(file->handle), file->size_and_mtime);
}

void txb_file_close(txb_env *env, txb_file *file)
{
    if (file->mapping)
        txb_system_unmap(file->mapping, file->size);
    if (file->has_handle)
        (void)txb_system_close(file->handle);
    txb_release(&env->allocator, file->copy);
    *file = (txb_file){};
}

bool txb_file_hash(txb_env *env, const char *path, txb_hash128 *hash)
{
    txb_file file;
    if (!txb_file_open(env, path, SIZE_MAX, &file))
        return false;
    *hash = txb_hash(file.bytes, file.size);
    txb_file_close(env, &file);
    return true;
}

/* File times come from a clock that ticks: every few milliseconds, or every two seconds on a file
 * system that has no fractions. Until the tick is over, a write may leave them as they are. */
uint64_t txb_file_get_stat_signature(const void *facts, size_t size, double age, bool has_fractions)
{
    return age > (has_fractions ? 0.02 : 2.02) ? txb_hash(facts, size).low : 0;
}
