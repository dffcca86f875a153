#include "baked/json.h"

#include "base/math.h"

constexpr int MAX_DEPTH = 64; /* an atlas nests 9 deep */

typedef struct scanner {
    const char *at, *end;
    txb_baked_container *next_container;
    const char *message; /* of an error at `at`; NULL for a generic syntax error */
} scanner;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool accept(scanner *input, char expected)
{
    bool is_match = input->at < input->end && *input->at == expected;
    input->at += is_match;
    return is_match;
}

static inline void scan_whitespace(scanner *input)
{
    const char *at = input->at;
    while (at < input->end && *at <= ' ' && txb_json_is_whitespace(*at))
        at++;
    input->at = at;
}

static inline bool scan_digits(scanner *input)
{
    const char *at = input->at;
    while (at < input->end && is_digit(*at))
        at++;
    bool has_digits = at > input->at;
    input->at = at;
    return has_digits;
}

static bool scan_number(scanner *input)
{
    accept(input, '-');
    if (!scan_digits(input) || (accept(input, '.') && !scan_digits(input)))
        return false;
    if (!accept(input, 'e') && !accept(input, 'E'))
        return true;
    if (!accept(input, '+'))
        accept(input, '-');
    return scan_digits(input);
}

static bool scan_literal(scanner *input, const char *literal)
{
    while (*literal && accept(input, *literal))
        literal++;
    return !*literal;
}

static inline bool scan_string(scanner *input)
{
    if (!accept(input, '"'))
        return false;
    const char *start = input->at;
    const char *at = start;
    bool is_plain_ascii = true;
    for (; at < input->end && *at != '"'; at++) {
        if ((signed char)*at < ' ' || *at == '\\') {
            is_plain_ascii = false;
            at += *at == '\\' && at + 1 < input->end;
        }
    }
    input->at = at;
    if (!accept(input, '"'))
        return false;
    if (is_plain_ascii)
        return true;
    size_t offset = 0;
    input->message = txb_json_check_bytes((txb_slice){start, (size_t)(input->at - start)}, &offset);
    input->at = start + offset;
    return !input->message;
}

static bool scan_key(scanner *input)
{
    scan_whitespace(input);
    if (!scan_string(input))
        return false;
    scan_whitespace(input);
    return accept(input, ':');
}

static bool scan_scalar(scanner *input)
{
    switch (input->at < input->end ? *input->at : '\0') {
    case '"':
        return scan_string(input);
    case 't':
        return scan_literal(input, "true");
    case 'f':
        return scan_literal(input, "false");
    case 'n':
        return scan_literal(input, "null");
    default:
        return scan_number(input);
    }
}

static bool is_at_container(const scanner *input)
{
    return input->at < input->end && (*input->at == '[' || *input->at == '{');
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it */
static bool scan_container(scanner *input, int depth)
{
    if (depth == MAX_DEPTH) {
        input->message = "arrays and objects are nested more than 64 deep";
        return false;
    }
    const char *start = input->at++;
    char closing_bracket = *start == '{' ? '}' : ']';
    txb_baked_container *container = input->next_container++;
    uint32_t child_count = 0;
    for (scan_whitespace(input); !accept(input, closing_bracket); child_count++) {
        if ((child_count && !accept(input, ',')) || (*start == '{' && !scan_key(input)))
            return false;
        scan_whitespace(input);
        if (!(is_at_container(input) ? scan_container(input, depth + 1) : scan_scalar(input)))
            return false;
        scan_whitespace(input);
    }
    *container = (txb_baked_container){(uint32_t)(input->at - start), child_count,
                                       (uint32_t)(input->next_container - container - 1)};
    return true;
}

size_t txb_baked_count_containers(txb_slice json)
{
    uint32_t count = 0;
    for (size_t i = 0; i < json.length; i++)
        count += (json.text[i] == '[') | (json.text[i] == '{');
    return count;
}

txb_baked_value txb_baked_index_json(txb_slice json, txb_baked_container *index,
                                     txb_json_error *error)
{
    scanner input = {json.text, json.text + json.length, index, nullptr};
    if (!scan_literal(&input, "\xEF\xBB\xBF")) /* a byte-order mark */
        input.at = json.text;
    scan_whitespace(&input);
    txb_baked_value root = {.text = is_at_container(&input) ? input.at : nullptr,
                            .container = index};
    if (root.text ? scan_container(&input, 0) : scan_scalar(&input)) {
        scan_whitespace(&input);
        if (input.at == input.end)
            return root;
    }
    size_t offset = (size_t)(input.at - json.text);
    *error =
        (txb_json_error){txb_get_source_location(json.text, offset),
                         input.message ? input.message : txb_json_describe_error(json, offset)};
    return (txb_baked_value){};
}

/* The text is valid and inside a container from here on, so nothing tests for its end. */

static inline const char *find_closing_quote(const char *opening_quote)
{
    const char *at = opening_quote + 1;
    for (; *at != '"'; at++) {
        if (*at == '\\')
            at++;
    }
    return at;
}

static inline const char *skip_separators(const char *at)
{
    while (*at <= ' ' || *at == ',' || *at == ':')
        at++;
    return at;
}

txb_baked_iterator txb_baked_iterate(txb_baked_value parent)
{
    size_t count = txb_baked_count_children(parent);
    if (!count)
        return (txb_baked_iterator){};
    return (txb_baked_iterator){parent.text + 1, parent.container + 1, count, *parent.text == '{'};
}

bool txb_baked_next_child(txb_baked_iterator *iterator, txb_baked_value *child)
{
    if (!iterator->remaining_count)
        return false;
    const char *at = skip_separators(iterator->next);
    txb_slice key = {at, 0};
    if (iterator->has_keys) {
        const char *closing_quote = find_closing_quote(at);
        key = (txb_slice){at + 1, (size_t)(closing_quote - at - 1)};
        at = skip_separators(closing_quote + 1);
    }
    *child = (txb_baked_value){key, at, iterator->container};
    if (--iterator->remaining_count == 0)
        return true;
    if (*at == '[' || *at == '{') {
        at += iterator->container->length;
        iterator->container += 1 + iterator->container->descendant_count;
    } else {
        for (at = *at == '"' ? find_closing_quote(at) : at; *at != ',';)
            at++;
    }
    iterator->next = at;
    return true;
}

double txb_baked_decode_number(txb_baked_value value)
{
    constexpr int MAX_EXPONENT = 400;                            /* past the range of a double */
    constexpr int64_t MAX_SIGNIFICAND = 100'000'000'000'000'000; /* more digits are dropped */
    const char *at = value.text + (*value.text == '-');
    int64_t significand = 0;
    int exponent = 0;
    for (; is_digit(*at); at++) {
        if (significand < MAX_SIGNIFICAND)
            significand = significand * 10 + (*at - '0');
        else
            exponent++;
    }
    for (at += *at == '.'; is_digit(*at); at++) {
        if (significand < MAX_SIGNIFICAND) {
            significand = significand * 10 + (*at - '0');
            exponent--;
        }
    }
    if (*at == 'e' || *at == 'E') {
        int sign = *++at == '-' ? -1 : 1;
        int magnitude = 0;
        for (at += !is_digit(*at); is_digit(*at); at++)
            magnitude = TXB_MIN(magnitude * 10 + (*at - '0'), MAX_EXPONENT);
        exponent += sign * magnitude;
    }
    double number = (double)(*value.text == '-' ? -significand : significand);
    if (!exponent || !significand)
        return number;
    double scale = 1;
    for (int i = TXB_MIN(TXB_MAX(exponent, -exponent), MAX_EXPONENT); i > 0; i--)
        scale *= 10;
    return exponent < 0 ? number / scale : number * scale;
}

txb_slice txb_baked_get_raw_string(txb_baked_value value)
{
    return (txb_slice){value.text + 1, (size_t)(find_closing_quote(value.text) - value.text - 1)};
}
