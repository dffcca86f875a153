#include "cli/build/project_cleanup.h"

#include <stdlib.h>
#include <string.h>

#include "cli/build/job_record.h"
#include "job/option.h"
#include "platform/file_path.h"

/* A file that a job uses. It goes by identity, because a path has many spellings, and on some
 * systems a key that changes its letter case keeps its file. */
typedef struct file_owner {
    txb_hash128 identity;
    const project_job *writer; /* NULL unless the job, as it is now, wrote the file */
    const char *path;          /* these two are set only with a writer */
    txb_hash128 hash;
} file_owner;

typedef TXB_ARRAY(file_owner) file_owners;

bool find_orphan_manifests(txb_env *env, const char *directory, const project_jobs *jobs,
                           txb_paths *orphans)
{
    txb_paths found = {};
    txb_hash128 *current_keys = txb_scratch_allocate(env, jobs->count, sizeof *current_keys);
    if (!current_keys || !job_record_list(env, directory, &found))
        return false;
    for (size_t i = 0; i < jobs->count; i++) {
        const char *path = job_record_get_path(env, directory, jobs->items[i].name);
        if (!path)
            return false;
        current_keys[i] = txb_hash_text(path);
    }
    qsort(current_keys, jobs->count, sizeof *current_keys, txb_hash128_compare);
    for (size_t i = 0; i < found.count; i++) {
        txb_hash128 key = txb_hash_text(found.items[i]);
        if (!bsearch(&key, current_keys, jobs->count, sizeof key, txb_hash128_compare) &&
            !TXB_PUSH(env, orphans, found.items[i]))
            return false;
    }
    return true;
}

static bool add_owner(txb_env *env, file_owners *list, const char *path, file_owner added)
{
    txb_file_status status = txb_file_get_status(path);
    added.identity = status.identity;
    return status.kind != TXB_FILE_REGULAR ||
           ((!added.writer || (added.path = txb_copy_text(env, path)) != nullptr) &&
            TXB_PUSH(env, list, added));
}

static bool list_job_files(txb_env *env, const char *directory, const project_job *job,
                           file_owners *list)
{
    const char *path = job_record_get_path(env, directory, job->name);
    if (!path)
        return false;
    build_manifest manifest;
    bool is_listed = manifest_load(env, path, &manifest);
    const project_job *writer =
        txb_hash128_equals(manifest.fingerprint, job->fingerprint) ? job : nullptr;
    for (size_t i = 0; i < manifest.entries.count && is_listed; i++) {
        const manifest_entry *entry = &manifest.entries.items[i];
        if (entry->role == ROLE_OUTPUT)
            is_listed = add_owner(env, list, entry->path,
                                  (file_owner){.writer = writer, .hash = entry->hash});
    }
    manifest_close(env, &manifest);
    for (size_t i = 0; i < job->inputs.count && is_listed; i++)
        is_listed = add_owner(env, list, job->inputs.items[i], (file_owner){});
    return is_listed;
}

/* Equal contents are no clash: a tool may have made such files into hard links. */
static bool check_one_writer(txb_env *env, const file_owners *list)
{
    const file_owner *last = nullptr;
    for (size_t i = 0; i < list->count; i++) {
        const file_owner *next = &list->items[i];
        if (!next->writer)
            continue;
        if (last && txb_hash128_equals(last->identity, next->identity) &&
            !txb_hash128_equals(last->hash, next->hash))
            return TXB_USAGE_ERROR(env, "the jobs '%.80s' and '%.80s' both write %s",
                                   last->writer->name, next->writer->name, next->path);
        last = next;
    }
    return true;
}

typedef struct cleanup {
    file_owners owners;
    size_t removed_count;
} cleanup;

static bool remove_output(txb_env *env, cleanup *state, manifest_entry *entry)
{
    txb_file_status status = txb_file_get_status(entry->path);
    if (bsearch(&status.identity, state->owners.items, state->owners.count, sizeof(file_owner),
                txb_hash128_compare) ||
        !manifest_entry_is_removable(env, entry))
        return true;
    const char *directory = txb_path_get_directory(env, entry->path);
    if (!directory || !txb_file_remove(env, entry->path))
        return false;
    txb_directory_prune(directory);
    state->removed_count++;
    return true;
}

static bool clean_entries(txb_env *env, cleanup *state, bool is_orphan, job_record *record)
{
    size_t kept = 0;
    for (size_t i = 0; i < record->manifest.entries.count; i++) {
        manifest_entry *entry = &record->manifest.entries.items[i];
        if (entry->role == ROLE_INPUT || (entry->role == ROLE_OUTPUT && !is_orphan))
            record->manifest.entries.items[kept++] = *entry;
        else if (!remove_output(env, state, entry))
            return false;
    }
    record->manifest.entries.count = kept;
    return is_orphan ? job_record_delete(env, record) : job_record_save(env, record);
}

static bool clean_manifests(txb_env *env, cleanup *state, const txb_paths *paths, bool is_orphan)
{
    bool is_clean = true;
    for (size_t i = 0; i < paths->count && is_clean; i++) {
        job_record record;
        is_clean = job_record_open(env, paths->items[i], &record) &&
                   clean_entries(env, state, is_orphan, &record);
        job_record_close(env, &record);
    }
    return is_clean;
}

bool remove_stale_outputs(txb_env *env, const char *directory, const project_jobs *jobs,
                          const txb_paths *stale_manifests, const txb_paths *orphans,
                          size_t *removed_count)
{
    file_owners list = {};
    if (!TXB_RESERVE(env, &list, 1))
        return false;
    for (size_t i = 0; i < jobs->count; i++) {
        if (!list_job_files(env, directory, &jobs->items[i], &list))
            return false;
    }
    qsort(list.items, list.count, sizeof *list.items, txb_hash128_compare);
    cleanup state = {list, 0};
    bool is_clean = check_one_writer(env, &list) &&
                    clean_manifests(env, &state, stale_manifests, false) &&
                    clean_manifests(env, &state, orphans, true);
    *removed_count = state.removed_count;
    return is_clean;
}
