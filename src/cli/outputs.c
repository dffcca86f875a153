#include "cli/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/json_overwrite.h"
#include "cli/system/path.h"
#include "cli/system/process.h"
#include "job/option.h"
#include "platform/thread.h"

/* A directory that files go to, as their paths spell it. */
typedef struct destination {
    const char *directory;
    const char *resolved;
    txb_staging_directory staging; /* its path is NULL until a file needs it */
} destination;

typedef enum write_method {
    WRITE_NONE, /* the file is right as it is */
    WRITE_RENAME,
    WRITE_STREAM
} write_method;

typedef struct batch_entry {
    output_record record;
    const char *target; /* the path, with a link followed */
    write_method method;
    bool is_manifest;
    txb_staging_directory staging; /* where the file is named by the entry's index */
    txb_slice contents; /* for a stream, which cannot take them back and so has to wait */
} batch_entry;

/* Identifies where an output lands, however its path is spelled. */
typedef struct target_key {
    txb_hash128 key;
    const char *path;
} target_key;

struct output_batch {
    const build_hooks *hooks;
    const identity_list *inputs;
    uint64_t tag; /* names the staging directories, so that the job's next run finds any left */

    txb_mutex mutex; /* guards the rest */
    txb_env env;
    TXB_ARRAY(batch_entry) entries;
    TXB_ARRAY(target_key) targets;
    TXB_ARRAY(destination) destinations;
    txb_paths created_directories, removed_files;
    txb_lock_file lock; /* its path is NULL unless it is held */
};

output_batch *outputs_begin(txb_env *env, const char *name, const identity_list *inputs,
                            const build_hooks *hooks)
{
    output_batch *batch = txb_scratch_allocate_zeroed(env, 1, sizeof *batch);
    if (!batch)
        return nullptr;
    batch->hooks = hooks;
    batch->inputs = inputs;
    batch->tag = txb_hash_text(name).low;
    return txb_mutex_init(&batch->mutex) || TXB_FAIL_MEMORY(env) ? batch : nullptr;
}

static bool check_replaceable(txb_env *env, const output_batch *batch, output_file file,
                              const txb_file_status *old)
{
    if (old->error || old->kind == TXB_FILE_DIRECTORY || !*txb_path_get_name(file.path))
        return txb_file_fail(env, "write", file.path, old->error ? old->error : EISDIR);
    if (old->kind != TXB_FILE_REGULAR)
        return true;
    for (size_t i = 0; batch->inputs && i < batch->inputs->count; i++) {
        if (txb_hash128_equals(batch->inputs->items[i], old->identity))
            return TXB_USAGE_ERROR(env, "%s is an input of this job, and would be overwritten",
                                   file.path);
    }
    const build_hooks *hooks = batch->hooks;
    return (!hooks->on_before_replace ||
            hooks->on_before_replace(env, hooks->user, file.path, old->identity)) &&
           check_json_overwrite(env, file.path, file.contents);
}

static write_method select_write_method(txb_env *env, const output_batch *batch,
                                        output_record record, const txb_file_status *old)
{
    if (old->kind == TXB_FILE_STREAM)
        return WRITE_STREAM;
    txb_hash128 old_hash;
    bool is_unchanged = batch->hooks->is_project && old->kind == TXB_FILE_REGULAR &&
                        txb_file_hash(env, record.path, &old_hash) &&
                        txb_hash128_equals(old_hash, record.hash);
    return is_unchanged ? WRITE_NONE : WRITE_RENAME;
}

/* A job has few directories, one for each locale at most, and tends to stay in the newest. */
static destination *find_destination(output_batch *batch, const char *path)
{
    size_t length = (size_t)(txb_path_get_name(path) - path);
    for (size_t i = batch->destinations.count; i--;) {
        destination *existing = &batch->destinations.items[i];
        if (strncmp(existing->directory, path, length) == 0 && !existing->directory[length])
            return existing;
    }
    destination added = {.directory = txb_path_get_directory(&batch->env, path)};
    if (!added.directory || !(added.resolved = txb_path_resolve(&batch->env, added.directory)) ||
        !TXB_PUSH(&batch->env, &batch->destinations, added))
        return nullptr;
    return &batch->destinations.items[batch->destinations.count - 1];
}

static bool open_staging_directory(output_batch *batch, destination *to)
{
    txb_env *env = &batch->env;
    const build_hooks *hooks = batch->hooks;
    const char *stem = txb_format(env, "%s.texbake-%016" PRIx64, to->directory, batch->tag);
    txb_staging_directory staging;
    if (!stem || (hooks->on_before_stage && !hooks->on_before_stage(env, hooks->user, stem)) ||
        !txb_staging_open(env, stem, &batch->created_directories, &staging))
        return false;
    to->staging = staging;
    return true;
}

static bool add_target_key(output_batch *batch, const destination *to, const batch_entry *entry)
{
    txb_env *env = &batch->env;
    txb_mark mark = env->scratch.top;
    const char *resolved = txb_path_join(env, to->resolved, txb_path_get_name(entry->target));
    if (!resolved)
        return false;
    target_key target = {txb_path_get_key(resolved), entry->record.path};
    txb_arena_rewind(&env->scratch, mark);
    return TXB_PUSH(env, &batch->targets, target);
}

static bool copy_contents(txb_env *env, batch_entry *entry)
{
    txb_string copy = {};
    bool is_copied = txb_append(env, &copy, entry->contents.text, entry->contents.length);
    entry->contents.text = copy.items;
    return is_copied;
}

/* The part of adding that needs the mutex. It records a failure in the batch's env. */
static bool append_entry(output_batch *batch, batch_entry *entry, bool is_link)
{
    txb_env *env = &batch->env;
    const char *path = entry->record.path = txb_copy_text(env, entry->record.path);
    entry->target = path && is_link ? txb_path_resolve(env, path) : path;
    destination *to = entry->target ? find_destination(batch, entry->target) : nullptr;
    if (!to || (entry->method == WRITE_STREAM && !copy_contents(env, entry)) ||
        (entry->method == WRITE_RENAME && !to->staging.path && !open_staging_directory(batch, to)))
        return false;
    entry->staging = to->staging;
    bool can_share = entry->method == WRITE_STREAM && !txb_is_standard_stream(path); /* /dev/null */
    return (can_share || add_target_key(batch, to, entry)) &&
           TXB_PUSH(env, &batch->entries, *entry);
}

static bool write_stream(txb_env *env, const char *path, txb_chunk_source source)
{
    return txb_file_write_through(env, txb_is_standard_stream(path) ? nullptr : path, source);
}

bool outputs_add(txb_env *env, output_batch *batch, output_file file)
{
    txb_file_status old = {.kind = TXB_FILE_STREAM};
    if (!txb_is_standard_stream(file.path))
        old = txb_file_get_status(file.path);
    if (!check_replaceable(env, batch, file, &old))
        return false;
    if (batch->hooks->discards_outputs)
        return true;

    batch_entry entry = {.record = {.path = file.path, .role = file.role},
                         .contents = file.contents};
    txb_chunk_source source = file.chunks ? *file.chunks : txb_get_slice_source(&file.contents);
    if (!file.chunks)
        entry.record.hash = txb_hash(file.contents.text, file.contents.length);
    else if (old.kind == TXB_FILE_STREAM) /* it is too large to hold back */
        return write_stream(env, file.path, source);
    else if (!txb_hash_chunks(env, source, &entry.record.hash))
        return false;
    entry.method = select_write_method(env, batch, entry.record, &old);
    txb_mutex_lock(&batch->mutex);
    size_t index = batch->entries.count;
    bool is_appended = append_entry(batch, &entry, old.is_link && old.kind == TXB_FILE_REGULAR) ||
                       txb_copy_failure(env, &batch->env);
    txb_mutex_unlock(&batch->mutex);
    return is_appended &&
           (entry.method != WRITE_RENAME ||
            txb_staging_write(env, entry.staging, index, file.path, old.permissions, source));
}

static bool check_distinct(txb_env *env, output_batch *batch)
{
    target_key *targets = batch->targets.items;
    if (targets)
        qsort(targets, batch->targets.count, sizeof *targets, txb_hash128_compare);
    for (size_t i = 1; targets && i < batch->targets.count; i++) {
        if (txb_hash128_equals(targets[i - 1].key, targets[i].key))
            return TXB_USAGE_ERROR(env, "two outputs would both be written to %s", targets[i].path);
    }
    return true;
}

bool outputs_prepare(txb_env *env, output_batch *batch, output_records *records)
{
    if (!check_distinct(env, batch) || !TXB_RESERVE(env, records, batch->entries.count))
        return false;
    for (size_t i = 0; i < batch->entries.count; i++) {
        const batch_entry *entry = &batch->entries.items[i];
        if (entry->method != WRITE_STREAM)
            records->items[records->count++] = entry->record;
        else if (!write_stream(env, entry->target, txb_get_slice_source(&entry->contents)))
            return false;
    }
    const build_hooks *hooks = batch->hooks;
    return !hooks->on_before_commit || hooks->on_before_commit(env, hooks->user, records);
}

bool outputs_lock(txb_env *env, output_batch *batch, const char *directory)
{
    const char *path = txb_path_join(env, directory, ".texbake-lock.tmp");
    txb_lock_file lock;
    if (!path || !txb_lock_file_open(env, path, &lock))
        return false;
    batch->lock = lock;
    return true;
}

static void unlock(output_batch *batch)
{
    if (!batch->lock.path)
        return;
    (void)txb_file_remove(&batch->env, batch->lock.path);
    txb_lock_file_close(batch->lock);
    batch->lock.path = nullptr;
}

/* Searches from the end, where the descriptors are. */
static batch_entry *find_entry(const output_batch *batch, const char *path)
{
    for (size_t i = batch->entries.count; i--;) {
        if (strcmp(batch->entries.items[i].record.path, path) == 0)
            return &batch->entries.items[i];
    }
    return nullptr;
}

bool outputs_read(txb_env *env, const output_batch *batch, const char *path, txb_file *file)
{
    const batch_entry *entry = find_entry(batch, path);
    if (entry && entry->method == WRITE_RENAME)
        path = txb_staging_get_path(env, entry->staging, (size_t)(entry - batch->entries.items));
    return path && txb_file_open(env, path, SIZE_MAX, file);
}

bool outputs_replace(txb_env *env, output_batch *batch, output_file file, bool is_manifest)
{
    batch_entry *replaced = find_entry(batch, file.path);
    if (replaced)
        replaced->method = WRITE_NONE;
    if (!outputs_add(env, batch, file))
        return false;
    batch->entries.items[batch->entries.count - 1].is_manifest = is_manifest;
    return true;
}

bool outputs_remove(txb_env *env, output_batch *batch, const char *path)
{
    return TXB_PUSH(env, &batch->removed_files, path);
}

/* A kill may come between any two renames. Without the old descriptors, none then describes the
 * images of another run. */
static bool remove_old_files(txb_env *env, const output_batch *batch)
{
    for (size_t i = batch->entries.count; i--;) {
        const batch_entry *entry = &batch->entries.items[i];
        if (entry->method == WRITE_RENAME && entry->record.role == TEXBAKE_OUTPUT_DESCRIPTOR &&
            !txb_file_remove(env, entry->target))
            return false;
    }
    for (size_t i = 0; i < batch->removed_files.count; i++) {
        if (!txb_file_remove(env, batch->removed_files.items[i]))
            return false;
    }
    return true;
}

static bool rename_files(txb_env *env, const output_batch *batch, bool is_manifest)
{
    for (size_t i = 0; i < batch->entries.count; i++) {
        const batch_entry *entry = &batch->entries.items[i];
        if (entry->method == WRITE_RENAME && entry->is_manifest == is_manifest &&
            !txb_staging_move(env, entry->staging, i, entry->target))
            return false;
    }
    return true;
}

bool outputs_commit(txb_env *env, output_batch *batch)
{
    txb_process_hold_interrupts(true);
    bool is_committed = (!batch->lock.path || remove_old_files(env, batch)) &&
                        rename_files(env, batch, true) && rename_files(env, batch, false);
    unlock(batch);
    txb_process_hold_interrupts(false);
    return is_committed;
}

void outputs_end(output_batch *batch)
{
    if (!batch)
        return;
    unlock(batch);
    for (size_t i = 0; i < batch->destinations.count; i++) {
        if (batch->destinations.items[i].staging.path)
            txb_staging_close(batch->destinations.items[i].staging);
    }
    for (size_t i = batch->created_directories.count; i--;)
        txb_directory_prune(batch->created_directories.items[i]);
    txb_mutex_deinit(&batch->mutex);
    txb_env_deinit(&batch->env);
}

bool outputs_write(txb_env *env, const output_file *files, size_t count,
                   const identity_list *inputs, const build_hooks *hooks)
{
    output_batch *batch = outputs_begin(env, files[count - 1].path, inputs, hooks);
    bool is_written = batch != nullptr;
    for (size_t i = 0; i < count && is_written; i++)
        is_written = outputs_add(env, batch, files[i]);
    is_written = is_written && outputs_prepare(env, batch, &(output_records){}) &&
                 outputs_commit(env, batch);
    outputs_end(batch);
    return is_written;
}
