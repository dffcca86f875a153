#ifndef TXB_CLI_BUILD_PROJECT_H
#define TXB_CLI_BUILD_PROJECT_H

#include "job/config.h"

/* Runs those jobs of the command's project file that are out of date. */
bool run_project(txb_env *env, const txb_job_config *command);

#endif
