/* The inner loops of converting pixels. `rgba` is premultiplied, and may have any alignment. */
#ifndef TXB_IMAGE_TEXEL_KERNELS_H
#define TXB_IMAGE_TEXEL_KERNELS_H

#include "base/color.h"
#include "platform/cpu.h"

typedef struct txb_texel_kernels {
    /* Whether each pixel is the colour, at that pixel's alpha. */
    bool (*has_color)(const uint8_t *rgba, size_t count, texbake_color color);
    /* Gives each pixel the colour, and keeps its alpha. */
    void (*recolor)(uint8_t *out, const uint8_t *rgba, size_t count, texbake_color color);
    void (*take_alphas)(uint8_t *alphas, const uint8_t *rgba, size_t count);

    /* At each place, the most opaque pixel of three rows, or of equals the first. */
    void (*pick_most_opaque)(uint8_t *out, const uint8_t *first, const uint8_t *second,
                             const uint8_t *third, size_t count);
    /* A faint pixel says little about its colour, and a clear one nothing. So each takes the colour
     * of its neighbour, as long as that premultiplies to the same bytes. */
    void (*unpremultiply)(uint8_t *out, const uint8_t *rgba, const uint8_t *neighbors,
                          size_t count);
} txb_texel_kernels;

extern const txb_texel_kernels txb_texel_kernels_baseline, txb_texel_kernels_avx2;

#endif
