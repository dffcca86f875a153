/* Reading files. Paths are UTF-8, and every failure names the path and the cause. */
#ifndef TXB_PLATFORM_FILE_H
#define TXB_PLATFORM_FILE_H

#include "base/env.h"
#include "base/hash.h"

/* Something that the system has open. */
typedef intptr_t txb_handle;

/* A file's bytes. All zero is closed. */
typedef struct txb_file {
    const uint8_t *bytes;
    size_t size;
    void *mapping; /* either this or `copy` owns the bytes */
    void *copy;
    bool has_handle; /* the next two fields are set; see txb_file_open_long_lived() */
    txb_handle handle;
    txb_hash128 size_and_mtime;
} txb_file;

/* Refuses a file of more than `limit` bytes. A NULL path is standard input. */
bool txb_file_open(txb_env *env, const char *path, size_t limit, txb_file *file);

/* The same, but `file` is empty if `path` does not exist. */
bool txb_file_open_if_present(txb_env *env, const char *path, size_t limit, txb_file *file);

/* The same for a file that may be replaced or removed before it is closed. */
bool txb_file_open_replaceable(txb_env *env, const char *path, size_t limit, txb_file *file);

/* The same for a file that may be rewritten in place before it is closed. A file of up to 2 MiB is
 * copied. A larger one is mapped, and must not be read once txb_file_is_modified() is true. */
bool txb_file_open_long_lived(txb_env *env, const char *path, size_t limit, txb_file *file);
bool txb_file_is_modified(const txb_file *file);

void txb_file_close(txb_env *env, txb_file *file);

/* Hashes a file's bytes. */
bool txb_file_hash(txb_env *env, const char *path, txb_hash128 *hash);

typedef enum txb_file_kind {
    TXB_FILE_ABSENT,
    TXB_FILE_REGULAR,
    TXB_FILE_DIRECTORY,
    TXB_FILE_STREAM /* a pipe or device */
} txb_file_kind;

/* What a path leads to, with links followed. */
typedef struct txb_file_status {
    txb_file_kind kind;
    int error; /* for txb_file_fail(), if nothing could be there */
    bool is_link;
    unsigned permissions;
    uint64_t size;
    txb_hash128 identity; /* the same by whichever path the file is reached */
    uint64_t version;     /* any write changes it; 0 if the last was too recent to promise that */
} txb_file_status;

txb_file_status txb_file_get_status(const char *path);

/* Asks after many files. It may keep the last one's directory open, which spares the system that
 * part of the next path. All zero is ready. */
typedef struct txb_stat_cache {
    const char *path; /* starts with the open directory, and is borrowed */
    size_t directory_length;
    txb_handle directory;
} txb_stat_cache;

/* The `version` that txb_file_get_status() would give. */
uint64_t txb_stat_cache_get_signature(txb_stat_cache *probe, const char *path);
void txb_stat_cache_deinit(txb_stat_cache *probe);

/* Records "cannot ACTION PATH" with the text of an errno or of a status's error, and returns
 * false. */
bool txb_file_fail(txb_env *env, const char *action, const char *path, int error);

#endif
