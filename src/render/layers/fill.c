/* A fill covers the glyphs themselves. In a distance field it is the only layer, and extends as far
 * as the distances do. */
#include "glyph/sdf_glyph.h"
#include "render/layer_kind.h"

static txb_layer_extent get_extent(const txb_style *style, const txb_layer *, bool)
{
    const texbake_style *options = &style->options;
    int margin = txb_is_distance_field(options->type) ? txb_sdf_get_margin(options->range) : 0;
    return (txb_layer_extent){.margins = txb_box_grow((txb_box){}, margin)};
}

const txb_layer_kind txb_fill_layer = {.get_extent = get_extent};
