/* Paths as strings. Results are in scratch memory.
 * On Windows either slash is a separator, and a path may start with a drive or a share. */
#ifndef TXB_PLATFORM_FILE_PATH_H
#define TXB_PLATFORM_FILE_PATH_H

#include "base/env.h"

/* The length of a leading "C:", which is 0 on a system without drives. */
size_t txb_path_get_drive_length(const char *path);

/* What follows the drive and the last separator. */
const char *txb_path_get_name(const char *path);

/* The name's last dot and what follows it, or else the end of the path. */
const char *txb_path_get_extension(const char *path);

/* All before the name, so it is empty or ends in a separator or a drive. */
char *txb_path_get_directory(txb_env *env, const char *path);

/* `path` as seen from outside `directory`, which may be empty. An absolute path stays as it is. */
const char *txb_path_join(txb_env *env, const char *directory, const char *path);

/* A copy whose separators are all '/'. */
char *txb_path_with_slashes(txb_env *env, const char *path);

#endif
