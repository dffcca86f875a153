/* Reads the keys of a job, or of a project's defaults, as settings. */
#ifndef TXB_JOB_SETTINGS_JSON_H
#define TXB_JOB_SETTINGS_JSON_H

#include <cJSON.h>

#include "job/settings.h"

constexpr int TXB_MAX_JOB_JSON_BYTES = 16 << 20;

/* Returns a tree for cJSON_Delete(), or NULL. `name` is for messages. */
cJSON *txb_settings_parse_json(txb_env *env, txb_slice json, const char *name);

/* Checks that `value` is an object with no duplicate key. */
bool txb_check_json_object(txb_env *env, const cJSON *value, const char *key_path);

/* Accepts the options whose scope is TXB_SCOPE_PROJECT or `scope`. The settings are in scratch
 * memory, and do not point into the JSON. */
bool txb_settings_from_json(txb_env *env, const cJSON *object, const char *key_path,
                            txb_option_scope scope, txb_settings *settings);

/* The same for a project's defaults, whose values are checked even if every job overrides them. */
bool txb_defaults_from_json(txb_env *env, const cJSON *object, txb_settings *defaults);

#endif
