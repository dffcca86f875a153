#ifndef TXB_BASE_COLOR_H
#define TXB_BASE_COLOR_H

#include <texbake/common.h>

#include "base/math.h"
#include "base/slice.h"

/* One pixel of an image: premultiplied, unlike a texbake_color. */
typedef struct txb_pixel {
    uint8_t r, g, b, a;
} txb_pixel;

/* The colours of consecutive pixels. */
typedef struct txb_color_span {
    const txb_pixel *colors; /* NULL if every pixel is `color` */
    txb_pixel color;
} txb_color_span;

static inline txb_pixel txb_premultiply(texbake_color color)
{
    return (txb_pixel){txb_multiply_255(color.r, color.a), txb_multiply_255(color.g, color.a),
                       txb_multiply_255(color.b, color.a), color.a};
}

static inline txb_pixel txb_mix_pixels(txb_pixel from, txb_pixel to, uint8_t progress)
{
    return (txb_pixel){txb_mix_255(from.r, to.r, progress), txb_mix_255(from.g, to.g, progress),
                       txb_mix_255(from.b, to.b, progress), txb_mix_255(from.a, to.a, progress)};
}

static inline bool txb_color_equals(texbake_color a, texbake_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/* See texbake_color_parse(). */
bool txb_color_parse(txb_slice text, texbake_color *color);

#endif
