/* The masks that the layers of one display list are made from.
 *
 * A layer is accumulated as one mask for the whole text, and only then coloured. So translucent
 * glyphs do not darken where they meet, and no outline covers a neighbour's fill. */
#ifndef TXB_RENDER_CANVAS_H
#define TXB_RENDER_CANVAS_H

#include "render/display_list.h"
#include "render/kernels.h"
#include "render/mask.h"

/* Every plane of a canvas covers `glyph_mask.box`, with no gap between rows. A glyph's row padding
 * may spill into the next row, where its zeros change nothing. */
typedef struct txb_canvas {
    txb_env *env;
    txb_glyph_cache *glyphs;
    const txb_render_kernels *kernels;
    const txb_layer_stack *stack;
    const txb_display_list *display_list;
    txb_mask glyph_mask;
    const txb_pixel *text_colors; /* the text fill, multiplied by coverage; NULL for one colour */
    struct txb_dilated_mask *dilated_masks;
} txb_canvas;

/* Accumulates the glyph mask. The display list must have an instance. */
bool txb_canvas_init(txb_canvas *canvas, txb_glyph_cache *glyphs, const txb_layer_stack *stack,
                     const txb_display_list *display_list);

/* Sets `mask` to a plane of the dilated glyphs, and `ink` to the box that they occupy in it. The
 * plane is shared by all layers with the same dilation, and must not be changed. */
bool txb_canvas_get_dilated_mask(txb_canvas *canvas, txb_dilation dilation, txb_mask *mask,
                                 txb_box *ink);

/* Returns a plane of the glyphs in the paint of `layer`, multiplied by their coverage. */
const txb_pixel *txb_canvas_paint_glyphs(txb_canvas *canvas, const txb_layer *layer);

/* Returns a plane of the paint of `layer`, moved by (x, y), for a mask to be applied to. Each pixel
 * takes the paint of the instance whose dilated shape covers it most, or else of the nearest line.
 */
const txb_pixel *txb_canvas_paint_plane(txb_canvas *canvas, const txb_layer *layer,
                                        txb_dilation dilation, int x, int y);

#endif
