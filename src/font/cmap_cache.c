#include "font/cmap_cache.h"

constexpr int HYPHEN = 0x2010;
constexpr int NON_BREAKING_HYPHEN = 0x2011;

static bool has_nominal_glyph(const texbake_font *font, uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->hb_font, code_point, &glyph) && glyph != 0;
}

/* The spaces that HarfBuzz makes by resizing the ordinary one. It makes the ideographic space too,
 * but that belongs with the font that draws the ideographs. */
static bool is_resized_space(uint32_t code_point)
{
    return code_point == 0x00A0 || (code_point >= 0x2000 && code_point <= 0x200A) ||
           code_point == 0x202F || code_point == 0x205F;
}

uint32_t txb_font_substitute(const texbake_font *font, uint32_t code_point)
{
    if ((code_point != HYPHEN && code_point != NON_BREAKING_HYPHEN) ||
        has_nominal_glyph(font, code_point))
        return code_point;
    return has_nominal_glyph(font, HYPHEN) ? HYPHEN : '-';
}

bool txb_font_look_up_code_point(texbake_font *font, uint32_t code_point)
{
    if (has_nominal_glyph(font, code_point))
        return true;
    if (is_resized_space(code_point))
        return has_nominal_glyph(font, ' ');
    if (code_point == HYPHEN || code_point == NON_BREAKING_HYPHEN)
        return has_nominal_glyph(font, txb_font_substitute(font, code_point));
    hb_codepoint_t mark = 0;
    while (hb_unicode_decompose(hb_unicode_funcs_get_default(), code_point, &code_point, &mark)) {
        if (mark && !has_nominal_glyph(font, mark))
            return false;
        if (has_nominal_glyph(font, code_point))
            return true;
    }
    return false;
}

bool txb_font_has_cluster(texbake_font *font, const uint32_t *code_points, size_t count)
{
    uint32_t base = code_points[0];
    for (size_t i = 1; i < count; i++) {
        hb_codepoint_t composed = 0;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, code_points[i], &composed))
            base = composed;
        else if (!txb_font_has_code_point(font, code_points[i]))
            return false;
    }
    return txb_font_has_code_point(font, base);
}
