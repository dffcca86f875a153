/* The one rasterizer: an outline to coverage. */
#ifndef TXB_GLYPH_RASTER_H
#define TXB_GLYPH_RASTER_H

#include "glyph/image.h"
#include "glyph/path.h"

/* Sets images[subpixel_offset] for each offset from `first` up to `end`: the glyph moved
 * right by that many quarters of a pixel. The images are in scratch memory. */
bool txb_rasterize(txb_env *env, const txb_glyph_source *source, const FT_Outline *outline,
                   unsigned first, unsigned end, txb_glyph_image *images[TXB_SUBPIXEL_COUNT]);

#endif
