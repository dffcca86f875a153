#include "unicode/sanitize.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/math.h"
#include "base/utf8.h"

constexpr int MAX_MARK_COUNT = 8; /* on one base; enough for Tibetan and Burmese stacks */

/* Removes one character from `input`. Each ill-formed subsequence gives U+FFFD, and CRLF gives LF.
 */
static UChar32 read_code_point(txb_slice *input)
{
    const uint8_t *bytes = (const uint8_t *)input->text;
    int32_t length = (int32_t)TXB_MIN(input->length, (size_t)U8_MAX_LENGTH);
    int32_t index = length > 1 && bytes[0] == '\r' && bytes[1] == '\n';
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(bytes, index, length, code_point);
    *input = (txb_slice){input->text + index, input->length - (size_t)index};
    return code_point;
}

static bool is_line_ending(UChar32 code_point)
{
    return (code_point >= '\n' && code_point <= '\r') || code_point == 0x85 ||
           code_point == 0x2028 || code_point == 0x2029;
}

/* These affect the order of the text that follows them. The implicit marks, such as RLM, do not. */
static bool is_explicit_bidi_control(UChar32 code_point)
{
    return (code_point >= 0x202A && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* Returns the replacement of `code_point`, or 0 to remove it. `mark_count` counts the combining
 * marks since the last base; an invisible character is not a base. */
static UChar32 filter_code_point(UChar32 code_point, bool keep_lines, size_t *mark_count)
{
    uint32_t category = U_GET_GC_MASK(code_point);
    if (is_line_ending(code_point))
        code_point = keep_lines ? '\n' : ' ';
    else if (code_point == '\t')
        code_point = ' ';
    else if (category & U_GC_CC_MASK || is_explicit_bidi_control(code_point))
        return 0;
    if (category & U_GC_M_MASK)
        return ++*mark_count <= MAX_MARK_COUNT ? code_point : 0;
    if (!(category & U_GC_CF_MASK) &&
        !u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
        *mark_count = 0;
    return code_point;
}

size_t txb_sanitize_text(txb_slice input, txb_sanitize_rules rules, char *text, size_t capacity)
{
    size_t length = 0;
    for (size_t mark_count = 0; input.length;) {
        UChar32 code_point =
            filter_code_point(read_code_point(&input), rules.keep_lines, &mark_count);
        if (!code_point)
            continue;
        char bytes[U8_MAX_LENGTH];
        txb_slice output = rules.escape && code_point == rules.escaped_character
                               ? txb_slice_of(rules.escape)
                               : (txb_slice){bytes, txb_utf8_encode((uint32_t)code_point, bytes)};
        if (output.length >= capacity - length)
            break;
        memcpy(text + length, output.text, output.length);
        length += output.length;
    }
    text[length] = '\0';
    return length;
}
