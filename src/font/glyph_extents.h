/* The ink boxes of glyphs, without drawing them. */
#ifndef TXB_FONT_GLYPH_EXTENTS_H
#define TXB_FONT_GLYPH_EXTENTS_H

#include "base/math.h"
#include "font/font.h"

/* Sets `box` in font units about the glyph's origin, with y growing downwards. It is empty for a
 * blank glyph. */
bool txb_font_get_glyph_box(texbake_font *font, uint32_t glyph, txb_box *box);

#endif
