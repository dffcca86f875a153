/* What takes all of a project's manifests together: a file may pass from one job to another. */
#ifndef TXB_CLI_BUILD_PROJECT_CLEANUP_H
#define TXB_CLI_BUILD_PROJECT_CLEANUP_H

#include "cli/build/project_file.h"
#include "cli/system/file_write.h"

/* Appends the manifests in `directory` whose jobs have left the project. */
bool find_orphan_manifests(txb_env *env, const char *directory, const project_jobs *jobs,
                           txb_paths *orphans);

/* Fails if two jobs have written one file. Otherwise removes the stale outputs of the
 * `stale_manifests` manifests and all outputs of the `orphans`, sparing any that was edited or that
 * a job now uses.
 */
bool remove_stale_outputs(txb_env *env, const char *directory, const project_jobs *jobs,
                          const txb_paths *stale_manifests, const txb_paths *orphans,
                          size_t *removed_count);

#endif
