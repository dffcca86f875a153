/* Keeps a job's new outputs consistent with those that earlier runs left beside them.
 *
 * A single job that writes several files also writes a hidden manifest of them. The next run to the
 * same output deletes the files that its own images supersede, unless they have been edited. */
#ifndef TXB_CLI_BUILD_OUTPUT_HISTORY_H
#define TXB_CLI_BUILD_OUTPUT_HISTORY_H

#include "cli/outputs.h"
#include "job/config.h"

/* Prepares and commits the batch. None of `inputs` is deleted. A project's job has a manifest of
 * its own, so for it this only cleans up after single jobs. */
bool commit_with_history(txb_env *env, output_batch *batch, const txb_job_config *config,
                         const identity_list *inputs, bool is_project);

#endif
