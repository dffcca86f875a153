/* A highlight is a rectangle of one colour, behind or in front of a part of a line. It takes no
 * outline or shadow, so it is blended apart from the layer stack. */
#ifndef TXB_RENDER_HIGHLIGHTS_H
#define TXB_RENDER_HIGHLIGHTS_H

#include "layout/layout.h"

typedef struct txb_highlight {
    txb_box box; /* from the top left corner of the typographic box */
    texbake_color color;
    bool is_in_front;
} txb_highlight;

typedef TXB_ARRAY(txb_highlight) txb_highlights;

/* Sets `highlights` to those of a layout, and `bounds` to the box around them. */
bool txb_find_highlights(txb_env *env, const txb_layout *layout, txb_highlights *highlights,
                         txb_box *bounds);

/* Blends a highlight over or under an image that is `width` pixels wide and contains its box. */
void txb_blend_highlight(txb_highlight highlight, txb_pixel *pixels, int width);

#endif
