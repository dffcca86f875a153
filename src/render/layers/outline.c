/* An outline is the dilated glyphs. The compositor leaves out the glyphs themselves. */
#include "render/layer_kind.h"

static txb_layer_extent get_extent(const txb_style *, const txb_layer *layer, bool)
{
    return (txb_layer_extent){.dilation = layer->dilation};
}

static bool draw_masks(txb_canvas *canvas, const txb_layer *, const txb_layer_extent *extent,
                       txb_layer_masks *masks)
{
    return txb_canvas_get_dilated_mask(canvas, extent->dilation, &masks->coverage, &(txb_box){});
}

const txb_layer_kind txb_outline_layer = {get_extent, draw_masks};
