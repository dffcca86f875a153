#include "layout/baseline.h"

/* In whole pixels, so that a baked atlas and a texture agree. */
static double get_font_shift(const txb_scaled_font *scaled_font)
{
    float shift = scaled_font->font->baseline_shift;
    return shift != 0 ? (double)txb_round(shift * scaled_font->nominal_size) : 0;
}

static double get_ascent(const txb_scaled_font *scaled_font)
{
    return txb_scaled_font_to_pixels(scaled_font, scaled_font->font->ascent);
}

static double get_descent(const txb_scaled_font *scaled_font)
{
    return txb_scaled_font_to_pixels(scaled_font, scaled_font->font->descent);
}

void txb_run_align_baseline(const texbake_style *style, txb_run *run)
{
    const txb_scaled_font *scaled_font = &run->scaled_font;
    double offset = -run->baseline_shift;
    if (!txb_run_is_upright(run)) {
        offset -= run->kind == TXB_RUN_TEXT ? get_font_shift(scaled_font) : 0;
        if (txb_is_vertical(style))
            offset += (double)txb_round((get_ascent(scaled_font) - get_descent(scaled_font)) / 2);
    } else if (run->icon) { /* its origin is its bottom left corner */
        run->x_offset = (float)run->icon_height;
        offset += (double)txb_round(run->icon_width / 2.0);
    }
    run->y_offset = (float)offset;
}

void txb_line_expand_metrics(const texbake_style *style, const txb_run *run, txb_line *line)
{
    const txb_scaled_font *scaled_font = &run->scaled_font;
    double ascent = get_ascent(scaled_font);
    double descent = get_descent(scaled_font);
    double leading = txb_scaled_font_to_pixels(scaled_font, scaled_font->font->leading);
    double shift = run->baseline_shift;
    if (txb_is_vertical(style)) {
        ascent = descent = TXB_MAX(ascent + descent + leading, run->icon_width) / 2;
        leading = 0;
    } else if (run->kind == TXB_RUN_TEXT) {
        shift += get_font_shift(scaled_font);
    } else {
        ascent = TXB_MAX(ascent, run->icon_height);
    }
    line->ascent = TXB_MAX(line->ascent, ascent + shift);
    line->descent = TXB_MAX(line->descent, descent - shift);
    line->leading = TXB_MAX(line->leading, leading);
}

txb_em_box txb_run_get_em_box(const texbake_style *style, const txb_run *run)
{
    const txb_scaled_font *scaled_font = &run->scaled_font;
    if (txb_is_vertical(style)) {
        double half = (run->icon ? (float)run->icon_width : scaled_font->size) / 2;
        return (txb_em_box){half + run->baseline_shift, half - run->baseline_shift};
    }
    double size = run->icon ? (float)run->icon_height : scaled_font->size;
    double ascent = (run->icon ? size : size * scaled_font->font->em_ascent) - run->y_offset;
    return (txb_em_box){ascent, size - ascent};
}

/* Chinese is underlined on the left of a column, and Japanese and Korean on the right. */
static bool has_left_underline(const char *language)
{
    txb_slice rest = txb_slice_of(language);
    return txb_slice_is(txb_slice_split(&rest, "-_"), "zh");
}

/* The font is the style's own, so that a rule stays level under a fallback. A strike follows a
 * span's baseline shift, or it would miss the glyphs. */
bool txb_place_decoration(const txb_text *text, const txb_glyph *glyph, unsigned decoration,
                          txb_scaled_font *scaled_font, int *y_offset)
{
    const txb_span_style *span_style = txb_text_get_span_style(text, glyph->cluster);
    float size = glyph->run->scaled_font.nominal_size;
    *y_offset = decoration == TEXBAKE_EMPHASIS_STRIKE ? -(int)glyph->run->baseline_shift : 0;
    if (!txb_scaled_font_init(text->style->font, size, 0, text->style, scaled_font))
        return false;
    if (!txb_is_vertical(text->style))
        return true;
    txb_decoration_metrics rule = txb_get_decoration_metrics(scaled_font, decoration);
    int half_em = (int)txb_ceil(size / 2);
    int top = decoration == TEXBAKE_EMPHASIS_STRIKE      ? -rule.thickness / 2
              : has_left_underline(span_style->language) ? half_em
                                                         : -half_em - rule.thickness;
    *y_offset += top - rule.top;
    return true;
}
