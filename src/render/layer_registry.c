#include "render/layer_registry.h"

#include "style/layer_kinds.h"

/* Each is defined in the file of its name in render/layers. */
extern const txb_layer_kind txb_fill_layer, txb_outline_layer, txb_shadow_layer, txb_extrude_layer,
    txb_inner_shadow_layer, txb_inner_outline_layer, txb_bevel_layer;

static const txb_layer_kind *const layer_kinds[] = {
    [TEXBAKE_LAYER_KIND_FILL] = &txb_fill_layer,
    [TEXBAKE_LAYER_KIND_OUTLINE] = &txb_outline_layer,
    [TEXBAKE_LAYER_KIND_SHADOW] = &txb_shadow_layer,
    [TEXBAKE_LAYER_KIND_EXTRUDE] = &txb_extrude_layer,
    [TEXBAKE_LAYER_KIND_INNER_SHADOW] = &txb_inner_shadow_layer,
    [TEXBAKE_LAYER_KIND_INNER_OUTLINE] = &txb_inner_outline_layer,
    [TEXBAKE_LAYER_KIND_BEVEL] = &txb_bevel_layer,
};
static_assert(TXB_COUNT(layer_kinds) == TXB_LAYER_KIND_COUNT, "every kind needs a row");

txb_layer_extent txb_get_layer_extent(const txb_style *style, const txb_layer *layer,
                                      bool is_aliased)
{
    const txb_layer_kind *kind = layer_kinds[layer->kind];
    return kind->get_extent ? kind->get_extent(style, layer, is_aliased) : (txb_layer_extent){};
}

bool txb_draw_layer_masks(txb_canvas *canvas, const txb_layer *layer,
                          const txb_layer_extent *extent, txb_layer_masks *masks)
{
    const txb_layer_kind *kind = layer_kinds[layer->kind];
    *masks = (txb_layer_masks){};
    return !kind->draw_masks || kind->draw_masks(canvas, layer, extent, masks);
}
