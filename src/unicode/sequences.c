#include "unicode/sequences.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "base/utf8.h"

constexpr int FIRST_COMBINING_MARK = 0x300;
constexpr int ZERO_WIDTH_JOINER = 0x200D;
constexpr int FIRST_TAG = 0xE0020; /* tags spell out the flag of a region */
constexpr int LAST_TAG = 0xE007F;

static bool are_joined(UChar32 previous, UChar32 next)
{
    int32_t first = u_getIntPropertyValue(previous, UCHAR_JOINING_TYPE);
    int32_t second = u_getIntPropertyValue(next, UCHAR_JOINING_TYPE);
    return (first == U_JT_DUAL_JOINING || first == U_JT_LEFT_JOINING ||
            first == U_JT_JOIN_CAUSING) &&
           (second == U_JT_DUAL_JOINING || second == U_JT_RIGHT_JOINING ||
            second == U_JT_JOIN_CAUSING);
}

/* Whether `next` modifies `base`, the last visible code point before it. */
static bool continues_sequence(UChar32 base, UChar32 next, bool follows_joiner)
{
    if (next < FIRST_COMBINING_MARK || base <= ' ')
        return false;
    int32_t base_class = u_getIntPropertyValue(base, UCHAR_GRAPHEME_CLUSTER_BREAK);
    switch (u_getIntPropertyValue(next, UCHAR_GRAPHEME_CLUSTER_BREAK)) {
    case U_GCB_REGIONAL_INDICATOR:
        return base_class == U_GCB_REGIONAL_INDICATOR;
    case U_GCB_V:
        return base_class == U_GCB_L || base_class == U_GCB_V || base_class == U_GCB_LV;
    case U_GCB_T:
        return u_getIntPropertyValue(base, UCHAR_HANGUL_SYLLABLE_TYPE) != U_HST_NOT_APPLICABLE;
    case U_GCB_EXTEND: /* the halfwidth katakana's sound marks are letters, and stand alone */
        return u_charType(next) != U_MODIFIER_LETTER;
    default:
        return U_GET_GC_MASK(next) & U_GC_M_MASK || are_joined(base, next) ||
               (follows_joiner && u_hasBinaryProperty(next, UCHAR_EXTENDED_PICTOGRAPHIC));
    }
}

/* Selectors and joiners draw nothing, and leave a usable glyph before them. */
static bool is_transparent(UChar32 code_point)
{
    return code_point >= FIRST_COMBINING_MARK &&
           (code_point < FIRST_TAG || code_point > LAST_TAG) &&
           u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

static uint32_t compose(txb_slice text)
{
    constexpr int CAPACITY = 16; /* no character decomposes into more */
    UChar source[CAPACITY];
    UChar normalized[CAPACITY];
    UChar32 code_points[2] = {};
    int32_t length = 0;
    UErrorCode error = U_ZERO_ERROR;
    u_strFromUTF8(source, CAPACITY, &length, text.text, (int32_t)text.length, &error);
    const UNormalizer2 *nfc = unorm2_getNFCInstance(&error);
    length = unorm2_normalize(nfc, source, length, normalized, CAPACITY, &error);
    u_strToUTF32(code_points, 2, &length, normalized, length, &error);
    return U_SUCCESS(error) && length == 1 ? (uint32_t)code_points[0] : 0;
}

bool txb_find_next_sequence(txb_slice *rest, txb_sequence *sequence)
{
    size_t start = 0;
    size_t end = 0; /* 0 until a code point continues the one at `start` */
    UChar32 base = 0;
    uint32_t code_point = 0;
    for (size_t offset = 0, size = 0; offset < rest->length; offset += size) {
        bool follows_joiner = code_point == ZERO_WIDTH_JOINER;
        size = txb_utf8_decode(rest->text + offset, rest->length - offset, &code_point);
        if (is_transparent((UChar32)code_point))
            continue;
        if (continues_sequence(base, (UChar32)code_point, follows_joiner))
            end = offset + size;
        else if (end)
            break;
        else
            start = offset;
        bool is_lone_mark = !end && U_GET_GC_MASK((UChar32)code_point) & U_GC_M_MASK;
        base = is_lone_mark ? 0 : (UChar32)code_point;
    }
    if (!end)
        return false;
    sequence->text = (txb_slice){rest->text + start, end - start};
    sequence->composed = compose(sequence->text);
    *rest = (txb_slice){rest->text + end, rest->length - end};
    return true;
}
