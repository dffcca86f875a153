#ifndef TXB_JOB_INFO_JSON_H
#define TXB_JOB_INFO_JSON_H

#include <texbake/font.h>

#include "base/json_write.h"

/* Appends one font to `fonts`, as docs/info.schema.json describes it. Nothing of `info` is
 * borrowed.
 */
void txb_append_font_json(txb_json *json, cJSON *fonts, const texbake_font_info *info);

#endif
