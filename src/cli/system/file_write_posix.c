/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for flock() */
#define _DEFAULT_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/system/path.h"
#include "cli/system/system.h"

static int get_error(intptr_t result)
{
    return result < 0 ? errno : 0;
}

txb_handle txb_system_standard_output(void)
{
    return STDOUT_FILENO;
}

int txb_system_open_stream(const char *path, txb_handle *handle)
{
    return get_error(*handle = open(path, O_WRONLY | O_CLOEXEC));
}

int txb_system_write(txb_handle handle, const void *bytes, size_t size, size_t *done)
{
    ssize_t written = write((int)handle, bytes, size);
    *done = written > 0 ? (size_t)written : 0;
    return written < 0 && errno != EINTR ? errno : 0;
}

int txb_system_remove(const char *path)
{
    return get_error(unlink(path));
}

const char *txb_file_alias(txb_env *env, const char *path, const char *alias)
{
    const char *target = txb_path_resolve(env, path);
    bool is_made = target && txb_make_directories_above(env, alias, &(txb_paths){}) &&
                   (symlink(target, alias) == 0 || txb_file_fail(env, "write", alias, errno));
    return is_made ? alias : nullptr;
}

int txb_system_make_directory(const char *directory)
{
    return get_error(mkdir(directory, 0777));
}

int txb_system_remove_directory(const char *directory)
{
    return get_error(rmdir(directory));
}

static int open_directory(const char *directory)
{
    return open(directory, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void visit_and_close(DIR *listing, txb_visitor *visit, void *user)
{
    const struct dirent *entry = readdir(listing);
    while (entry && visit(user, entry->d_name))
        entry = readdir(listing);
    closedir(listing);
}

static bool remove_entry(void *directory, const char *name)
{
    (void)unlinkat(*(int *)directory, name, 0);
    return true;
}

void txb_system_empty_directory(const char *directory)
{
    int descriptor = open_directory(directory);
    DIR *listing = descriptor < 0 ? nullptr : fdopendir(descriptor);
    if (listing)
        visit_and_close(listing, remove_entry, &descriptor);
    else if (descriptor >= 0)
        close(descriptor);
}

int txb_system_list(const char *directory, txb_visitor *visit, void *user)
{
    DIR *listing = opendir(directory);
    if (!listing)
        return errno;
    visit_and_close(listing, visit, user);
    return 0;
}

bool txb_system_is_still_at(txb_handle handle, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat((int)handle, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

int txb_system_lock_staging(txb_staging_directory *staging, bool is_new)
{
    staging->handle = open_directory(staging->path);
    if (staging->handle < 0)
        return errno;
    int error = get_error(flock((int)staging->handle, LOCK_EX | LOCK_NB));
    /* Where a file system cannot lock a directory, the staging directory is only its maker's. */
    if (!error || (is_new && error != EWOULDBLOCK))
        error = txb_system_is_still_at(staging->handle, staging->path) ? 0 : ENOENT;
    if (error)
        close((int)staging->handle);
    return error;
}

void txb_system_unlock_staging(txb_staging_directory staging)
{
    close((int)staging.handle);
}

int txb_system_create_staged(txb_staging_directory staging, const char *name, unsigned permissions,
                             txb_handle *handle)
{
    *handle = openat((int)staging.handle, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (*handle >= 0 && permissions)
        (void)fchmod((int)*handle, (mode_t)permissions);
    return get_error(*handle);
}

int txb_system_move_staged(txb_staging_directory staging, const char *name, const char *path)
{
    return get_error(renameat((int)staging.handle, name, AT_FDCWD, path));
}

int txb_system_open_lock_file(const char *path, txb_handle *handle)
{
    return get_error(*handle = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
}

int txb_system_acquire_lock(txb_handle handle)
{
    return get_error(flock((int)handle, LOCK_EX));
}

int txb_system_truncate(txb_handle handle)
{
    return get_error(ftruncate((int)handle, 0));
}
