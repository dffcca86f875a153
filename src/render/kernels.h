/* The inner loops of painting. A plane is one byte a pixel; `rgba` may have any alignment. */
#ifndef TXB_RENDER_KERNELS_H
#define TXB_RENDER_KERNELS_H

#include "base/color.h"
#include "glyph/image.h"
#include "platform/cpu.h"

constexpr int TXB_TILE = 16;
constexpr int TXB_DEPTH_BLOCK = 32;

typedef struct txb_render_kernels {
    /* These two cover whole padded rows of the image, so the plane needs that much slack. Coverage
     * is added, so that letters which abut leave no seam. */
    void (*add)(uint8_t *plane, size_t stride, const txb_glyph_image *image);
    void (*blend_max)(uint8_t *plane, size_t stride, const txb_glyph_image *image);

    /* Adds coverage to a plane, and adds to `rgba` the paint of as much as fitted. */
    void (*add_painted_glyph)(uint8_t *rgba, uint8_t *plane, const uint8_t *coverage, size_t count,
                              txb_color_span paint);
    /* Lays RGBA pixels over `rgba` at the paint's alpha, and their shape over the plane. */
    void (*add_color_glyph)(uint8_t *rgba, uint8_t *plane, const uint8_t *pixels, size_t count,
                            txb_color_span paint);

    /* Sets `rgba` to a colour at the plane's coverage. */
    void (*fill)(uint8_t *rgba, const uint8_t *plane, size_t count, txb_pixel color);

    /* In these three, `result` may be `a` or `b`. Subtraction stops at 0, and takes NULL for an `a`
     * that is all 255. */
    void (*maximum)(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count);
    void (*multiply)(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count);
    void (*subtract)(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count);
    /* Multiplies each value by a ratio that is at most 1, where 0 / 0 is 0. */
    void (*scale_by_ratio)(uint8_t *values, const uint8_t *numerators, const uint8_t *denominators,
                           size_t count);

    /* Converts the depths of glyph/dilate.h to coverage. Where two edges face each other within a
     * pixel, it adds the coverage of the second. It reads the neighbours on all four sides.
     * `count` is a multiple of TXB_DEPTH_BLOCK. */
    void (*resolve_depths)(uint8_t *coverage, const uint8_t *depths, size_t stride, size_t count);
    /* Lowers each square to the smaller of `a` and `b`, combined with `step_square` from the other
     * axis: by their sum, or for the chessboard metric by their maximum. */
    void (*reduce_squared_distances)(float *squares, const float *a, const float *b, size_t count,
                                     float step_square, bool is_chessboard);

    /* Averages each column over 2 * radius + 1 rows, of which there are at most 255.
     * The first row must be clear, as it stands in for those outside the plane. */
    void (*average_columns)(uint8_t *out, const uint8_t *plane, uint16_t *sums, size_t width,
                            size_t height, size_t radius);
    /* Moves one plane a part of the way towards another. */
    void (*mix)(uint8_t *plane, const uint8_t *other, size_t count, uint8_t progress);
    /* Both sides are multiples of TXB_TILE. */
    void (*transpose)(uint8_t *out, const uint8_t *plane, size_t width, size_t height);
} txb_render_kernels;

extern const txb_render_kernels txb_render_kernels_baseline, txb_render_kernels_avx2;

#endif
