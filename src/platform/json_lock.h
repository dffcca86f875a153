/* cJSON's parser writes a global variable, so threads parse under one process-wide mutex. */
#ifndef TXB_PLATFORM_JSON_LOCK_H
#define TXB_PLATFORM_JSON_LOCK_H

#include "base/json_parse.h"

/* As txb_json_parse(), from any thread. */
cJSON *txb_json_parse_locked(txb_slice json, txb_json_error *error);

#endif
