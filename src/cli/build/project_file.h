/* Reads a project file into validated jobs. */
#ifndef TXB_CLI_BUILD_PROJECT_FILE_H
#define TXB_CLI_BUILD_PROJECT_FILE_H

#include "base/hash.h"
#include "job/config.h"

#define PROJECT_FORMAT "texbake-project"
constexpr int PROJECT_VERSION = 1;

typedef struct project_job {
    const char *name;
    txb_job_config config;   /* its paths start from the project file's directory */
    txb_string_list inputs;  /* the files and directories that its options name */
    txb_hash128 fingerprint; /* of all else that its outputs depend on: options and versions */
} project_job;

typedef TXB_ARRAY(project_job) project_jobs;

/* `output_directory` is absolute, or empty for the file's own directory. */
bool read_project_file(txb_env *env, texbake_context *context, const char *path,
                       const char *output_directory, project_jobs *jobs);

#endif
