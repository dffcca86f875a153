/* A paint that is laid out in a box, and gives the colour of any pixel. */
#ifndef TXB_STYLE_PAINT_SAMPLER_H
#define TXB_STYLE_PAINT_SAMPLER_H

#include "style/paint.h"

typedef struct txb_paint_sampler {
    txb_paint paint;
    txb_box box;
    bool is_aliased; /* a scaled image is not interpolated */
    txb_gradient gradient;
} txb_paint_sampler;

txb_paint_sampler txb_create_paint_sampler(txb_paint paint, txb_box box, bool is_aliased);

/* Returns the colours of `count` pixels, rightwards from (x, y). They may be stored in `buffer`. */
txb_color_span txb_sample_paint(const txb_paint_sampler *sampler, int x, int y, size_t count,
                                txb_pixel *buffer);

#endif
