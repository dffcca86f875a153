/* Signed distance fields of outlines. */
#ifndef TXB_SDF_SDF_H
#define TXB_SDF_SDF_H

#include <ft2build.h>
#include FT_OUTLINE_H

#include <texbake/style.h>

#include "base/env.h"
#include "base/math.h"

constexpr double TXB_SDF_MIN_RANGE = 0.125;
constexpr double TXB_SDF_MAX_RANGE = 4096.0;

typedef struct txb_sdf {
    texbake_type type; /* an SDF has one channel, and the others four */
    float range; /* the span of distances from 0 to 255, in pixels; inside is above the middle */
    txb_box box; /* the texels to fill, about the outline's origin; y grows downwards */
    uint8_t *texels; /* top row first */
    size_t stride;   /* in bytes */
} txb_sdf;

/* How far beyond its ink a field must reach to fall to zero. */
int txb_sdf_get_margin(float range);

/* The outline is in 1/1024 pixels, with y growing upwards, and is filled by the non-zero rule.
 * A texel holds 255 * (0.5 + distance / range), rounded, for the distance from its centre to the
 * boundary of what is filled. The box may cut the outline anywhere. */
bool txb_sdf_draw(txb_env *env, const FT_Outline *outline, const txb_sdf *field);

#endif
