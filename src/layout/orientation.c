#include "layout/orientation.h"

#include "font/vertical_forms.h"

constexpr size_t MAX_COMBINED_LENGTH = 2; /* as in CSS's `text-combine-upright: digits` */
constexpr double MAX_COMBINED_EMS =
    1.125; /* two digits of most CJK fonts are a little over an em */

static bool is_rotated_letter(const txb_text *text, size_t index)
{
    return index < text->count && !(text->chars[index].flags & TXB_CHAR_UPRIGHT) &&
           text->chars[index].script != HB_SCRIPT_COMMON;
}

/* Chinese fonts have corner brackets as the vertical forms of quotation marks. After a rotated
 * letter, U+2019 is an apostrophe. */
static txb_vertical_orientation get_orientation(const txb_text *text, size_t index)
{
    uint32_t code_point = text->code_points[index];
    if (code_point == 0x2019 && is_rotated_letter(text, index - 1))
        return TXB_VERTICAL_ROTATED;
    if (code_point == 0x2018 || code_point == 0x2019 || code_point == 0x201C ||
        code_point == 0x201D)
        return TXB_VERTICAL_UPRIGHT_IF_TRANSFORMED;
    return txb_unicode_get_vertical_orientation(code_point);
}

static bool find_orientation(txb_text *text, size_t index)
{
    txb_char *character = &text->chars[index];
    txb_vertical_orientation orientation = get_orientation(text, index);
    bool is_upright = orientation == TXB_VERTICAL_UPRIGHT || character->font->is_emoji;
    if (orientation == TXB_VERTICAL_UPRIGHT_IF_TRANSFORMED && !is_upright) {
        const hb_set_t *inputs = txb_font_get_vertical_form_inputs(character->font);
        hb_codepoint_t glyph = 0;
        if (!inputs)
            return false;
        hb_font_get_nominal_glyph(character->font->hb_font, text->code_points[index], &glyph);
        is_upright = hb_set_has(inputs, glyph);
    }
    character->flags |= is_upright ? TXB_CHAR_UPRIGHT : 0;
    return true;
}

/* Whether a character belongs to a rotated word or number, such as "PS5" or "3.14". */
static bool is_in_rotated_word(const txb_text *text, size_t index)
{
    unsigned flags = text->chars[index].flags;
    uint32_t code_point = text->code_points[index];
    return !(flags & TXB_CHAR_UPRIGHT) &&
           ((code_point > ' ' && code_point < 0x7F) || flags & TXB_CHAR_GRAPHEME_EXTEND ||
            is_rotated_letter(text, index));
}

/* A short number, or a mark such as "!?", is set across unless it is part of a rotated phrase. */
static bool can_combine(const txb_text *text, size_t start, size_t end)
{
    if (end - start > MAX_COMBINED_LENGTH)
        return false;
    for (size_t i = start; i < end; i++) {
        if (!txb_can_combine_upright(text->code_points[i]))
            return false;
    }
    while (start > 0 && text->chars[start - 1].flags & TXB_CHAR_SPACE)
        start--;
    while (end < text->count && text->chars[end].flags & TXB_CHAR_SPACE)
        end++;
    return !is_rotated_letter(text, start - 1) && !is_rotated_letter(text, end);
}

bool txb_text_find_orientations(txb_text *text)
{
    if (!txb_unicode_check_vertical_orientation(text->unicode->env))
        return false;
    for (size_t i = 0; i < text->count; i++) {
        txb_char *character = &text->chars[i];
        if (i && character->flags & (TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_DEFAULT_IGNORABLE))
            character->flags |= character[-1].flags & TXB_CHAR_UPRIGHT;
        else if (!find_orientation(text, i))
            return false;
    }
    for (size_t start = 0, end = 0; start < text->count; start = ++end) {
        while (end < text->count && is_in_rotated_word(text, end))
            end++;
        bool is_combined = start < end && can_combine(text, start, end);
        for (size_t i = start; is_combined && i < end; i++)
            text->chars[i].flags |= TXB_CHAR_COMBINED;
    }
    return true;
}

void txb_combine_upright(txb_run *run)
{
    txb_scaled_font *scaled_font = &run->scaled_font;
    texbake_font *font = scaled_font->font;
    /* Images keep their own height at any font size. */
    double glyph_em =
        font->kind == TXB_FONT_IMAGES ? font->ascent + font->descent : (float)font->units_per_em;
    double em = glyph_em;
    double boldness = txb_scaled_font_get_bold_offset(scaled_font) / scaled_font->scale;
    double width = 0;
    for (size_t i = 0; i < run->shaped.count; i++)
        width += run->shaped.items[i].advance + boldness;

    if (width > MAX_COMBINED_EMS * em && !scaled_font->snap_to_pixel) {
        double factor = MAX_COMBINED_EMS * em / width;
        em /= factor;
        run->compression = (float)factor;
        scaled_font->size *= (float)factor;
        scaled_font->scale = (double)scaled_font->size / font->units_per_em;
    }
    /* The em box of the glyphs is centred on that of the cluster. */
    double baseline = em / 2 + (font->em_ascent - 0.5) * glyph_em;
    double pen = -width / 2;
    for (size_t i = 0; i < run->shaped.count; i++) {
        txb_shaped_glyph *glyph = &run->shaped.items[i];
        txb_shaped_glyph upright = {.id = glyph->id,
                                    .cluster = (uint32_t)run->start,
                                    .advance =
                                        i + 1 == run->shaped.count ? (int32_t)txb_round(em) : 0,
                                    .x_offset = (int32_t)txb_round(baseline - glyph->y_offset),
                                    .y_offset = (int32_t)txb_round(pen + glyph->x_offset)};
        pen += glyph->advance + boldness;
        *glyph = upright;
    }
}
