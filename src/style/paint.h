/* A resolved paint, and the colours that it gives within a box. */
#ifndef TXB_STYLE_PAINT_H
#define TXB_STYLE_PAINT_H

#include <texbake/layer.h>

#include "base/hash.h"
#include "style/gradient.h"
#include "style/icon.h"

/* A paint that varies from pixel to pixel. */
typedef struct txb_pattern {
    txb_hash128 key;          /* of all the other fields */
    texbake_paint definition; /* without its pointers, which `ramp` and `image` replace */
    txb_color_ramp ramp;      /* with the opacity applied */
    const txb_icon *image;
    float scale; /* multiplies the image, and stops that are in pixels */
    uint8_t opacity;
    bool is_opaque;
} txb_pattern;

typedef struct txb_paint {
    const txb_pattern *pattern; /* NULL for a solid colour */
    texbake_color color;        /* zero if there is a pattern */
} txb_paint;

/* What resolving a paint needs besides its definition. */
typedef struct txb_paint_environment {
    txb_env *env;
    const txb_icons *icons;
    float scale;
} txb_paint_environment;

bool txb_check_paint(txb_env *env, const texbake_paint *paint);

/* Copies `source` to scratch memory. It must be valid, and not TEXBAKE_PAINT_DEFAULT. */
bool txb_resolve_paint(const txb_paint_environment *environment, const texbake_paint *source,
                       uint8_t opacity, txb_paint *paint);

static inline texbake_color txb_apply_opacity(texbake_color color, uint8_t opacity)
{
    color.a = txb_multiply_255(color.a, opacity);
    return color;
}

static inline bool txb_paint_is_opaque(txb_paint paint)
{
    return paint.pattern ? paint.pattern->is_opaque : paint.color.a == 255;
}

#endif
