#include "layout/tabular_digits.h"

#include "base/math.h"

void txb_text_find_tabular_digits(txb_text *text)
{
    bool is_digit = false;
    for (size_t i = 0; i < text->count; i++) {
        txb_char *character = &text->chars[i];
        if (!(character->flags & TXB_CHAR_GRAPHEME_EXTEND))
            is_digit = text->code_points[i] >= '0' && text->code_points[i] <= '9' &&
                       !character->font->is_emoji;
        character->flags |= is_digit ? TXB_CHAR_TABULAR : 0;
    }
}

static bool find_widest_digit(txb_shape_cache *cache, txb_shape_request request, int32_t *advance)
{
    static const uint32_t digits[] = {'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'};
    request.code_points = digits;
    request.start = 0;
    request.end = request.count = TXB_COUNT(digits);
    txb_shaped shaped = {};
    if (!txb_shape_cached(cache, &request, &shaped))
        return false;
    *advance = 0;
    for (size_t i = 0; i < shaped.count; i++)
        *advance = TXB_MAX(*advance, shaped.items[i].id ? shaped.items[i].advance : 0);
    return true;
}

bool txb_shape_tabular_digits(txb_shape_cache *cache, txb_shape_request request, txb_shaped *shaped)
{
    static const hb_feature_t features[] = {
        {HB_TAG('t', 'n', 'u', 'm'), 1, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('k', 'e', 'r', 'n'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    };
    txb_shape_settings settings = *request.settings;
    request.settings = &settings;
    int32_t advance = 0;
    if (!txb_shape_settings_extend(cache->shaper.env, features, TXB_COUNT(features), &settings) ||
        !find_widest_digit(cache, request, &advance) || !txb_shape_cached(cache, &request, shaped))
        return false;
    int32_t right_padding = 0; /* of the last digit, which its marks must not cross */
    for (size_t i = 0; i < shaped->count; i++) {
        txb_shaped_glyph *glyph = &shaped->items[i];
        if (!glyph->advance) {
            glyph->x_offset -= right_padding;
        } else if (glyph->id) {
            int32_t padding = advance - glyph->advance;
            right_padding = padding - padding / 2;
            glyph->x_offset += padding / 2;
            glyph->advance = advance;
        }
    }
    return true;
}
