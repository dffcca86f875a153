#include "baked/characters.h"

#include <stdlib.h>

#include "base/math.h"

static bool is_within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

static int compare_units(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static bool is_listed(uint32_t code, const uint16_t *sorted, size_t count)
{
    uint16_t unit = (uint16_t)code;
    return unit == code && bsearch(&unit, sorted, count, sizeof unit, compare_units);
}

/* Han, kana, Hangul, full-width forms and emoji. */
static bool is_wide(uint32_t code)
{
    return is_within(code, 0x2E80, 0xA4CF) || is_within(code, 0xAC00, 0xD7A3) ||
           is_within(code, 0xF900, 0xFAFF) || is_within(code, 0xFF01, 0xFF9F) ||
           is_within(code, 0x1F300, 0x1FAFF) || is_within(code, 0x20000, 0x3FFFD);
}

static txb_baked_class classify_wide(uint32_t code)
{
    static const uint16_t openers[] = {0x3008, 0x300A, 0x300C, 0x300E, 0x3010,
                                       0x3014, 0x3016, 0x3018, 0x301A, 0x301D,
                                       0xFF08, 0xFF3B, 0xFF5B, 0xFF5F, 0xFF62};
    /* Closing brackets, stops, small kana, and the marks of voicing, length and repetition. */
    static const uint16_t closers[] = {
        0x3001, 0x3002, 0x3005, 0x3009, 0x300B, 0x300D, 0x300F, 0x3011, 0x3015, 0x3017, 0x3019,
        0x301B, 0x301C, 0x301E, 0x301F, 0x303B, 0x3041, 0x3043, 0x3045, 0x3047, 0x3049, 0x3063,
        0x3083, 0x3085, 0x3087, 0x308E, 0x3095, 0x3096, 0x3099, 0x309A, 0x309B, 0x309C, 0x309D,
        0x309E, 0x30A0, 0x30A1, 0x30A3, 0x30A5, 0x30A7, 0x30A9, 0x30C3, 0x30E3, 0x30E5, 0x30E7,
        0x30EE, 0x30F5, 0x30F6, 0x30FB, 0x30FC, 0x30FD, 0x30FE, 0x31F0, 0x31F1, 0x31F2, 0x31F3,
        0x31F4, 0x31F5, 0x31F6, 0x31F7, 0x31F8, 0x31F9, 0x31FA, 0x31FB, 0x31FC, 0x31FD, 0x31FE,
        0x31FF, 0xFF01, 0xFF05, 0xFF09, 0xFF0C, 0xFF0E, 0xFF1A, 0xFF1B, 0xFF1F, 0xFF3D, 0xFF5D,
        0xFF60, 0xFF61, 0xFF63, 0xFF64, 0xFF65, 0xFF67, 0xFF68, 0xFF69, 0xFF6A, 0xFF6B, 0xFF6C,
        0xFF6D, 0xFF6E, 0xFF6F, 0xFF70, 0xFF9E, 0xFF9F};
    if (is_listed(code, closers, TXB_COUNT(closers)))
        return TXB_BAKED_WIDE_CLOSE_PUNCTUATION;
    if (is_listed(code, openers, TXB_COUNT(openers)))
        return TXB_BAKED_WIDE_OPEN_PUNCTUATION;
    return TXB_BAKED_IDEOGRAPH;
}

/* Controls, the soft hyphen, joiners, direction marks, variation selectors and tags. */
static bool is_invisible(uint32_t code)
{
    return code < ' ' || is_within(code, 0x7F, 0x9F) || code == 0xAD || code == 0x34F ||
           code == 0x61C || is_within(code, 0x200C, 0x200F) || is_within(code, 0x202A, 0x202E) ||
           is_within(code, 0x2060, 0x206F) || is_within(code, 0xFE00, 0xFE0F) || code == 0xFEFF ||
           is_within(code, 0xE0000, 0xE0FFF);
}

txb_baked_class txb_baked_classify(uint32_t code)
{
    static const uint16_t openers[] = {'(', '[', '{', 0xA1, 0xBF, 0x2018, 0x201C};
    static const uint16_t closers[] = {'!', ')', ',',    '.',    ':',    ';',    '?',
                                       ']', '}', 0x2019, 0x201D, 0x2025, 0x2026, 0x203C};
    if (is_within(code, 'a', 'z') || is_within(code, 'A', 'Z'))
        return TXB_BAKED_LETTER;
    if (is_within(code, '0', '9'))
        return TXB_BAKED_DIGIT;
    if (code == 0xA0 || code == 0x2007 || code == 0x202F)
        return TXB_BAKED_GLUE;
    if (code == ' ' || code == '\t' || is_within(code, 0x2000, 0x200A) || code == 0x3000)
        return TXB_BAKED_SPACE;
    if (code == 0x200B)
        return TXB_BAKED_ZERO_WIDTH_SPACE;
    if (is_within(code, '\n', '\r') || code == 0x85 || is_within(code, 0x2028, 0x2029))
        return TXB_BAKED_NEWLINE;
    if (code == '-' || code == 0x2010 || is_within(code, 0x2012, 0x2014))
        return TXB_BAKED_HYPHEN;
    if (is_wide(code))
        return classify_wide(code);
    if (is_listed(code, openers, TXB_COUNT(openers)))
        return TXB_BAKED_OPEN_PUNCTUATION;
    if (is_listed(code, closers, TXB_COUNT(closers)))
        return TXB_BAKED_CLOSE_PUNCTUATION;
    return is_invisible(code) ? TXB_BAKED_INVISIBLE : TXB_BAKED_LETTER;
}
