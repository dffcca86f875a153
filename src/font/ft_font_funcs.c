#include "font/ft_font_funcs.h"

#include "base/math.h"

static hb_bool_t get_nominal_glyph(hb_font_t *hb_font, void *font_data, hb_codepoint_t code_point,
                                   hb_codepoint_t *glyph, void *user)
{
    (void)hb_font;
    (void)user;
    FT_Face face = ((texbake_font *)font_data)->face;
    /* Of a code page that FreeType does not know, only ASCII can be trusted. */
    bool is_mapped =
        face->charmap && (face->charmap->encoding == FT_ENCODING_UNICODE || code_point < 128);
    *glyph = is_mapped ? FT_Get_Char_Index(face, code_point) : 0;
    return *glyph != 0;
}

static hb_position_t get_advance(hb_font_t *hb_font, void *font_data, hb_codepoint_t glyph,
                                 void *user)
{
    (void)hb_font;
    (void)user;
    texbake_font *font = font_data;
    bool is_bitmap = font->kind == TXB_FONT_BITMAPS;
    FT_Error error =
        FT_Load_Glyph(font->face, glyph, is_bitmap ? FT_LOAD_DEFAULT : FT_LOAD_NO_SCALE);
    if (!txb_font_check_memory(font) || error)
        return 0; /* the caller's check reports the one, and drawing the glyph the other */
    return (hb_position_t)(font->face->glyph->advance.x / (is_bitmap ? 64 : 1));
}

/* Without tables, HarfBuzz's vertical metrics depend on its version; version 6 advances upwards. */
static hb_position_t get_vertical_advance(hb_font_t *, void *font_data, hb_codepoint_t, void *)
{
    const texbake_font *font = font_data;
    return (hb_position_t) - (font->ascent + font->descent);
}

static hb_bool_t get_vertical_origin(hb_font_t *hb_font, void *font_data, hb_codepoint_t glyph,
                                     hb_position_t *x, hb_position_t *y, void *)
{
    *x = hb_font_get_glyph_h_advance(hb_font, glyph) / 2;
    *y = (hb_position_t)((const texbake_font *)font_data)->ascent;
    return true;
}

int txb_get_bitmap_size(FT_Face face, int index)
{
    int size = (int)((face->available_sizes[index].y_ppem + 32) / 64);
    return size > 0 ? size : TXB_MAX(face->available_sizes[index].height, 1);
}

bool txb_font_create_hb_font_from_funcs(texbake_font *font,
                                        hb_font_get_nominal_glyph_func_t glyph_func,
                                        hb_font_get_glyph_h_advance_func_t advance_func,
                                        hb_font_get_glyph_extents_func_t extents_func)
{
    hb_face_t *no_tables = hb_face_create(hb_blob_get_empty(), 0);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, glyph_func, nullptr, nullptr);
    hb_font_funcs_set_glyph_h_advance_func(functions, advance_func, nullptr, nullptr);
    hb_font_funcs_set_glyph_v_advance_func(functions, get_vertical_advance, nullptr, nullptr);
    hb_font_funcs_set_glyph_v_origin_func(functions, get_vertical_origin, nullptr, nullptr);
    hb_font_funcs_set_glyph_extents_func(functions, extents_func, nullptr, nullptr);
    font->hb_font = hb_font_create(no_tables);
    hb_font_set_funcs(font->hb_font, functions, font, nullptr);
    hb_font_set_scale(font->hb_font, font->units_per_em, font->units_per_em);
    bool is_created =
        functions != hb_font_funcs_get_empty() && font->hb_font != hb_font_get_empty();
    hb_font_funcs_destroy(functions);
    hb_face_destroy(no_tables);
    return is_created || TXB_FAIL_MEMORY(font->owner->env);
}

bool txb_ft_font_funcs_init(texbake_font *font, int bitmap_size_index)
{
    FT_Face face = font->face;
    if (!face->charmap && face->num_charmaps)
        face->charmap = face->charmaps[0];
    font->units_per_em = TXB_MAX(face->units_per_EM, 1);
    if (font->kind == TXB_FONT_BITMAPS) {
        if (!txb_font_check(font, FT_Select_Size(face, bitmap_size_index), "its bitmaps"))
            return false;
        font->units_per_em = txb_get_bitmap_size(face, bitmap_size_index);
    }
    return txb_font_create_hb_font_from_funcs(font, get_nominal_glyph, get_advance, nullptr);
}
