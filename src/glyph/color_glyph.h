/* Glyphs that bring their own colours: CBDT, sbix, COLR and icons. */
#ifndef TXB_GLYPH_COLOR_GLYPH_H
#define TXB_GLYPH_COLOR_GLYPH_H

#include "glyph/image.h"
#include "glyph/source.h"

/* Sets `color_glyph` to an image in scratch memory, or to NULL if the glyph is a plain outline.
 * Only a COLRv1 glyph is moved by `subpixel_offset`. */
bool txb_color_glyph_draw(txb_env *env, const txb_glyph_source *source, uint32_t id,
                          unsigned subpixel_offset, txb_glyph_image **color_glyph);

/* For txb_glyph_cache_get_bounds(). It draws the picture only if the font does not tell its size.
 */
bool txb_color_glyph_get_bounds(txb_env *env, const txb_glyph_source *source, uint32_t id,
                                bool *is_color_glyph, txb_box *box);

#endif
