/* A mask is one byte of coverage for each pixel of a box, and is 0 outside that box. */
#ifndef TXB_RENDER_MASK_H
#define TXB_RENDER_MASK_H

#include "base/env.h"
#include "base/math.h"

typedef struct txb_mask {
    uint8_t *pixels; /* the top left pixel of `box` */
    size_t stride;
    txb_box box;
} txb_mask;

static inline uint8_t *txb_mask_get_pixel(const txb_mask *mask, int x, int y)
{
    return mask->pixels + (size_t)(y - mask->box.top) * mask->stride + (size_t)(x - mask->box.left);
}

/* Returns a view of `mask` within `box`, which must lie inside it. */
static inline txb_mask txb_crop_mask(const txb_mask *mask, txb_box box)
{
    return (txb_mask){txb_mask_get_pixel(mask, box.left, box.top), mask->stride, box};
}

static inline size_t txb_mask_get_size(const txb_mask *mask)
{
    return mask->stride * (size_t)txb_box_height(mask->box);
}

constexpr int TXB_MASK_SLACK = 64; /* bytes after a mask's last row, for loops that overrun it */

/* Sets `mask` to zeros in scratch memory, with no gap between its rows. */
bool txb_create_mask(txb_env *env, txb_box box, txb_mask *mask);

/* Grows `box` rightwards and downwards to a size that the transpose kernel accepts. */
txb_box txb_round_box_to_tiles(txb_box box);

/* Copies the pixels where the two masks overlap. */
void txb_copy_mask(const txb_mask *target, const txb_mask *source);

/* Makes `mask` a view of a copy in scratch memory, with x and y exchanged. */
bool txb_transpose_mask(txb_env *env, txb_mask *mask);

#endif
