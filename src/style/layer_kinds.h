/* What each kind of layer is called, and which keys it takes. How it is drawn is in render/layers.
 */
#ifndef TXB_STYLE_LAYER_KINDS_H
#define TXB_STYLE_LAYER_KINDS_H

#include <texbake/layer.h>
#include <texbake/quad.h>

#include "base/env.h"

/* In the order of TXB_LAYER_KEY_NAMES. */
typedef enum txb_layer_key {
    TXB_LAYER_KEY_PAINT,
    TXB_LAYER_KEY_WIDTH,
    TXB_LAYER_KEY_OFFSET,
    TXB_LAYER_KEY_BLUR,
    TXB_LAYER_KEY_SPREAD,
    TXB_LAYER_KEY_JOIN,
    TXB_LAYER_KEY_ANGLE,
    TXB_LAYER_KEY_SHADE,
    TXB_LAYER_KEY_OPACITY,
    TXB_LAYER_KEY_COUNT
} txb_layer_key;

#define TXB_LAYER_KEY_NAMES "paint|width|offset|blur|spread|join|angle|shade|opacity"

typedef struct txb_layer_kind_info {
    const char *name;
    texbake_layer role;
    unsigned keys; /* a bit for each txb_layer_key */
    texbake_color default_color;
} txb_layer_kind_info;

constexpr int TXB_LAYER_KIND_COUNT = TEXBAKE_LAYER_KIND_BEVEL + 1;

extern const txb_layer_kind_info txb_layer_kinds[TXB_LAYER_KIND_COUNT];

static inline bool txb_layer_has_key(texbake_layer_kind kind, txb_layer_key key)
{
    return txb_layer_kinds[kind].keys >> key & 1;
}

texbake_style_layer txb_get_default_layer(texbake_layer_kind kind);

/* Checks the kind, and every field that it reads. */
bool txb_check_layer(txb_env *env, const texbake_style_layer *layer);

#endif
