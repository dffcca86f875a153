/* The text form of a layer, "KIND key=value ...", and of a paint, which is CSS. What the results
 * point to is in scratch memory. Every failure is TEXBAKE_ERROR_ARGUMENT or TEXBAKE_ERROR_LIMIT. */
#ifndef TXB_STYLE_LAYER_PARSER_H
#define TXB_STYLE_LAYER_PARSER_H

#include <texbake/layer.h>

#include "base/env.h"
#include "base/slice.h"

/* A failure's message quotes `text`. */
bool txb_parse_layer(txb_env *env, txb_slice text, texbake_style_layer *layer);

bool txb_parse_paint(txb_env *env, txb_slice text, texbake_paint *paint);

/* Records that `expected` should stand in place of `found`, and is false. */
#define TXB_FAIL_SYNTAX(env, expected, found)                                  \
    TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "expected %s, not '%.*s'", expected, \
             TXB_SLICE_ARGS(found))

#endif
