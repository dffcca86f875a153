/* The boxes that glyph instances and their layers occupy. */
#ifndef TXB_RENDER_INK_BOUNDS_H
#define TXB_RENDER_INK_BOUNDS_H

#include "render/glyph_instances.h"

typedef struct txb_ink_bounds {
    txb_box glyphs;
    txb_box shapes;       /* the glyphs at every dilation that a layer uses */
    txb_box ink;          /* what the layers draw */
    txb_layer_set layers; /* those requested, less any outline that has no width */
    bool has_color_glyphs;
} txb_ink_bounds;

/* Computes the bounds of some `layers` of the style, and removes the instances that have no ink.
 * With `is_estimate` no glyph is drawn, and the boxes may be a few pixels too large. */
bool txb_compute_ink_bounds(txb_glyph_cache *glyphs, const txb_style *style, txb_layer_set layers,
                            bool is_estimate, txb_instance_list *list, txb_ink_bounds *bounds);

/* Returns how far `layers` extend each side of a glyph's box, without drawing it. The result is
 * empty for no layers, and otherwise is what they make of the box {0, 0, 1, 1}. */
txb_box txb_extend_unit_box(const txb_style *style, txb_layer_set layers, bool is_aliased);

#endif
