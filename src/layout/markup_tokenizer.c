#include "layout/markup_tokenizer.h"

#include <string.h>

#include "base/color.h"

/* Bounds the work for each bracket that starts no tag. */
constexpr size_t MAX_TAG_LENGTH = 2048;

static txb_slice skip_bytes(txb_slice text, size_t count)
{
    return (txb_slice){text.text + count, text.length - count};
}

static txb_slice skip_spaces(txb_slice text)
{
    while (text.length && text.text[0] == ' ')
        text = skip_bytes(text, 1);
    return text;
}

static size_t measure_name(txb_slice text)
{
    size_t length = 0;
    for (; length < text.length; length++) {
        char c = text.text[length];
        bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        if (!is_letter && !(c >= '0' && c <= '9') && c != '_' && c != '-')
            break;
    }
    return length;
}

static bool starts_with_attribute(txb_slice text)
{
    size_t length = measure_name(text);
    return length && length < text.length && text.text[length] == '=';
}

/* The length, with both quotes, of the quoted string that starts `text`; 0 if there is none. */
static size_t measure_quoted(txb_slice text)
{
    if (!text.length || (text.text[0] != '"' && text.text[0] != '\''))
        return 0;
    const char *end = memchr(text.text + 1, text.text[0], text.length - 1);
    return end ? (size_t)(end - text.text) + 1 : 0;
}

/* A value without quotes may hold spaces, and ends where the next attribute starts. */
static txb_slice read_value(txb_slice *rest)
{
    size_t length = measure_quoted(*rest);
    txb_slice value = {rest->text + (length != 0), length ? length - 2 : 0};
    if (!length) {
        while (length < rest->length &&
               !(rest->text[length] == ' ' && starts_with_attribute(skip_bytes(*rest, length + 1))))
            length++;
        value = txb_slice_split(&(txb_slice){rest->text, length}, "");
    }
    *rest = skip_spaces(skip_bytes(*rest, length));
    return value;
}

bool txb_read_attribute(txb_slice *attributes, txb_slice *name, txb_slice *value)
{
    if (!attributes->length)
        return false;
    *name = txb_slice_split(attributes, "=");
    *value = read_value(attributes);
    return true;
}

/* The length of `text` before the closing bracket, or 0 if it has none outside quoted values. */
static size_t measure_body(const txb_markup_syntax *syntax, txb_slice text)
{
    text.length = TXB_MIN(text.length, MAX_TAG_LENGTH);
    for (size_t i = 0; i < text.length && text.text[i] != syntax->opening_bracket; i++) {
        if (text.text[i] == syntax->closing_bracket)
            return i;
        if (text.text[i] == '=')
            i += measure_quoted(skip_bytes(text, i + 1));
    }
    return 0;
}

static const txb_tag_type *find_tag_type(const txb_markup_syntax *syntax, txb_slice name)
{
    for (size_t i = 0; syntax->is_case_sensitive && i < name.length; i++) {
        if (name.text[i] >= 'A' && name.text[i] <= 'Z')
            return nullptr;
    }
    for (const txb_tag_type *type = syntax->tags; type->names; type++) {
        if (txb_slice_find_keyword(name, type->names))
            return type;
    }
    return nullptr;
}

/* `body` is the text between the brackets, and is not empty. */
static bool parse_body(const txb_markup_syntax *syntax, txb_slice body, txb_tag *tag)
{
    texbake_color color;
    if (body.text[0] == '#' && syntax->bare_color_tag && txb_color_parse(body, &color)) {
        tag->name = txb_slice_of(syntax->bare_color_tag);
        tag->value = body;
        return true;
    }
    tag->is_closing = body.text[0] == '/';
    body = skip_bytes(body, tag->is_closing);
    tag->name = (txb_slice){body.text, measure_name(body)};
    txb_slice rest = skip_bytes(body, tag->name.length);
    if (rest.length && rest.text[0] == '=') {
        rest = skip_bytes(rest, 1);
        tag->value = read_value(&rest);
    }
    rest = skip_spaces(rest);
    bool is_self_closing = syntax->opening_bracket == '<' && txb_slice_is(rest, "/");
    tag->attributes = skip_bytes(rest, is_self_closing);
    return tag->name.length && (!tag->attributes.length || starts_with_attribute(tag->attributes));
}

bool txb_find_tag(const txb_markup_syntax *syntax, txb_slice source, size_t offset, txb_tag *tag)
{
    while (offset < source.length) {
        const char *bracket =
            memchr(source.text + offset, syntax->opening_bracket, source.length - offset);
        if (!bracket)
            break;
        offset = (size_t)(bracket - source.text) + 1;
        txb_slice body = {bracket + 1, measure_body(syntax, skip_bytes(source, offset))};
        *tag = (txb_tag){.start = offset - 1,
                         .end = offset + body.length + 1,
                         .value = {bracket, 0},
                         .attributes = {bracket, 0}};
        if (body.length && parse_body(syntax, body, tag)) {
            tag->type = find_tag_type(syntax, tag->name);
            return true;
        }
    }
    return false;
}
