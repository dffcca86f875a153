#include "glyph/source.h"

void txb_glyph_source_update_hash(txb_glyph_source *source)
{
    const txb_scaled_font *scaled_font = &source->scaled_font;
    if (!scaled_font->font->has_colr)
        source->foreground = (texbake_color){};
    /* Laid out with no padding, whose bytes would be arbitrary. */
    struct {
        uint64_t font, icon;
        float size, gamma, range;
        uint32_t type;
        int32_t icon_width, icon_height;
        txb_decoration_metrics rule;
        texbake_color foreground;
        uint8_t hinting, synthetic, flags, snap_to_pixel;
    } key_fields = {
        scaled_font->font->serial,
        source->icon ? source->icon->serial : 0,
        scaled_font->size,
        source->gamma,
        source->range,
        source->type,
        source->icon_width,
        source->icon_height,
        source->rule,
        source->foreground,
        (uint8_t)scaled_font->hinting,
        (uint8_t)scaled_font->synthetic,
        (uint8_t)((scaled_font->pixel_grid_size != 0) | source->is_rotated << 1),
        scaled_font->snap_to_pixel,
    };
    source->key = txb_hash(&key_fields, sizeof key_fields);
}
