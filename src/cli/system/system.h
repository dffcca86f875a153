/* The part of platform/system.h that only the command needs, with the same conventions. */
#ifndef TXB_CLI_SYSTEM_SYSTEM_H
#define TXB_CLI_SYSTEM_SYSTEM_H

#include "cli/system/file_write.h"
#include "platform/system.h"

/* Writing. */

txb_handle txb_system_standard_output(void);
int txb_system_open_stream(const char *path, txb_handle *handle);
int txb_system_write(txb_handle handle, const void *bytes, size_t size, size_t *done);
int txb_system_remove(const char *path);

/* Directories. Removing and emptying do not follow a link, which could lead to others' files. */

int txb_system_make_directory(const char *directory);
int txb_system_remove_directory(const char *directory);
void txb_system_empty_directory(const char *directory);

/* Calls `visit` with each name, "." and ".." too, until it returns false. */
typedef bool txb_visitor(void *user, const char *name);
int txb_system_list(const char *directory, txb_visitor *visit, void *user);

/* Staging directories. */

/* Sets the handle, or fails at once if another process holds the staging directory. */
int txb_system_lock_staging(txb_staging_directory *staging, bool is_new);

/* For a staging directory that has been removed, as far as its lock allows. */
void txb_system_unlock_staging(txb_staging_directory staging);

int txb_system_create_staged(txb_staging_directory staging, const char *name, unsigned permissions,
                             txb_handle *handle);
int txb_system_move_staged(txb_staging_directory staging, const char *name, const char *path);

/* Lock files. */

/* Makes the file if need be. Writes go to its end. */
int txb_system_open_lock_file(const char *path, txb_handle *handle);

/* Waits for the lock, which lasts until the handle is closed and does not hinder readers. */
int txb_system_acquire_lock(txb_handle handle);
int txb_system_truncate(txb_handle handle);

/* A lock is on what was opened, which its last holder may have removed since. */
bool txb_system_is_still_at(txb_handle handle, const char *path);

/* What file_write.c offers to each system's files. */

/* Appends the directories that it makes to `created`, outermost first. */
bool txb_make_directories_above(txb_env *env, const char *path, txb_paths *created);

#endif
