/* OpenType's Coverage and ClassDef tables, which GSUB and GPOS share. */
#ifndef TXB_SHAPING_OT_COMMON_H
#define TXB_SHAPING_OT_COMMON_H

#include "font/sfnt.h"

/* Whether a table is null, or is complete and of format 1 or 2. The functions below require it. */
bool txb_coverage_is_supported(txb_bytes coverage);
bool txb_class_def_is_supported(txb_bytes class_def);

/* Returns the coverage index of `glyph`, or -1 if it is not covered. */
int txb_coverage_find(txb_bytes coverage, uint32_t glyph);

typedef struct txb_glyph_range {
    uint32_t first_glyph, last_glyph;
    uint32_t value; /* the coverage index of `first_glyph`, or the class of the range */
} txb_glyph_range;

size_t txb_coverage_get_range_count(txb_bytes coverage);
txb_glyph_range txb_coverage_get_range(txb_bytes coverage, size_t range_index);

unsigned txb_class_def_get_class(txb_bytes class_def, uint32_t glyph);

size_t txb_class_def_get_range_count(txb_bytes class_def);
txb_glyph_range txb_class_def_get_range(txb_bytes class_def, size_t range_index);

#endif
