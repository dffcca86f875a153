#include "base/array.h"

#include <string.h>

#include "base/math.h"

void *txb_array_grow(txb_env *env, const void *items, size_t count, size_t *capacity, size_t extra,
                     size_t item_size)
{
    constexpr int MIN_CAPACITY = 4;
    size_t needed = extra > SIZE_MAX - count ? SIZE_MAX : count + extra;
    size_t grown = TXB_MAX(needed, 2 * count + MIN_CAPACITY);
    void *moved = txb_scratch_allocate(env, grown, item_size);
    *capacity = moved ? grown : 0;
    return moved && items ? memcpy(moved, items, count * item_size) : moved;
}

bool txb_append(txb_env *env, txb_string *string, const void *bytes, size_t size)
{
    if (!TXB_RESERVE(env, string, size + 1))
        return false;
    if (size)
        memcpy(string->items + string->count, bytes, size);
    string->count += size;
    string->items[string->count] = '\0';
    return true;
}

bool txb_append_text(txb_env *env, txb_string *string, const char *text)
{
    return txb_append(env, string, text, strlen(text));
}

bool txb_append_format(txb_env *env, txb_string *string, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = txb_format_list(env, format, arguments);
    va_end(arguments);
    return text && txb_append_text(env, string, text);
}
