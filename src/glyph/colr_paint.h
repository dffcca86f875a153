/* COLRv1 glyphs, through the paint API of HarfBuzz 7 and later. */
#ifndef TXB_GLYPH_COLR_PAINT_H
#define TXB_GLYPH_COLR_PAINT_H

#include "glyph/paint_tree.h"
#include "glyph/source.h"

constexpr bool TXB_HAS_PAINT_API = HB_VERSION_ATLEAST(7, 0, 0);

/* Sets `tree` to glyph `id`, which must have a paint graph, moved right by `x_offset` pixels. Fails
 * with TEXBAKE_ERROR_UNSUPPORTED without TXB_HAS_PAINT_API. */
bool txb_colr_build_paint_tree(const txb_glyph_source *source, uint32_t id, double x_offset,
                               txb_paint_list *tree);

#endif
