#include "font/font_metrics.h"

#include "base/check.h"
#include "base/math.h"
#include "font/sfnt.h"

/* As in browsers, the em box is split in the ratio of the typographic ascender and descender. */
static float get_em_ascent(const texbake_font *font)
{
    enum { TYPO_ASCENDER_OFFSET = 68, TYPO_DESCENDER_OFFSET = 70 };
    txb_bytes table = txb_sfnt_get_table(font, HB_TAG('O', 'S', '/', '2'));
    float ascent = (int16_t)txb_bytes_u16(table, TYPO_ASCENDER_OFFSET);
    float height = ascent - (float)(int16_t)txb_bytes_u16(table, TYPO_DESCENDER_OFFSET);
    float ratio =
        ascent > 0 && height > 0 ? ascent / height : font->ascent / (font->ascent + font->descent);
    return TXB_CLAMP(ratio, 0, 1);
}

void txb_font_read_metrics(texbake_font *font)
{
    hb_font_extents_t extents = {};
    if (font->kind == TXB_FONT_BITMAPS) {
        extents.ascender = (hb_position_t)(font->face->size->metrics.ascender / 64);
        extents.descender = (hb_position_t)(font->face->size->metrics.descender / 64);
    } else if ((!hb_font_get_h_extents(font->hb_font, &extents) ||
                extents.ascender <= extents.descender) &&
               font->face) {
        extents = (hb_font_extents_t){.ascender = font->face->ascender,
                                      .descender = font->face->descender};
    }
    if (extents.ascender <= extents.descender)
        extents = (hb_font_extents_t){.ascender = font->units_per_em * 4 / 5,
                                      .descender = -font->units_per_em / 5};
    font->ascent = (float)extents.ascender;
    font->descent = (float)-extents.descender;
    font->leading = (float)TXB_MAX(extents.line_gap, 0);
    font->em_ascent = get_em_ascent(font);
}

bool txb_font_set_adjustments(texbake_font *font, const texbake_font_options *options)
{
    txb_env *env = font->owner->env;
    font->size_scale = options->scale != 0 ? options->scale : 1;
    font->baseline_shift = options->baseline_shift;
    return txb_check_range(env, "a font's scale", font->size_scale, TXB_MIN_FONT_SCALE,
                           TXB_MAX_FONT_SCALE) &&
           txb_check_range(env, "a font's baseline_shift", font->baseline_shift,
                           -TXB_MAX_BASELINE_SHIFT, TXB_MAX_BASELINE_SHIFT);
}
