#include "glyph/sdf_glyph.h"

txb_glyph_image *txb_sdf_draw_glyph(txb_env *env, const FT_Outline *outline, txb_box box,
                                    texbake_type type, float range)
{
    txb_glyph_image *image = txb_glyph_image_create(env, box, type == TEXBAKE_TYPE_SDF ? 1 : 4);
    if (!image || txb_box_is_empty(box))
        return image;
    txb_sdf field = {type, range, box, image->pixels, (size_t)image->stride};
    return txb_sdf_draw(env, outline, &field) ? image : nullptr;
}

void txb_sdf_reject_color_glyph(txb_env *env, const txb_glyph_source *source)
{
    txb_record_failure(
        env, TEXBAKE_ERROR_UNSUPPORTED,
        "a distance field cannot hold %s %s; an atlas can store them beside its fields",
        source->icon ? "the icon" : "the colour glyphs of",
        source->icon ? source->icon->name : source->scaled_font.font->name);
}
