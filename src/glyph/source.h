/* Where glyph images come from: a scaled font, an icon, or a rule such as an underline. */
#ifndef TXB_GLYPH_SOURCE_H
#define TXB_GLYPH_SOURCE_H

#include "base/hash.h"
#include "font/scaled_font.h"
#include "style/distance_field.h"
#include "style/icon.h"

typedef struct txb_glyph_source {
    txb_hash128 key; /* of all the rest; see txb_glyph_source_update_hash() */
    txb_scaled_font scaled_font;
    const txb_icon *icon; /* if set, the only glyph */
    int icon_width, icon_height;
    txb_decoration_metrics rule; /* if it has a thickness, a glyph's id is its length in pixels */
    float gamma;
    texbake_type type; /* an SDF image has one channel, and the other fields four */
    float range;
    texbake_color foreground; /* for the layers of a colour glyph that take the text's colour */
    bool is_rotated;          /* a quarter turn clockwise, after the subpixel offset is applied */
} txb_glyph_source;

/* Whether synthetic bold is left to the rasterizer, which can keep one-pixel gaps open. */
static inline bool txb_is_emboldened_as_bitmap(const txb_glyph_source *source)
{
    return source->scaled_font.synthetic & TEXBAKE_EMPHASIS_BOLD &&
           source->scaled_font.pixel_grid_size != 0 && !txb_is_distance_field(source->type);
}

/* Sets the key, once the other fields are final. */
void txb_glyph_source_update_hash(txb_glyph_source *source);

#endif
