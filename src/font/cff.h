/* The sizes of a CFF font's charstrings, which neither library reports. */
#ifndef TXB_FONT_CFF_H
#define TXB_FONT_CFF_H

#include "font/sfnt.h"

/* The CharStrings INDEX of the `CFF ` table, or empty if there is none. */
txb_bytes txb_cff_find_charstring_index(const texbake_font *font);

/* Whether the charstring of `glyph` is short enough to hold only a width, a move and an endchar. */
bool txb_cff_may_be_blank(txb_bytes charstring_index, size_t glyph);

#endif
