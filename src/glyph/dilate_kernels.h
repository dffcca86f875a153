#ifndef TXB_GLYPH_DILATE_KERNELS_H
#define TXB_GLYPH_DILATE_KERNELS_H

#include "base/math.h"
#include "platform/cpu.h"

typedef struct txb_line_segment {
    float x, y, dx, dy;
} txb_line_segment;

/* `level` is coverage that may pass 255. Rounding up keeps the faintest ink. */
static inline uint8_t txb_encode_depth(int level)
{
    return (uint8_t)((TXB_CLAMP(level, 0, 2 * 255) + 1) >> 1);
}

typedef struct txb_dilate_kernels {
    /* Lowers squared distances to those from a segment, in at least the pixels of `box`.
     * The stride is a multiple of 8. */
    void (*update_min_distances)(float *squares, size_t stride, txb_box box,
                                 txb_line_segment segment);
    /* Sets depths that fall to 0 at `max_distance`. */
    void (*encode_depths)(uint8_t *depths, const float *squares, size_t count, float max_distance);
} txb_dilate_kernels;

extern const txb_dilate_kernels txb_dilate_kernels_baseline, txb_dilate_kernels_avx2;

#endif
