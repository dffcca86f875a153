/* What the header of a spreadsheet's column says of it. */
#ifndef TXB_CATALOG_READERS_COLUMN_HEADER_H
#define TXB_CATALOG_READERS_COLUMN_HEADER_H

#include "base/slice.h"

typedef enum txb_column_role {
    TXB_COLUMN_UNKNOWN,
    TXB_COLUMN_NOTES,
    TXB_COLUMN_KEY,
    TXB_COLUMN_TEXT,
    TXB_COLUMN_NUMBER_OR_TEXT, /* only the rows can tell which */
    TXB_COLUMN_CONTEXT,
    TXB_COLUMN_PLURAL,
    TXB_COLUMN_WIDTH,
    TXB_COLUMN_HEIGHT,
    TXB_COLUMN_LINES
} txb_column_role;

/* Never TXB_COLUMN_KEY or TXB_COLUMN_NUMBER_OR_TEXT, which depend on the other columns and the
 * rows. */
txb_column_role txb_column_header_get_role(txb_slice header);

/* From 1 for the likeliest header of the keys; 0 if it is none of them. */
size_t txb_column_header_get_key_rank(txb_slice header);

/* The tag for "de", "German" or "German (de)", or an empty slice. */
txb_slice txb_column_header_get_locale(txb_slice header);

/* Whether the tag in its brackets could be a unit instead, as in "Length (ms)". */
bool txb_column_header_may_name_unit(txb_slice header);

#endif
