#include "atlas/charset_file.h"

#include <string.h>

#include "atlas/charset.h"
#include "base/source_location.h"
#include "base/utf8.h"

typedef struct parser {
    txb_env *env;
    const char *start, *at, *end;
    txb_string *ranges;
    bool has_syntax; /* something other than strings, or than one decimal number */
} parser;

static bool fail_expecting(const parser *input, const char *expected)
{
    txb_source_location location =
        txb_get_source_location(input->start, (size_t)(input->at - input->start));
    (void)TXB_FAIL_CODE(input->env, TEXBAKE_ERROR_DATA, "invalid-charset-file",
                        "line %zu, column %zu: expected %s", location.line, location.column,
                        expected);
    input->env->line = location.line;
    return false;
}

static bool accept(parser *input, const char *prefix)
{
    size_t length = strlen(prefix);
    bool is_match =
        (size_t)(input->end - input->at) >= length && memcmp(input->at, prefix, length) == 0;
    input->at += is_match ? length : 0;
    return is_match;
}

static void skip_any(parser *input, const char *characters)
{
    while (input->at < input->end && txb_is_one_of(*input->at, characters))
        input->at++;
}

static txb_slice take_until(parser *input, const char *terminators)
{
    const char *start = input->at;
    while (input->at < input->end && !txb_is_one_of(*input->at, terminators))
        input->at++;
    return (txb_slice){start, (size_t)(input->at - start)};
}

static void skip_separators(parser *input)
{
    for (skip_any(input, " \t\r\n,;"); accept(input, "#"); skip_any(input, " \t\r\n,;"))
        take_until(input, "\n");
}

static bool add_range(parser *input, uint32_t first, uint32_t last)
{
    if (first > last)
        return fail_expecting(input, "a range whose first code point is not above its last");
    return txb_append_format(input->env, input->ranges, "%u-%u,", (unsigned)first, (unsigned)last);
}

/* Reads one character between quotes, which may be escaped. */
static bool read_quoted_character(parser *input, uint32_t *code_point)
{
    static const char escapes[] = "0nrst";
    bool is_escaped = accept(input, "\\");
    if (input->at == input->end)
        return fail_expecting(input, "a closing quote");
    const char *escape = is_escaped && *input->at ? strchr(escapes, *input->at) : nullptr;
    input->at += txb_utf8_decode(input->at, (size_t)(input->end - input->at), code_point);
    if (escape)
        *code_point = (uint8_t)"\0\n\r \t"[escape - escapes];
    return true;
}

static bool read_code_point(parser *input, uint32_t *code_point)
{
    if (accept(input, "'")) {
        input->has_syntax = true;
        return read_quoted_character(input, code_point) &&
               (accept(input, "'") || fail_expecting(input, "one character between ' and '"));
    }
    const char *start = input->at;
    txb_slice number = take_until(input, " \t\r\n,;-]#");
    if (txb_parse_code_point(number, false, code_point)) {
        input->has_syntax |= number.length > 2 && txb_hex_digit(number.text[1]) < 0;
        return true;
    }
    input->at = start;
    return fail_expecting(input, "a code point up to 0x10FFFF, such as 65, 0x41 or 'A'");
}

static bool read_string(parser *input)
{
    uint32_t code_point = 0;
    while (!accept(input, "\"")) {
        if (!read_quoted_character(input, &code_point) || !add_range(input, code_point, code_point))
            return false;
    }
    return true;
}

static bool read_bracketed_range(parser *input)
{
    uint32_t bounds[2];
    for (size_t i = 0; i < 2; i++) {
        skip_separators(input);
        if (!read_code_point(input, &bounds[i]))
            return false;
    }
    skip_separators(input);
    input->has_syntax = true;
    return (accept(input, "]") || fail_expecting(input, "] after two code points")) &&
           add_range(input, bounds[0], bounds[1]);
}

/* A code point, or two with a hyphen between them. */
static bool read_plain_range(parser *input)
{
    uint32_t first = 0;
    if (!read_code_point(input, &first))
        return false;
    uint32_t last = first;
    if (accept(input, "-") && !read_code_point(input, &last))
        return false;
    input->has_syntax |= last > first && first >= ' ';
    return add_range(input, first, last);
}

static bool read_items(parser *input)
{
    for (skip_separators(input); input->at < input->end; skip_separators(input)) {
        bool is_read = accept(input, "\"")  ? read_string(input)
                       : accept(input, "[") ? read_bracketed_range(input)
                       : accept(input, "@include")
                           ? fail_expecting(input, "no @include, since a build could not track it; "
                                                   "pass each file as a --charset-file")
                           : read_plain_range(input);
        if (!is_read)
            return false;
    }
    return true;
}

/* A .bmfc file has its set on lines that start with "chars=", among other settings. */
static bool read_file(parser *input)
{
    bool is_bmfc = false;
    for (parser lines = *input; lines.at < lines.end; accept(&lines, "\n")) {
        bool has_chars = accept(&lines, "chars=");
        parser line = lines;
        take_until(&lines, "\n");
        line.end = lines.at;
        if (has_chars && !read_items(&line))
            return false;
        is_bmfc |= has_chars;
    }
    input->has_syntax = is_bmfc;
    return is_bmfc || read_items(input);
}

bool txb_parse_charset_file(txb_env *env, txb_slice text, txb_string *ranges)
{
    return read_file(&(parser){env, text.text, text.text, text.text + text.length, ranges, false});
}

bool txb_is_charset_file(txb_env *env, txb_slice text)
{
    txb_mark mark = env->scratch.top;
    txb_string ranges = {};
    parser input = {env, text.text, text.text, text.text + text.length, &ranges, false};
    bool is_charset = read_file(&input) && input.has_syntax;
    txb_arena_rewind(&env->scratch, mark);
    return is_charset;
}
