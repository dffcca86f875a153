/* An inner outline is the part of the glyphs within its width of their edge. */
#include "render/inner_distance.h"
#include "render/layer_kind.h"

static bool draw_masks(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *,
                       txb_layer_masks *masks)
{
    txb_mask core;
    return txb_erode_glyphs(canvas, layer->width, &core) &&
           txb_invert_within_glyphs(canvas, &core, true, &masks->coverage);
}

const txb_layer_kind txb_inner_outline_layer = {.draw_masks = draw_masks};
