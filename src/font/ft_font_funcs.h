/* Shaping for fonts that HarfBuzz cannot read, such as bitmap fonts: FreeType answers for it. */
#ifndef TXB_FONT_FT_FONT_FUNCS_H
#define TXB_FONT_FT_FONT_FUNCS_H

#include "font/font.h"

bool txb_ft_font_funcs_init(texbake_font *font, int bitmap_size_index);

/* The pixels per em of one of a bitmap font's sizes. */
int txb_get_bitmap_size(FT_Face face, int index);

/* Sets font->hb_font to one with no tables. Each callback receives `font` as its font data.
 * `extents_func` may be NULL. */
bool txb_font_create_hb_font_from_funcs(texbake_font *font,
                                        hb_font_get_nominal_glyph_func_t glyph_func,
                                        hb_font_get_glyph_h_advance_func_t advance_func,
                                        hb_font_get_glyph_extents_func_t extents_func);

#endif
