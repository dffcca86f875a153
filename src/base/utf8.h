#ifndef TXB_BASE_UTF8_H
#define TXB_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Reads the character at the start of `length` bytes, of which there is at least one. Returns how
 * many it takes, or 0 if they are not well-formed UTF-8. */
static inline size_t txb_utf8_decode(const char *text, size_t length, uint32_t *code_point)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint32_t code = *code_point = bytes[0];
    if (code < 0x80)
        return 1;
    size_t size = 2U + (code >= 0xE0) + (code >= 0xF0);
    if (code < 0xC2 || code > 0xF4 || size > length)
        return 0;
    code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if ((size == 3 && code < 0x800) || (size == 4 && code < 0x10000) || code > 0x10FFFF ||
        (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    *code_point = code;
    return size;
}

/* Turns each run of bytes that are not well-formed into one question mark. A message needs this,
 * because it may quote bad input, or cut a long quotation inside a character. */
static inline void txb_utf8_sanitize(char *text)
{
    const char *from = text;
    const char *end = text + strlen(text);
    for (bool was_bad = false; from < end;) {
        uint32_t code = 0;
        size_t size = txb_utf8_decode(from, (size_t)(end - from), &code);
        memmove(text, from, size);
        text += size;
        from += size ? size : 1;
        if (!size && !was_bad)
            *text++ = '?';
        was_bad = !size;
    }
    *text = '\0';
}

/* Writes a code point, and returns how many bytes it took. */
static inline size_t txb_utf8_encode(uint32_t code, char bytes[4])
{
    size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(size == 1 ? code : (code | 0xF00U >> size) & 0xFF);
    return size;
}

#endif
