/* Raw access to OpenType tables, for the few facts that neither library reports. */
#ifndef TXB_FONT_SFNT_H
#define TXB_FONT_SFNT_H

#include "font/font.h"

static inline unsigned txb_bytes_u16(txb_bytes table, size_t at)
{
    if (table.size < 2 || at > table.size - 2)
        return 0;
    return (unsigned)table.bytes[at] << 8 | table.bytes[at + 1];
}

static inline uint32_t txb_bytes_u32(txb_bytes table, size_t at)
{
    return (uint32_t)txb_bytes_u16(table, at) << 16 | txb_bytes_u16(table, at + 2);
}

/* The subtable at an offset. As in the font, an offset of 0 means none. */
static inline txb_bytes txb_bytes_at(txb_bytes table, size_t offset)
{
    if (!offset || offset >= table.size)
        return (txb_bytes){};
    return (txb_bytes){table.bytes + offset, table.size - offset};
}

/* The subtable whose 16-bit offset is stored at `at`. */
static inline txb_bytes txb_bytes_follow(txb_bytes table, size_t at)
{
    return txb_bytes_at(table, txb_bytes_u16(table, at));
}

/* Empty if the font has no such table. */
txb_bytes txb_sfnt_get_table(const texbake_font *font, hb_tag_t tag);

/* Both libraries skip a table that was cut off, which would silently lose glyphs or kerning. */
bool txb_sfnt_check_complete(const texbake_font *font);

#endif
