/* Tells Make or Ninja which files a run files, in a rule whose target is a stamp file. */
#ifndef TXB_CLI_BUILD_DEPFILE_H
#define TXB_CLI_BUILD_DEPFILE_H

#include "cli/host.h"

/* Outputs are prerequisites of the stamp too, so that one deleted or edited is made again. */
typedef struct dependencies {
    txb_string_list inputs, outputs;
    const char *directory; /* the current one when the first output was added */
} dependencies;

/* Keeps a copy of the path, made absolute. A build file that names the output then has another
 * name for it, and so the tool sees no cycle. */
bool dependencies_add_output(txb_env *env, dependencies *files, const char *path);

/* Writes the command's depfile, and then its stamp. */
bool depfile_write(txb_env *env, const txb_job_config *command, const dependencies *files);

/* Runs a job that is not a project, and writes its depfile. */
bool run_with_depfile(txb_env *env, const txb_job_config *command);

#endif
