/* The path operations that ask the file system. Results are in scratch memory. */
#ifndef TXB_CLI_SYSTEM_PATH_H
#define TXB_CLI_SYSTEM_PATH_H

#include "base/hash.h"
#include "platform/file_path.h"

/* The absolute path that a write would reach, with links followed and '/' for a separator. It need
 * not exist. */
const char *txb_path_resolve(txb_env *env, const char *path);

/* The same for two names in a resolved directory if the system takes them as one, as Windows does
 * those that differ in letter case. */
txb_hash128 txb_path_get_key(const char *path);

/* Makes a directory the current one, for the whole process. */
bool txb_directory_set_current(txb_env *env, const char *directory);

#endif
