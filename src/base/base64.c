#include "base/base64.h"

#include "base/math.h"

bool txb_append_base64(txb_env *env, txb_string *text, txb_slice bytes)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    constexpr int PADDING = 64;
    if (!TXB_RESERVE(env, text, (bytes.length + 2) / 3 * 4 + 1))
        return false;
    for (size_t at = 0; at < bytes.length; at += 3) {
        size_t count = TXB_MIN(bytes.length - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes.text[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            text->items[text->count++] = digits[i <= count ? group >> (18 - 6 * i) & 63 : PADDING];
    }
    text->items[text->count] = '\0';
    return true;
}
