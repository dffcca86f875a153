/* -o ui.png also writes ui.json, and a sheet writes de.json. A project or a translation may well
 * have such a name. */
#ifndef TXB_CLI_JSON_OVERWRITE_H
#define TXB_CLI_JSON_OVERWRITE_H

#include "base/env.h"
#include "base/slice.h"

/* Fails if `contents` is such a file, and the regular file at `path` is JSON of another kind. */
bool check_json_overwrite(txb_env *env, const char *path, txb_slice contents);

#endif
