/* Serializes a cache key one field at a time, so that no padding or pointer gets into it. */
#ifndef TXB_STYLE_KEY_WRITER_H
#define TXB_STYLE_KEY_WRITER_H

#include <string.h>

/* Copies `size` bytes to `cursor`, and returns the position after them. */
static inline char *txb_write_key_bytes(char *cursor, const void *bytes, size_t size)
{
    memcpy(cursor, bytes, size);
    return cursor + size;
}

/* Appends a scalar, a colour or a hash at `cursor`, and advances it. */
#define TXB_WRITE_KEY_FIELD(cursor, field) \
    ((cursor) = txb_write_key_bytes(cursor, &(field), sizeof(field)))

/* Makes it a compile error to add a field to a struct without visiting the code that serializes it.
 * `size` is for targets with 64-bit pointers. */
#define TXB_ASSERT_SERIALIZED_SIZE(type, size)                   \
    static_assert(sizeof(void *) != 8 || sizeof(type) == (size), \
                  "add the new field of " #type " to its cache key, and then update the size")

#endif
