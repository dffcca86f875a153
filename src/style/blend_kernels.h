/* The inner loops that blend a paint into premultiplied pixels, for layers and for colour glyphs.
 * `rgba` may have any alignment, and NULL `weights` are all 255. */
#ifndef TXB_STYLE_BLEND_KERNELS_H
#define TXB_STYLE_BLEND_KERNELS_H

#include "base/rgba32.h"
#include "platform/cpu.h"

typedef struct txb_blend_kernels {
    /* Adds a paint to `rgba`, where no sum may exceed 255. */
    void (*add_paint)(uint8_t *rgba, const uint8_t *weights, size_t count, txb_color_span paint);
    /* Sets `result` to `area` less the alpha that add_paint() adds. */
    void (*subtract_paint)(uint8_t *result, const uint8_t *area, const uint8_t *weights,
                           size_t count, txb_color_span paint);
    /* Puts a paint behind `rgba`. */
    void (*blend_destination_over)(uint8_t *rgba, const uint8_t *weights, size_t count,
                                   txb_color_span paint);
} txb_blend_kernels;

extern const txb_blend_kernels txb_blend_kernels_baseline, txb_blend_kernels_avx2;

/* A kernel passes a constant `is_solid`, so that each case becomes a loop of its own. */
static inline uint32_t txb_load_paint(txb_color_span paint, size_t index, bool is_solid)
{
    return txb_rgba32_load(is_solid ? &paint.color : &paint.colors[index]);
}

#endif
