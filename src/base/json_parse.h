/* Parses JSON with cJSON, and refuses what that would let pass or silently change. It is inline so
 * that texbake::baked can have it too. */
#ifndef TXB_BASE_JSON_PARSE_H
#define TXB_BASE_JSON_PARSE_H

#include <string.h>

#include <cJSON.h>

#include "base/slice.h"
#include "base/source_location.h"
#include "base/utf8.h"

typedef struct txb_json_error {
    txb_source_location place;
    const char *problem;
} txb_json_error;

static inline bool txb_json_is_whitespace(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

/* Takes what follows a backslash. cJSON ends a string at \u0000, and at a \u without its digits. */
static inline const char *txb_json_check_escape(const char *at, size_t length)
{
    bool is_valid = length && *at && strchr("\"\\/bfnrtu", *at);
    for (size_t i = 1; is_valid && *at == 'u' && i <= 4; i++)
        is_valid = i < length && txb_hex_digit(at[i]) >= 0;
    if (!is_valid)
        return "not a JSON escape; write a backslash as \\\\, and paths with /";
    return *at == 'u' && memcmp(at, "u0000", 5) == 0 ? "a string cannot hold \\u0000" : nullptr;
}

/* Moves `at` to the first flaw and describes it, or else to the end. */
static inline const char *txb_json_check_bytes(txb_slice json, size_t *at)
{
    for (size_t size = 0; *at < json.length; *at += size) {
        const char *next = json.text + *at;
        uint32_t code = 0;
        size = txb_utf8_decode(next, json.length - *at, &code);
        if (!size || (code < ' ' && !txb_json_is_whitespace(*next)))
            return size ? "not valid JSON, which has no control characters" : "not valid UTF-8";
        const char *problem =
            code == '\\' ? txb_json_check_escape(next + 1, json.length - *at - 1) : nullptr;
        if (problem)
            return problem;
        size += code == '\\';
    }
    /* Before version 1.7.18, cJSON reads past text that ends with a comma. */
    return json.length && json.text[json.length - 1] == ',' ? "the JSON ends too soon" : nullptr;
}

static inline const char *txb_json_describe_error(txb_slice json, size_t at)
{
    if (at == json.length || (at + 1 == json.length && txb_json_is_whitespace(json.text[at])))
        return "the JSON ends too soon";
    return json.text[at] == '/'
               ? "not valid JSON, which has no comments"
               : "not valid JSON; is a comma, quote or bracket missing, or one too many?";
}

/* Returns a tree for cJSON_Delete(), or NULL. cJSON writes a global variable meanwhile. */
static inline cJSON *txb_json_parse(txb_slice json, txb_json_error *fault)
{
    size_t at = 0;
    const char *problem = txb_json_check_bytes(json, &at);
    if (!problem) {
        const char *end = json.text;
        cJSON *root = cJSON_ParseWithLengthOpts(json.text, json.length, &end, false);
        at = (size_t)(end - json.text);
        while (root && at < json.length && txb_json_is_whitespace(json.text[at]))
            at++;
        if (root && at == json.length)
            return root;
        problem = txb_json_describe_error(json, at);
        cJSON_Delete(root);
    }
    *fault = (txb_json_error){txb_get_source_location(json.text, at), problem};
    return nullptr;
}

#endif
