/* Bidirectional embedding levels, by UAX #9. */
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "unicode/icu.h"
#include "unicode/unicode.h"

/* ICU's bracket pairing takes, for each character, time proportional to the number of brackets that
 * have been opened since none was open. UAX #9 requires support for only 63 nested brackets. */
constexpr int MAX_OPENED_BRACKET_COUNT = 128;

static bool is_isolate_initiator(UChar unit)
{
    return unit >= 0x2066 && unit <= 0x2068;
}

/* Returns the depth of `stack`, which holds the indices of opening brackets and isolate initiators,
 * after the closing bracket or pop directional isolate `closing`. */
static size_t close_bracket(const UChar *units, const int32_t *stack, size_t depth, UChar closing)
{
    constexpr UChar POP_DIRECTIONAL_ISOLATE = 0x2069;
    for (size_t i = depth; i-- > 0;) {
        if (is_isolate_initiator(units[stack[i]]))
            return closing == POP_DIRECTIONAL_ISOLATE ? i : depth;
        if (u_getBidiPairedBracket(units[stack[i]]) == closing)
            return i;
    }
    return depth;
}

/* Each time that MAX_OPENED_BRACKET_COUNT is reached, replaces the brackets that are still open
 * with a neutral character, which is how an unpaired bracket is resolved. */
static void limit_open_brackets(UChar *units, int32_t length)
{
    int32_t stack[MAX_OPENED_BRACKET_COUNT];
    size_t depth = 0;
    size_t opened_count = 0;
    for (int32_t i = 0; i < length; i++) {
        int type = u_getIntPropertyValue(units[i], UCHAR_BIDI_PAIRED_BRACKET_TYPE);
        if (type == U_BPT_CLOSE || u_charDirection(units[i]) == U_POP_DIRECTIONAL_ISOLATE)
            depth = close_bracket(units, stack, depth, units[i]);
        if (type != U_BPT_OPEN && !is_isolate_initiator(units[i]))
            continue;
        for (; opened_count == MAX_OPENED_BRACKET_COUNT && depth; depth--) {
            if (!is_isolate_initiator(units[stack[depth - 1]]))
                units[stack[depth - 1]] = '!';
        }
        opened_count = depth ? opened_count + 1 : 1;
        stack[depth++] = i;
    }
}

uint8_t *txb_unicode_get_bidi_levels(txb_unicode *unicode, const uint32_t *code_points,
                                     size_t count, texbake_direction direction,
                                     uint8_t *paragraph_level)
{
    int32_t length = 0;
    UChar *units = txb_icu_convert_to_utf16(unicode->env, code_points, count, &length);
    uint8_t *levels = txb_scratch_allocate(unicode->env, count, sizeof *levels);
    if (!units || !levels)
        return nullptr;
    if (length > MAX_OPENED_BRACKET_COUNT)
        limit_open_brackets(units, length);
    UErrorCode error = U_ZERO_ERROR;
    if (!unicode->bidi)
        unicode->bidi = ubidi_openSized(0, 0, &error);
    UBiDiLevel base = direction == TEXBAKE_DIRECTION_AUTO ? UBIDI_DEFAULT_LTR
                                                          : direction == TEXBAKE_DIRECTION_RTL;
    ubidi_setPara(unicode->bidi, units, length, base, nullptr, &error);
    const UBiDiLevel *unit_levels = ubidi_getLevels(unicode->bidi, &error);
    if (!txb_icu_check_status(unicode->env, error, "order the text"))
        return nullptr;
    for (size_t i = 0, unit = 0; i < count; unit += U16_LENGTH(code_points[i]), i++)
        levels[i] = unit_levels[unit];
    *paragraph_level = ubidi_getParaLevel(unicode->bidi);
    return levels;
}

void txb_unicode_get_visual_order(const uint8_t *levels, size_t count, int32_t *order)
{
    ubidi_reorderVisual(levels, (int32_t)count, order);
}
