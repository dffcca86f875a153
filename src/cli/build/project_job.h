/* Brings one job of a project up to date. */
#ifndef TXB_CLI_BUILD_PROJECT_JOB_H
#define TXB_CLI_BUILD_PROJECT_JOB_H

#include "cli/build/job_record.h"
#include "cli/build/project_file.h"

/* A file that people wrote, and that no job may replace. */
typedef struct source_file {
    txb_hash128 identity;
    const char *owner; /* the job that reads it; NULL for the project file */
} source_file;

typedef TXB_ARRAY(source_file) source_files;

/* Finds the project file, which is at `path`, and what its jobs read. */
bool list_source_files(txb_env *env, const char *path, const project_jobs *jobs,
                       source_files *sources);

/* Whether the job's options, inputs and outputs are all as its open manifest has them. */
bool project_job_is_up_to_date(txb_env *env, const project_job *job, job_record *record,
                               bool *is_up_to_date);

/* Runs the job and records it. Outputs that it no longer makes stay in the manifest, as stale. */
bool project_job_build(txb_env *env, const project_job *job, const source_files *sources,
                       job_record *record);

/* Runs the job for its diagnostics. It writes nothing but a table's preview. */
bool project_job_check(txb_env *env, const project_job *job, const source_files *sources);

#endif
