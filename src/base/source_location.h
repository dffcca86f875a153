#ifndef TXB_BASE_SOURCE_LOCATION_H
#define TXB_BASE_SOURCE_LOCATION_H

#include <stddef.h>

/* Where a byte of UTF-8 stands, as an editor counts: from 1, and in characters. */
typedef struct txb_source_location {
    size_t line, column;
} txb_source_location;

static inline txb_source_location txb_get_source_location(const char *text, size_t offset)
{
    txb_source_location place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        place.line += text[i] == '\n';
        place.column = text[i] == '\n' ? 1 : place.column + ((text[i] & 0xC0) != 0x80);
    }
    return place;
}

#endif
