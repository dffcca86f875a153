#ifndef TXB_STYLE_DISTANCE_FIELD_H
#define TXB_STYLE_DISTANCE_FIELD_H

#include <texbake/quad.h>
#include <texbake/style.h>

/* Whether pixels of this type hold distances for a shader, and not colours. */
static inline bool txb_is_distance_field(texbake_type type)
{
    return type == TEXBAKE_TYPE_SDF || type == TEXBAKE_TYPE_MSDF || type == TEXBAKE_TYPE_MTSDF;
}

static inline texbake_quad_kind txb_get_quad_kind(texbake_type type, texbake_layer layer,
                                                  bool is_color_glyph)
{
    if (is_color_glyph && layer == TEXBAKE_LAYER_FILL)
        return TEXBAKE_QUAD_COLOR;
    return txb_is_distance_field(type) ? TEXBAKE_QUAD_FIELD : TEXBAKE_QUAD_COVERAGE;
}

#endif
