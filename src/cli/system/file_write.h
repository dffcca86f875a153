/* Writing and removing files. */
#ifndef TXB_CLI_SYSTEM_FILE_WRITE_H
#define TXB_CLI_SYSTEM_FILE_WRITE_H

#include "base/array.h"
#include "base/chunks.h"
#include "platform/file.h"

typedef TXB_ARRAY(const char *) txb_paths;

/* Writes in place, as a pipe or device needs. A NULL path is standard output. */
bool txb_file_write_through(txb_env *env, const char *path, txb_chunk_source source);

/* Makes `alias`, and any directories that it needs, as a symbolic link to `path`, and returns it.
 * On Windows, where that takes a privilege, it returns `path` itself. */
const char *txb_file_alias(txb_env *env, const char *path, const char *alias);

/* A file that is gone already is no failure. */
bool txb_file_remove(txb_env *env, const char *path);

/* Removes a directory only if it is empty. */
void txb_directory_prune(const char *directory);

/* Removes a directory and the files directly in it. */
void txb_directory_remove(const char *directory);

/* Appends the names in a directory, in no order. */
bool txb_directory_list(txb_env *env, const char *directory, txb_paths *names);

/* A hidden directory where numbered files wait to be moved into place. It is locked while it is
 * open, which tells one in use from one that a killed process left. */
typedef struct txb_staging_directory {
    const char *path;
    txb_handle handle;
} txb_staging_directory;

/* Opens an empty staging directory whose path starts with `stem`, and takes over one that was
 * abandoned. Any directories that it has to make above the staging directory are appended to
 * `created`, outermost first. */
bool txb_staging_open(txb_env *env, const char *stem, txb_paths *created,
                      txb_staging_directory *staging);

/* Any thread may call this. `path` is for messages, and 0 permissions are the default ones.
 * Windows cannot replace a read-only file, so there such permissions are refused. */
bool txb_staging_write(txb_env *env, txb_staging_directory staging, size_t number, const char *path,
                       unsigned permissions, txb_chunk_source source);

/* The path of a staged file, in scratch memory. */
const char *txb_staging_get_path(txb_env *env, txb_staging_directory staging, size_t number);

/* Replaces `path` with a staged file in one step. */
bool txb_staging_move(txb_env *env, txb_staging_directory staging, size_t number, const char *path);

/* Removes the staging directory, with whatever is still in it. */
void txb_staging_close(txb_staging_directory staging);

/* Removes the staging directories of a stem that no process has open. */
bool txb_staging_remove_abandoned(txb_env *env, const char *stem);

/* A file that one process holds at a time, and that only grows until it is cleared. */
typedef struct txb_lock_file {
    const char *path;
    txb_handle handle;
} txb_lock_file;

/* Waits until no other process holds it. Makes the file and its directories if need be. */
bool txb_lock_file_open(txb_env *env, const char *path, txb_lock_file *lock_file);
bool txb_lock_file_append(txb_env *env, txb_lock_file lock_file, const void *bytes, size_t size);
bool txb_lock_file_clear(txb_env *env, txb_lock_file lock_file);
void txb_lock_file_close(txb_lock_file lock_file);

#endif
