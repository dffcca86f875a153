/* A glyph grown by a radius on all sides. Each function returns a depth image in scratch memory,
 * which includes the glyph itself.
 *
 * A depth is half of what coverage would be if it went on rising past 255: it runs from 0, half a
 * pixel outside the edge, to 255, one and a half pixels inside. Depth images are combined by their
 * maximum, and the extra range lets resolve_depths() in render/kernels.h see where two edges meet.
 */
#ifndef TXB_GLYPH_DILATE_H
#define TXB_GLYPH_DILATE_H

#include "glyph/image.h"
#include "glyph/path.h"
#include "style/layer_stack.h"

/* `fill` is the image of the outline at that subpixel offset. */
txb_glyph_image *txb_dilate_path(txb_env *env, const FT_Outline *outline, unsigned subpixel_offset,
                                 const txb_glyph_image *fill, txb_dilation dilation);

/* For an RGBA image, which has no path to measure from. Its corners are round. */
txb_glyph_image *txb_dilate_color_glyph(txb_env *env, const txb_glyph_image *image, float radius);

/* For a pixel font: hard edges and square corners, as a pixel artist would draw it. */
txb_glyph_image *txb_dilate_square(txb_env *env, const txb_glyph_image *fill, float radius);

#endif
