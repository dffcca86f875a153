#ifndef TXB_GLYPH_RESIZE_H
#define TXB_GLYPH_RESIZE_H

#include "base/env.h"

typedef enum txb_filter {
    TXB_FILTER_SMOOTH,
    TXB_FILTER_AREA /* keeps pixel art sharp */
} txb_filter;

/* Scales premultiplied RGBA8. */
bool txb_resize(txb_env *env, const uint8_t *pixels, int width, int height, int stride,
                uint8_t *resized, int new_width, int new_height, int new_stride, txb_filter filter);

#endif
