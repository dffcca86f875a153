#include "cli/build/job_record.h"

#include <inttypes.h>
#include <string.h>

#include "cli/outputs.h"

#define LOCK_SUFFIX ".lock"

const char *job_record_get_path(txb_env *env, const char *directory, const char *job_name)
{
    return txb_format(env, "%s/%016" PRIx64, directory, txb_hash_text(job_name).low);
}

/* Lists the locks, since a job that was killed may have no manifest yet. */
bool job_record_list(txb_env *env, const char *directory, txb_paths *paths)
{
    txb_paths names = {};
    if (!txb_directory_list(env, directory, &names))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        int length = (int)strcspn(names.items[i], ".");
        if (strcmp(names.items[i] + length, LOCK_SUFFIX) != 0)
            continue;
        const char *path = txb_format(env, "%s/%.*s", directory, length, names.items[i]);
        if (!path || !TXB_PUSH(env, paths, path))
            return false;
    }
    return true;
}

/* The lock file holds stems, each with its zero byte. */
static bool remove_abandoned_staging(txb_env *env, txb_lock_file lock)
{
    if (!txb_file_get_status(lock.path).size)
        return true;
    txb_file file;
    bool is_removed = txb_file_open(env, lock.path, SIZE_MAX, &file);
    for (size_t offset = 0;
         is_removed && offset < file.size && memchr(file.bytes + offset, 0, file.size - offset);) {
        const char *stem = (const char *)file.bytes + offset;
        is_removed = txb_staging_remove_abandoned(env, stem);
        offset += strlen(stem) + 1;
    }
    txb_file_close(env, &file);
    return is_removed && txb_lock_file_clear(env, lock);
}

bool job_record_open(txb_env *env, const char *path, job_record *record)
{
    *record = (job_record){.path = path};
    const char *lock_path = txb_format(env, "%s" LOCK_SUFFIX, path);
    record->is_locked = lock_path && txb_lock_file_open(env, lock_path, &record->lock);
    return record->is_locked && remove_abandoned_staging(env, record->lock) &&
           manifest_load(env, path, &record->manifest);
}

bool job_record_add_staging(txb_env *env, void *record, const char *stem)
{
    return txb_lock_file_append(env, ((const job_record *)record)->lock, stem, strlen(stem) + 1);
}

bool job_record_save(txb_env *env, job_record *record)
{
    output_file file = {.path = record->path};
    build_hooks hooks = {.user = record, .on_before_stage = job_record_add_staging};
    return manifest_serialize(env, &record->manifest, &file.contents) &&
           outputs_write(env, &file, 1, nullptr, &hooks);
}

bool job_record_delete(txb_env *env, const job_record *record)
{
    return txb_file_remove(env, record->path) && txb_file_remove(env, record->lock.path);
}

void job_record_close(txb_env *env, job_record *record)
{
    manifest_close(env, &record->manifest);
    if (!record->is_locked)
        return;
    /* Every batch has ended. If this fails, the next run looks for staging directories in vain. */
    if (txb_file_get_status(record->lock.path).size)
        (void)txb_lock_file_clear(&(txb_env){}, record->lock);
    txb_lock_file_close(record->lock);
}
