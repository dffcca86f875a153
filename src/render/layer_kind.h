/* What a kind of layer implements. Each kind is one file of render/layers, and one row of the table
 * in layer_registry.c. */
#ifndef TXB_RENDER_LAYER_KIND_H
#define TXB_RENDER_LAYER_KIND_H

#include "render/canvas.h"

/* A layer's ink is the box of the dilated glyphs, with `margins` added, moved by the offset. */
typedef struct txb_layer_extent {
    txb_dilation dilation;
    txb_box margins;  /* added to the same sides, so `left` and `top` are not positive */
    int clear_margin; /* how much of each margin is known to stay clear */
    int offset_x, offset_y;
} txb_layer_extent;

static inline txb_box txb_apply_layer_extent(const txb_layer_extent *extent, txb_box dilated)
{
    txb_box margins = txb_box_move(extent->margins, extent->offset_x, extent->offset_y);
    return (txb_box){dilated.left + margins.left, dilated.top + margins.top,
                     dilated.right + margins.right, dilated.bottom + margins.bottom};
}

/* The coverage of a layer, in any box. For the role TEXBAKE_LAYER_FILL it is a fraction of the
 * glyphs' own coverage, and has no pixels if that fraction is 1 everywhere. */
typedef struct txb_layer_masks {
    txb_mask coverage;
    txb_mask shade; /* where a bevel takes its `shade` colour; no pixels in any other kind */
} txb_layer_masks;

/* `get_extent` is NULL for a kind that stays inside the glyphs, and `draw_masks` for one that
 * covers them evenly. Beside a pixel font, every mask must have hard edges. */
typedef struct txb_layer_kind {
    txb_layer_extent (*get_extent)(const txb_style *style, const txb_layer *layer, bool is_aliased);
    bool (*draw_masks)(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *extent,
                       txb_layer_masks *masks);
} txb_layer_kind;

#endif
