/* The command as a host of <texbake/job.h>: inputs are files, and outputs are written as a batch.
 */
#ifndef TXB_CLI_HOST_H
#define TXB_CLI_HOST_H

#include "cli/outputs.h"
#include "job/config.h"

bool run_job(txb_env *env, const txb_job_config *config, const build_hooks *hooks);

#endif
