#ifndef TXB_RENDER_LAYER_REGISTRY_H
#define TXB_RENDER_LAYER_REGISTRY_H

#include "render/layer_kind.h"

/* How far a layer extends the ink. The display list and the atlas budget both use it. */
txb_layer_extent txb_get_layer_extent(const txb_style *style, const txb_layer *layer,
                                      bool is_aliased);

/* Draws the masks of a layer in scratch memory. */
bool txb_draw_layer_masks(txb_canvas *canvas, const txb_layer *layer,
                          const txb_layer_extent *extent, txb_layer_masks *masks);

#endif
