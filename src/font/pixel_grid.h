/* Detects pixel fonts from their outlines, since no table says that a font is one. */
#ifndef TXB_FONT_PIXEL_GRID_H
#define TXB_FONT_PIXEL_GRID_H

#include "font/contours.h"

/* Sets font->pixel_grid_units, font->is_near_grid and font->pixel_grid_phase. */
bool txb_pixel_grid_detect(texbake_font *font);

/* If font->is_near_grid, moves the points of `outline`, from txb_contours_load(), onto the grid.
 * A glyph with curves or diagonals is left unchanged. */
void txb_pixel_grid_align(const texbake_font *font, FT_Outline *outline);

#endif
