/* A COLR font's palette, and the size of its paint graphs. HarfBuzz silently omits what exceeds its
 * own limits, which differ between versions, so a graph is measured before HarfBuzz traverses it.
 */
#ifndef TXB_FONT_COLR_H
#define TXB_FONT_COLR_H

#include "font/font.h"

/* cmake/bundled/CMakeLists.txt raises HarfBuzz's limit to this count. */
constexpr int TXB_MAX_PAINT_COUNT = 16384;
constexpr int TXB_MAX_PAINT_DEPTH = 64;

/* Fails unless the font has that palette. Every font accepts 0. */
bool txb_colr_select_palette(texbake_font *font, int palette);

bool txb_colr_has_paint_graph(const texbake_font *font, uint32_t glyph);

/* Counts the solid and gradient fills of the glyph's graph, each as often as it is reached. Fails
 * with TEXBAKE_ERROR_LIMIT past either limit above, which a cycle always is. */
bool txb_colr_count_fills(const texbake_font *font, uint32_t glyph, size_t *fill_count);

#endif
