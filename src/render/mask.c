#include "render/mask.h"

#include <string.h>

#include "render/kernels.h"

bool txb_create_mask(txb_env *env, txb_box box, txb_mask *mask)
{
    *mask = (txb_mask){.stride = (size_t)txb_box_width(box), .box = box};
    mask->pixels = txb_scratch_allocate_zeroed(env, txb_mask_get_size(mask) + TXB_MASK_SLACK, 1);
    return mask->pixels;
}

/* Two tiles make one AVX2 vector. */
txb_box txb_round_box_to_tiles(txb_box box)
{
    box.right = box.left + (int)txb_round_up((size_t)txb_box_width(box), 2 * TXB_TILE);
    box.bottom = box.top + (int)txb_round_up((size_t)txb_box_height(box), 2 * TXB_TILE);
    return box;
}

void txb_copy_mask(const txb_mask *target, const txb_mask *source)
{
    txb_box box = txb_box_intersect(target->box, source->box);
    for (int y = box.top; box.left < box.right && y < box.bottom; y++)
        memcpy(txb_mask_get_pixel(target, box.left, y), txb_mask_get_pixel(source, box.left, y),
               (size_t)txb_box_width(box));
}

static txb_box transpose_box(txb_box box)
{
    return (txb_box){box.top, box.left, box.bottom, box.right};
}

bool txb_transpose_mask(txb_env *env, txb_mask *mask)
{
    txb_mask padded;
    txb_mask transposed;
    if (!txb_create_mask(env, txb_round_box_to_tiles(mask->box), &padded) ||
        !txb_create_mask(env, transpose_box(padded.box), &transposed))
        return false;
    txb_copy_mask(&padded, mask);
    TXB_BEST_BUILD(env, txb_render_kernels)
        ->transpose(transposed.pixels, padded.pixels, padded.stride, transposed.stride);
    *mask = txb_crop_mask(&transposed, transpose_box(mask->box));
    return true;
}
