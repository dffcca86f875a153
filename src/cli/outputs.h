/* Writes a set of files: all of them, or none. */
#ifndef TXB_CLI_OUTPUTS_H
#define TXB_CLI_OUTPUTS_H

#include <texbake/job.h>

#include "base/slice.h"
#include "cli/system/file_write.h"

typedef struct output_file {
    const char *path; /* may be "-" */
    txb_slice contents;
    texbake_output_role role;
    const txb_chunk_source *chunks; /* replaces `contents` unless it is NULL */
} output_file;

/* An output that is a regular file. */
typedef struct output_record {
    const char *path;
    txb_hash128 hash; /* of its contents */
    texbake_output_role role;
} output_record;

typedef TXB_ARRAY(output_record) output_records;
typedef TXB_ARRAY(txb_hash128) identity_list;

/* How a build follows what a job reads and writes. Any member may be zero. Each function is called
 * before the step that it names, so what it records is complete even if the process is killed. */
typedef struct build_hooks {
    void *user;
    bool is_project;       /* a manifest tracks the outputs, and unchanged ones are not rewritten */
    bool discards_outputs; /* nothing is written at all */
    bool (*on_before_read)(txb_env *env, void *user, const char *path);
    /* Rejects a file that the job must not replace. Any thread may call it. */
    bool (*on_before_replace)(txb_env *env, void *user, const char *path, txb_hash128 identity);
    /* `stem` is for txb_staging_remove_abandoned(). Calls do not overlap. */
    bool (*on_before_stage)(txb_env *env, void *user, const char *stem);
    /* The paths are valid until the batch ends. */
    bool (*on_before_commit)(txb_env *env, void *user, const output_records *files);
} build_hooks;

/* Files that are on disk already, but in hidden directories until they are committed. */
typedef struct output_batch output_batch;

/* `name` tells this job's staging directories from others'. No output may replace one of `inputs`,
 * which may be NULL. The batch borrows `inputs` and `hooks`. Returns NULL on failure. */
output_batch *outputs_begin(txb_env *env, const char *name, const identity_list *inputs,
                            const build_hooks *hooks);

/* Any thread may add a file, with its own env. The file need not outlive the call. */
bool outputs_add(txb_env *env, output_batch *batch, output_file file);

/* Ends the adding of a job's files: rejects two of one path, writes those that are pipes or
 * devices, and lists the rest. */
bool outputs_prepare(txb_env *env, output_batch *batch, output_records *records);

/* Waits until no other run holds the lock of `directory`, and holds it until the commit ends. */
bool outputs_lock(txb_env *env, output_batch *batch, const char *directory);

/* After outputs_prepare(), these three change what the commit does. */

/* Gives the staged contents of an output that outputs_prepare() has listed. */
bool outputs_read(txb_env *env, const output_batch *batch, const char *path, txb_file *file);
/* Adds a file, in place of any that has its path. One that `is_manifest` is moved before all
 * others. */
bool outputs_replace(txb_env *env, output_batch *batch, output_file file, bool is_manifest);
/* Has the commit remove a file before it moves any. */
bool outputs_remove(txb_env *env, output_batch *batch, const char *path);

/* Moves the files into place, with each descriptor after all that were added before it. */
bool outputs_commit(txb_env *env, output_batch *batch);

/* Discards what is not committed, with the directories that were made for it. Accepts NULL. */
void outputs_end(output_batch *batch);

/* A whole batch of at least one file, with no lock, in one call. */
bool outputs_write(txb_env *env, const output_file *files, size_t count,
                   const identity_list *inputs, const build_hooks *hooks);

#endif
