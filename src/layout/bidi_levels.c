#include "layout/bidi_levels.h"

#include <string.h>

/* An inline object is ordered as a number, which most often fills it, so that 12:34 and 5/10 keep
 * their order. */
static const uint32_t *get_bidi_code_points(const txb_text *text, size_t start, size_t count)
{
    if (!text->has_inline_objects)
        return text->code_points + start;
    uint32_t *code_points = txb_scratch_allocate(text->unicode->env, count, sizeof *code_points);
    for (size_t i = start; code_points && i < start + count; i++) {
        bool is_object = text->code_points[i] == TXB_ICON_CODE &&
                         txb_text_get_span_style(text, i)->inline_object;
        code_points[i - start] = is_object ? '0' : text->code_points[i];
    }
    return code_points;
}

/* In a language such as Arabic, a sentence may well start with a Latin name. One with no letter of
 * that language, such as an untranslated one, still runs from the left. */
const uint8_t *txb_text_find_bidi_levels(const txb_text *text, size_t start, size_t end,
                                         texbake_direction direction, uint8_t *paragraph_level)
{
    const texbake_style *style = text->style;
    size_t count = end - start;
    const uint32_t *code_points = get_bidi_code_points(text, start, count);
    if (!code_points)
        return nullptr;
    const uint8_t *levels =
        txb_unicode_get_bidi_levels(text->unicode, code_points, count, direction, paragraph_level);
    if (!levels || *paragraph_level || direction != TEXBAKE_DIRECTION_AUTO ||
        !memchr(levels, 1, count) || !style->language)
        return levels;
    bool is_right_to_left = false;
    if (!txb_unicode_find_direction(text->unicode->env, style->language, &is_right_to_left))
        return nullptr;
    if (!is_right_to_left)
        return levels;
    return txb_unicode_get_bidi_levels(text->unicode, code_points, count, TEXBAKE_DIRECTION_RTL,
                                       paragraph_level);
}
