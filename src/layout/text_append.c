#include "layout/text_append.h"

#include "base/utf8.h"

/* txb_text_read() reserves a character for each source byte, which only markup can exceed. */
static bool reserve_characters(txb_text *text, size_t extra)
{
    if (text->capacity - text->count >= extra)
        return true;
    txb_env *env = text->unicode->env;
    size_t capacity = 2 * text->count + extra;
    uint32_t *code_points = txb_scratch_allocate(env, capacity, sizeof *code_points);
    txb_char *chars = txb_scratch_allocate(env, capacity, sizeof *chars);
    if (!code_points || !chars)
        return false;
    memcpy(code_points, text->code_points, text->count * sizeof *code_points);
    memcpy(chars, text->chars, text->count * sizeof *chars);
    text->code_points = code_points;
    text->chars = chars;
    text->capacity = capacity;
    return true;
}

static inline void append_reserved(txb_text *text, uint32_t code_point, size_t start, size_t end,
                                   uint32_t style_index)
{
    txb_properties properties = txb_unicode_get_properties(text->unicode, code_point);
    unsigned flags = properties.tagged_flags & ((1U << TXB_CHAR_FLAG_BITS) - 1);
    if (flags & TXB_CHAR_CONTROL) {
        code_point = TXB_ZERO_WIDTH_SPACE;
        flags = TXB_CHAR_DEFAULT_IGNORABLE;
    }
    text->all_flags |= flags;
    text->code_points[text->count] = code_point;
    text->chars[text->count++] =
        (txb_char){nullptr, properties.script, (uint32_t)start, (uint32_t)end, style_index, flags};
}

bool txb_text_append_code_point(txb_text *text, uint32_t code_point, size_t start, size_t end,
                                uint32_t style_index)
{
    if (!reserve_characters(text, 1))
        return false;
    append_reserved(text, code_point, start, end, style_index);
    return true;
}

bool txb_text_append_source(txb_text *text, const char *source, size_t start, size_t end,
                            uint32_t style_index)
{
    if (!reserve_characters(text, end - start))
        return false;
    while (start < end) {
        uint32_t code_point = 0;
        size_t size = txb_utf8_decode(source + start, end - start, &code_point);
        if (!size)
            return TXB_FAIL_CODE(text->unicode->env, TEXBAKE_ERROR_TEXT, "invalid-utf8",
                                 "the text is not valid UTF-8: byte 0x%02X at offset %zu",
                                 (uint8_t)source[start], start);
        size += code_point == '\r' && start + 1 < end && source[start + 1] == '\n';
        append_reserved(text, code_point, start, start + size, style_index);
        start += size;
    }
    return true;
}
