/* The manifest of a project's job, with a lock of its own, so that different jobs can run at once.
 */
#ifndef TXB_CLI_BUILD_JOB_RECORD_H
#define TXB_CLI_BUILD_JOB_RECORD_H

#include "cli/build/manifest.h"

typedef struct job_record {
    const char *path;
    build_manifest manifest;
    txb_lock_file lock; /* also lists the staging directories that may exist */
    bool is_locked;
} job_record;

/* The path in `directory` of a job's manifest. */
const char *job_record_get_path(txb_env *env, const char *directory, const char *job_name);

/* Appends the path of each manifest in `directory`. */
bool job_record_list(txb_env *env, const char *directory, txb_paths *paths);

/* Waits for any other run of the job, cleans up after one that was killed, and loads the manifest.
 * Call job_record_close() even after a failure. */
bool job_record_open(txb_env *env, const char *path, job_record *record);

/* Records a staging directory before it is created. `record` is a job_record. */
bool job_record_add_staging(txb_env *env, void *record, const char *stem);

bool job_record_save(txb_env *env, job_record *record);
bool job_record_delete(txb_env *env, const job_record *record);
void job_record_close(txb_env *env, job_record *record);

#endif
