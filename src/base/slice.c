#include "base/slice.h"

#include <string.h>

txb_slice txb_slice_of(const char *string)
{
    return string ? (txb_slice){string, strlen(string)} : (txb_slice){"", 0};
}

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool txb_slice_equals(txb_slice a, txb_slice b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++) {
        if (lower_case(a.text[i]) != lower_case(b.text[i]))
            return false;
    }
    return true;
}

bool txb_slice_is(txb_slice slice, const char *word)
{
    return txb_slice_equals(slice, txb_slice_of(word));
}

size_t txb_slice_find_keyword(txb_slice slice, const char *words)
{
    for (size_t rank = 1; words && *words; rank++) {
        txb_slice word = {words, 0};
        while (*words && *words++ != '|')
            word.length++;
        if (txb_slice_equals(word, slice))
            return rank;
    }
    return 0;
}

bool txb_slices_match(txb_slice a, txb_slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.text, b.text, a.length) == 0);
}

bool txb_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool txb_is_one_of(char c, const char *characters)
{
    return c && strchr(characters, c);
}

txb_slice txb_slice_split(txb_slice *rest, const char *separators)
{
    txb_slice part = {rest->text, *separators ? 0 : rest->length};
    while (part.length < rest->length && !txb_is_one_of(part.text[part.length], separators))
        part.length++;
    size_t taken = part.length + (part.length < rest->length);
    *rest = (txb_slice){rest->text + taken, rest->length - taken};

    while (part.length && part.text[0] == ' ')
        part = (txb_slice){part.text + 1, part.length - 1};
    while (part.length && part.text[part.length - 1] == ' ')
        part.length--;
    return part;
}

bool txb_slice_to_number(txb_slice slice, double *number)
{
    constexpr int LONGEST = 40;
    bool is_signed = slice.length && (slice.text[0] == '-' || slice.text[0] == '+');
    bool after_point = false;
    bool has_digit = false;
    double digits = 0;
    double divisor = 1;
    for (size_t i = is_signed; i < slice.length; i++) {
        char c = slice.text[i];
        if (c == '.' && !after_point) {
            after_point = true;
        } else if (c >= '0' && c <= '9' && i < LONGEST) {
            digits = digits * 10 + (c - '0');
            divisor *= after_point ? 10 : 1;
            has_digit = true;
        } else {
            return false;
        }
    }
    *number = (is_signed && slice.text[0] == '-' ? -digits : digits) / divisor;
    return has_digit;
}
