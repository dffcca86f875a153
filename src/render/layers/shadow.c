/* A shadow is the dilated glyphs, blurred and moved. Beside a pixel font, the blur becomes more
 * dilation. */
#include "render/blur.h"
#include "render/layer_kind.h"

static txb_layer_extent get_extent(const txb_style *, const txb_layer *layer, bool is_aliased)
{
    txb_layer_extent extent = {
        .dilation = layer->dilation, .offset_x = layer->offset_x, .offset_y = layer->offset_y};
    if (is_aliased) {
        extent.dilation.radius += (float)txb_ceil(layer->blur / 2);
    } else if (layer->blur != 0) {
        extent.margins = txb_box_grow((txb_box){}, txb_blur_get_extent(layer->blur));
        extent.clear_margin = 1;
    }
    return extent;
}

static bool draw_masks(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *extent,
                       txb_layer_masks *masks)
{
    txb_mask shape;
    txb_box ink;
    if (!txb_canvas_get_dilated_mask(canvas, extent->dilation, &shape, &ink))
        return false;
    masks->coverage = txb_crop_mask(&shape, ink);
    masks->coverage.box = txb_box_move(ink, extent->offset_x, extent->offset_y);
    return canvas->display_list->is_aliased ||
           txb_blur_mask(canvas->env, &masks->coverage, layer->blur);
}

const txb_layer_kind txb_shadow_layer = {get_extent, draw_masks};
