/* Growable arrays in scratch memory. An all-zero array is empty. Growing moves the items, and an
 * array must not grow between a scratch mark and its rewind if it is used after that. */
#ifndef TXB_BASE_ARRAY_H
#define TXB_BASE_ARRAY_H

#include "base/env.h"

#define TXB_ARRAY(type)         \
    struct {                    \
        typeof(type) *items;    \
        size_t count, capacity; \
    }

/* Makes room for `extra` more items, and is false if it cannot. `items` is then never NULL. */
#define TXB_RESERVE(env, array, extra)                                                         \
    (((array)->items && (array)->capacity - (array)->count >= (size_t)(extra)) ||              \
     ((array)->items = txb_array_grow(env, (array)->items, (array)->count, &(array)->capacity, \
                                      extra, sizeof *(array)->items)) != nullptr)

/* Appends an item, and is false if it cannot. */
#define TXB_PUSH(env, array, ...) \
    (TXB_RESERVE(env, array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

void *txb_array_grow(txb_env *env, const void *items, size_t count, size_t *capacity, size_t extra,
                     size_t item_size);

/* A string being built. Once anything is appended, a zero byte follows its `count` bytes. */
typedef TXB_ARRAY(char) txb_string;

bool txb_append(txb_env *env, txb_string *string, const void *bytes, size_t size);
bool txb_append_text(txb_env *env, txb_string *string, const char *text);
bool txb_append_format(txb_env *env, txb_string *string, const char *format, ...) TXB_PRINTF(3, 4);

#endif
