#include "catalog/readers/escapes.h"

#include <string.h>

#include "base/utf8.h"

/* Parses up to `max_count` digits. Returns 0 if there are fewer than `min_count`. */
static uint32_t parse_digits(const char **cursor, int base, int min_count, int max_count)
{
    int value = 0;
    for (int i = 0; i < max_count; i++, ++*cursor) {
        int digit = txb_hex_digit(**cursor);
        if (digit < 0 || digit >= base)
            return i < min_count ? 0 : (uint32_t)value;
        value = value * base + digit;
    }
    return (uint32_t)value;
}

/* `*cursor` is at the u of \uXXXX. Returns 0 for bad digits or an unpaired surrogate. */
static uint32_t parse_utf16_escape(const char **cursor)
{
    ++*cursor;
    uint32_t high = parse_digits(cursor, 16, 4, 4);
    if (high < 0xD800 || high > 0xDFFF)
        return high;
    if (high > 0xDBFF || **cursor != '\\' || !txb_is_one_of((*cursor)[1], "uU"))
        return 0;
    *cursor += 2;
    uint32_t low = parse_digits(cursor, 16, 4, 4);
    return low >= 0xDC00 && low <= 0xDFFF ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : 0;
}

static uint32_t parse_escape(const char **cursor)
{
    static const char letters[] = "abfnrtv";
    if (txb_is_one_of(**cursor, "uU"))
        return parse_utf16_escape(cursor);
    if (txb_is_one_of(**cursor, "01234567"))
        return parse_digits(cursor, 8, 1, 3);
    char character = *(*cursor)++;
    const char *letter = strchr(letters, character);
    return (uint8_t)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : character);
}

bool txb_unescape(const txb_table *table, size_t line, txb_escape_syntax syntax, char *text)
{
    char *output = strchr(text, '\\');
    if (!output)
        return true;
    for (const char *cursor = output; *cursor;) {
        char character = *cursor++;
        if (character != '\\') {
            *output++ = character;
        } else if (txb_is_one_of(txb_is_one_of(*cursor, "1234567") ? '0' : *cursor,
                                 syntax.characters)) {
            uint32_t code_point = parse_escape(&cursor);
            if (!code_point)
                return TXB_TABLE_FAIL(table, line,
                                      "an escape gives no character; \\u takes four hexadecimal "
                                      "digits, and a backslash is written as \\\\");
            output += txb_utf8_encode(code_point, output);
        } else if (syntax.keeps_unknown) {
            *output++ = '\\';
        }
    }
    *output = '\0';
    return true;
}
