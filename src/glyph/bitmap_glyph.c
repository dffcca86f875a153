#include "glyph/bitmap_glyph.h"

#include "font/image_font.h"
#include "glyph/resize.h"

static int scale_length(const txb_scaled_font *scaled_font, int pixels)
{
    double scaled = txb_scaled_font_to_pixels(scaled_font, pixels * TXB_IMAGE_FONT_UNITS_PER_PIXEL);
    return (int)TXB_MIN(txb_round(scaled), TEXBAKE_MAX_IMAGE_SIDE + 1);
}

bool txb_bitmap_glyph_find(const txb_glyph_source *source, uint32_t id, txb_bitmap_glyph *glyph)
{
    const txb_scaled_font *scaled_font = &source->scaled_font;
    const texbake_font *font = scaled_font->font;
    const txb_icon *icon = source->icon;
    bool is_pixel_art = scaled_font->pixel_grid_size != 0;
    if (icon) {
        txb_box box = {0, -source->icon_height, source->icon_width, 0};
        *glyph = (txb_bitmap_glyph){icon->pixels, icon->width, icon->height, box, is_pixel_art};
        return true;
    }
    const txb_font_image *image = font->kind == TXB_FONT_IMAGES && !source->rule.thickness
                                      ? txb_image_font_get_image(font, id)
                                      : nullptr;
    if (!image)
        return false;
    int width = TXB_MAX(scale_length(scaled_font, image->width), 1);
    int height = TXB_MAX(scale_length(scaled_font, image->height), 1);
    int descent = scale_length(scaled_font, font->images->descent);
    txb_box box = {0, descent - height, width, descent};
    *glyph = (txb_bitmap_glyph){image->pixels, image->width, image->height, box, is_pixel_art};
    return true;
}

txb_glyph_image *txb_bitmap_glyph_draw(txb_env *env, const txb_bitmap_glyph *glyph)
{
    txb_glyph_image *image = txb_glyph_image_create(env, glyph->box, 4);
    if (!image ||
        !txb_resize(env, &glyph->pixels->r, glyph->width, glyph->height, 4 * glyph->width,
                    image->pixels, txb_box_width(glyph->box), txb_box_height(glyph->box),
                    image->stride, glyph->is_pixel_art ? TXB_FILTER_AREA : TXB_FILTER_SMOOTH))
        return nullptr;
    return txb_glyph_image_trim(env, image);
}
