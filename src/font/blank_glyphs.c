#include "font/blank_glyphs.h"

#include <hb-aat.h>
#include <hb-ot.h>

#include "font/cff.h"

/* Whether `code_point` is a letter, number, punctuation mark or symbol that has ink by definition.
 */
static bool requires_ink(hb_codepoint_t code_point)
{
    switch (code_point) {
    case 0x115F: /* Hangul fillers */
    case 0x1160:
    case 0x3164:
    case 0xFFA0:
    case 0x2800:  /* the blank Braille pattern */
    case 0xFFFC:  /* the object replacement character */
    case 0x13441: /* Egyptian blanks */
    case 0x13442:
    case 0x1D159: /* the null notehead */
        return false;
    default:
        break;
    }
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
    return (category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER) ||
           (category >= HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL);
}

/* A cheap test that rules out nearly every glyph. */
static bool may_be_blank(const texbake_font *font, hb_codepoint_t glyph)
{
    if (font->charstring_index.size && !txb_cff_may_be_blank(font->charstring_index, glyph))
        return false;
    hb_glyph_extents_t extents;
    return !hb_font_get_glyph_extents(font->unfiltered_hb_font, glyph, &extents) ||
           !extents.width || !extents.height;
}

/* Returns false for a glyph that fails to load, so that drawing it reports the error. */
static bool is_blank(texbake_font *font, hb_codepoint_t glyph)
{
    if (!txb_font_load_face(font))
        return false;
    bool is_bitmap = font->kind == TXB_FONT_BITMAPS;
    FT_Error error =
        FT_Load_Glyph(font->face, glyph, is_bitmap ? FT_LOAD_DEFAULT : FT_LOAD_NO_SCALE);
    if (!txb_font_check_memory(font) || error)
        return false;
    FT_GlyphSlot slot = font->face->glyph;
    if (!is_bitmap)
        return slot->outline.n_points < 3;
    size_t size = slot->bitmap.rows * (size_t)slot->bitmap.pitch;
    for (size_t i = 0; i < size; i++) {
        if (!slot->bitmap.buffer || slot->bitmap.buffer[i])
            return false;
    }
    return true;
}

/* Icon fonts map letters to blank glyphs, from which GSUB forms ligatures. */
static bool is_substitution_input(texbake_font *font, hb_codepoint_t glyph)
{
    if (!font->substitution_inputs) {
        hb_face_t *face = hb_font_get_face(font->hb_font);
        font->substitution_inputs = hb_set_create();
        for (unsigned i = 0; i < hb_ot_layout_table_get_lookup_count(face, HB_OT_TAG_GSUB); i++)
            hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, i, nullptr,
                                               font->substitution_inputs, nullptr, nullptr);
    }
    return hb_set_has(font->substitution_inputs, glyph) ||
           hb_aat_layout_has_substitution(hb_font_get_face(font->hb_font));
}

static hb_bool_t get_nominal_glyph(hb_font_t *, void *font_data, hb_codepoint_t code_point,
                                   hb_codepoint_t *glyph, void *)
{
    texbake_font *font = font_data;
    txb_cmap_entry *entry = &font->nominal_glyphs[code_point % TXB_CMAP_CACHE_SIZE];
    if (entry->key == code_point + 1) {
        *glyph = entry->glyph;
        return *glyph != 0;
    }
    if (!hb_font_get_nominal_glyph(font->unfiltered_hb_font, code_point, glyph) ||
        (requires_ink(code_point) && may_be_blank(font, *glyph) && is_blank(font, *glyph) &&
         !is_substitution_input(font, *glyph)))
        *glyph = 0;
    if (!font->allocation_error)
        *entry = (txb_cmap_entry){code_point + 1, *glyph};
    return *glyph != 0;
}

bool txb_font_hide_blank_glyphs(texbake_font *font)
{
    if (font->is_cff)
        font->charstring_index = txb_cff_find_charstring_index(font);
    hb_font_t *sub_font = hb_font_create_sub_font(font->hb_font);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    bool is_created = functions != hb_font_funcs_get_empty() && sub_font != hb_font_get_empty();
    hb_font_funcs_set_nominal_glyph_func(functions, get_nominal_glyph, nullptr, nullptr);
    hb_font_set_funcs(sub_font, functions, font, nullptr);
    hb_font_funcs_destroy(functions);
    hb_font_destroy(font->hb_font); /* the sub-font holds a reference */
    font->hb_font = sub_font;
    return is_created || TXB_FAIL_MEMORY(font->owner->env);
}
