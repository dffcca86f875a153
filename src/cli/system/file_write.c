#include "cli/system/file_write.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/system/system.h"
#include "platform/file_path.h"

constexpr int MAX_STAGING_COUNT = 1000; /* of one stem, so that many runs of one job at once */

static bool check(txb_env *env, const char *action, const char *path, int error)
{
    return !error || txb_file_fail(env, action, path, error);
}

static int write_all(txb_handle handle, const uint8_t *bytes, size_t size)
{
    int error = 0;
    for (size_t done = 0, written = 0; done < size && !error; done += written)
        error = txb_system_write(handle, bytes + done, size - done, &written);
    return error;
}

typedef struct file_writer {
    txb_env *env;
    const char *path;
    txb_handle handle;
} file_writer;

static bool write_chunk(void *user, txb_slice chunk)
{
    const file_writer *writer = user;
    return check(writer->env, "write", writer->path,
                 write_all(writer->handle, (const uint8_t *)chunk.text, chunk.length));
}

static bool write_and_close(file_writer writer, txb_chunk_source source)
{
    bool is_written = source.generate(writer.env, source.data, write_chunk, &writer);
    int error = txb_system_close(writer.handle);
    return is_written && check(writer.env, "write", writer.path, error);
}

bool txb_file_write_through(txb_env *env, const char *path, txb_chunk_source source)
{
    file_writer writer = {env, path ? path : "standard output", txb_system_standard_output()};
    if (!path)
        return source.generate(env, source.data, write_chunk, &writer);
    return check(env, "write", path, txb_system_open_stream(path, &writer.handle)) &&
           write_and_close(writer, source);
}

bool txb_file_remove(txb_env *env, const char *path)
{
    int error = txb_system_remove(path);
    return error == ENOENT || check(env, "remove", path, error);
}

/* Goes up from the path and not down from its root, which on Windows takes many forms. */
static bool list_missing_directories(txb_env *env, const char *path, txb_paths *missing)
{
    for (;;) {
        size_t length = (size_t)(txb_path_get_name(path) - path);
        if (length <= txb_path_get_drive_length(path) + 1)
            return true;
        if (!(path = txb_format(env, "%.*s", (int)length - 1, path)))
            return false;
        txb_file_kind kind = txb_file_get_status(path).kind;
        if (kind != TXB_FILE_ABSENT)
            return kind == TXB_FILE_DIRECTORY || txb_file_fail(env, "write in", path, ENOTDIR);
        if (!TXB_PUSH(env, missing, path))
            return false;
    }
}

bool txb_make_directories_above(txb_env *env, const char *path, txb_paths *created)
{
    txb_paths missing = {};
    if (!list_missing_directories(env, path, &missing) || !TXB_RESERVE(env, created, missing.count))
        return false;
    for (size_t i = missing.count; i--;) {
        int error = txb_system_make_directory(missing.items[i]);
        if (!error)
            created->items[created->count++] = missing.items[i];
        else if (error != EEXIST)
            return txb_file_fail(env, "create the directory", missing.items[i], error);
    }
    return true;
}

void txb_directory_prune(const char *directory)
{
    (void)txb_system_remove_directory(directory);
}

void txb_directory_remove(const char *directory)
{
    int error = txb_system_remove_directory(directory);
    if (!error || error == ENOENT)
        return;
    txb_system_empty_directory(directory);
    txb_directory_prune(directory);
}

typedef struct listing {
    txb_env *env;
    txb_paths *names;
    bool is_complete;
} listing;

static bool add_name(void *user, const char *name)
{
    listing *list = user;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    const char *copy = txb_copy_text(list->env, name);
    list->is_complete = copy && TXB_PUSH(list->env, list->names, copy);
    return list->is_complete;
}

bool txb_directory_list(txb_env *env, const char *directory, txb_paths *names)
{
    listing list = {env, names, true};
    int error = txb_system_list(directory, add_name, &list);
    return error == ENOENT || (check(env, "list", directory, error) && list.is_complete);
}

static const char *format_staging_path(txb_env *env, const char *stem, int attempt)
{
    return txb_format(env, "%s-%d.tmp", stem, attempt);
}

bool txb_staging_open(txb_env *env, const char *stem, txb_paths *created,
                      txb_staging_directory *staging)
{
    int error = 0;
    for (int attempt = 0; attempt < MAX_STAGING_COUNT; attempt++) {
        if (!(staging->path = format_staging_path(env, stem, attempt)))
            return false;
        error = txb_system_make_directory(staging->path);
        if (error == ENOENT) {
            if (!txb_make_directories_above(env, stem, created))
                return false;
            error = txb_system_make_directory(staging->path);
        }
        if (error && error != EEXIST && error != ENOENT)
            break;
        int lock_error = txb_system_lock_staging(staging, !error);
        if (!lock_error) {
            if (error)
                txb_system_empty_directory(staging->path);
            return true;
        }
        error = error ? error : lock_error;
    }
    const char *directory = txb_path_get_directory(env, stem);
    return directory &&
           txb_file_fail(env, "write in", *directory ? directory : "the current directory", error);
}

typedef struct staged_name {
    char text[24];
} staged_name;

static staged_name format_staged_name(size_t number)
{
    staged_name name;
    (void)snprintf(name.text, sizeof name.text, "%zu", number);
    return name;
}

bool txb_staging_write(txb_env *env, txb_staging_directory staging, size_t number, const char *path,
                       unsigned permissions, txb_chunk_source source)
{
    staged_name name = format_staged_name(number);
    txb_handle handle = 0;
    int error = txb_system_create_staged(staging, name.text, permissions, &handle);
    return check(env, "write", path, error) &&
           write_and_close((file_writer){env, path, handle}, source);
}

const char *txb_staging_get_path(txb_env *env, txb_staging_directory staging, size_t number)
{
    return txb_format(env, "%s/%s", staging.path, format_staged_name(number).text);
}

bool txb_staging_move(txb_env *env, txb_staging_directory staging, size_t number, const char *path)
{
    staged_name name = format_staged_name(number);
    return check(env, "write", path, txb_system_move_staged(staging, name.text, path));
}

void txb_staging_close(txb_staging_directory staging)
{
    txb_directory_remove(staging.path);
    txb_system_unlock_staging(staging);
}

bool txb_staging_remove_abandoned(txb_env *env, const char *stem)
{
    for (int attempt = 0;; attempt++) {
        txb_staging_directory staging = {.path = format_staging_path(env, stem, attempt)};
        if (!staging.path)
            return false;
        if (txb_file_get_status(staging.path).kind == TXB_FILE_ABSENT)
            return true;
        if (txb_system_lock_staging(&staging, false) == 0)
            txb_staging_close(staging);
    }
}

bool txb_lock_file_open(txb_env *env, const char *path, txb_lock_file *lock_file)
{
    lock_file->path = path;
    for (;;) {
        int error = txb_system_open_lock_file(path, &lock_file->handle);
        if (error == ENOENT) {
            if (!txb_make_directories_above(env, path, &(txb_paths){}))
                return false;
            error = txb_system_open_lock_file(path, &lock_file->handle);
        }
        if (error)
            return txb_file_fail(env, "write", path, error);
        /* A file system with no locks can still serve one build at a time. */
        if (txb_system_acquire_lock(lock_file->handle) != 0 ||
            txb_system_is_still_at(lock_file->handle, path))
            return true;
        txb_lock_file_close(*lock_file);
    }
}

bool txb_lock_file_append(txb_env *env, txb_lock_file lock_file, const void *bytes, size_t size)
{
    return check(env, "write", lock_file.path, write_all(lock_file.handle, bytes, size));
}

bool txb_lock_file_clear(txb_env *env, txb_lock_file lock_file)
{
    return check(env, "write", lock_file.path, txb_system_truncate(lock_file.handle));
}

void txb_lock_file_close(txb_lock_file lock_file)
{
    (void)txb_system_close(lock_file.handle);
}
