/* The operators and blend modes of W3C Compositing and Blending Level 1, on sRGB values. */
#ifndef TXB_STYLE_BLEND_MODE_H
#define TXB_STYLE_BLEND_MODE_H

#include "base/color.h"

/* The values are those of OpenType's CompositeMode. */
typedef enum txb_blend_mode {
    TXB_BLEND_CLEAR,
    TXB_BLEND_SOURCE,
    TXB_BLEND_DESTINATION,
    TXB_BLEND_SOURCE_OVER,
    TXB_BLEND_DESTINATION_OVER,
    TXB_BLEND_SOURCE_IN,
    TXB_BLEND_DESTINATION_IN,
    TXB_BLEND_SOURCE_OUT,
    TXB_BLEND_DESTINATION_OUT,
    TXB_BLEND_SOURCE_ATOP,
    TXB_BLEND_DESTINATION_ATOP,
    TXB_BLEND_XOR,
    TXB_BLEND_PLUS,
    TXB_BLEND_SCREEN,
    TXB_BLEND_OVERLAY,
    TXB_BLEND_DARKEN,
    TXB_BLEND_LIGHTEN,
    TXB_BLEND_COLOR_DODGE,
    TXB_BLEND_COLOR_BURN,
    TXB_BLEND_HARD_LIGHT,
    TXB_BLEND_SOFT_LIGHT,
    TXB_BLEND_DIFFERENCE,
    TXB_BLEND_EXCLUSION,
    TXB_BLEND_MULTIPLY,
    TXB_BLEND_HUE,
    TXB_BLEND_SATURATION,
    TXB_BLEND_COLOR,
    TXB_BLEND_LUMINOSITY
} txb_blend_mode;

/* Returns a box that holds the result of blending images that lie in those two boxes. */
txb_box txb_get_blended_box(txb_blend_mode mode, txb_box source, txb_box destination);

/* Blends `count` premultiplied pixels of `source` into `destination`. */
void txb_blend_pixels(txb_blend_mode mode, const txb_pixel *source, txb_pixel *destination,
                      size_t count);

#endif
