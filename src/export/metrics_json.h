#ifndef TXB_EXPORT_METRICS_JSON_H
#define TXB_EXPORT_METRICS_JSON_H

#include <texbake/layout.h>

#include "base/json_write.h"

/* Passes the file to `write` in chunks, since it is about three times the size of the layout. */
bool txb_metrics_json_write(txb_env *env, const texbake_layout *layout, txb_chunk_writer *write,
                            void *user);

/* Adds `origin` and `box`, which say where the text is in its image. */
void txb_metrics_json_add_positions(txb_json *json, cJSON *object, const texbake_metrics *metrics);

/* Adds `writing_mode` unless it is horizontal. */
void txb_json_add_writing_mode(txb_json *json, cJSON *object, texbake_writing_mode mode);

#endif
