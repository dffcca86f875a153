/* An inner shadow is cast into the glyphs by all that lies outside them, as CSS's inset shadow is.
 * Beside a pixel font, the blur becomes more spread. */
#include "render/blur.h"
#include "render/inner_distance.h"
#include "render/layer_kind.h"

static bool draw_masks(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *,
                       txb_layer_masks *masks)
{
    bool is_aliased = canvas->display_list->is_aliased;
    float blur = is_aliased ? 0 : layer->blur;
    float spread = layer->spread + (is_aliased ? (float)txb_ceil(layer->blur / 2) : 0);
    txb_mask lit;
    if (!txb_erode_glyphs(canvas, spread, &lit) || !txb_blur_mask(canvas->env, &lit, blur))
        return false;
    lit.box = txb_box_move(lit.box, layer->offset_x, layer->offset_y);
    return txb_invert_within_glyphs(canvas, &lit, blur == 0, &masks->coverage);
}

const txb_layer_kind txb_inner_shadow_layer = {.draw_masks = draw_masks};
