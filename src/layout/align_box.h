/* Trims the box of a layout to its capital height or its ink. */
#ifndef TXB_LAYOUT_ALIGN_BOX_H
#define TXB_LAYOUT_ALIGN_BOX_H

#include "layout/layout.h"

/* Moves the stacked lines so that the style's `align_box` starts at 0, and sets the block size to
 * its size. `primary` is the style's own font. */
bool txb_trim_to_align_box(const txb_scaled_font *primary, txb_layout *layout);

#endif
