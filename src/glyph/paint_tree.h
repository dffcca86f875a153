/* A paint tree is a vector image at its final size: fills that are clipped by outlines, and
 * composites of two further trees. paint_builder.h builds one. */
#ifndef TXB_GLYPH_PAINT_TREE_H
#define TXB_GLYPH_PAINT_TREE_H

#include "font/contours.h"
#include "glyph/image.h"
#include "style/blend_mode.h"
#include "style/gradient.h"

typedef struct txb_clip_path {
    FT_Outline outline;           /* in the units of path.h */
    struct txb_clip_path *parent; /* clips further; may be NULL */
    txb_box box;                  /* of `outline` */
    bool is_used;                 /* by some fill */
} txb_clip_path;

/* Nodes from front to back. An all-zero list is empty. */
typedef struct txb_paint_list {
    struct txb_paint_node *first, *last;
    txb_box box; /* holds all of them */
} txb_paint_list;

typedef struct txb_paint_fill {
    const txb_clip_path *clip;    /* NULL if only the node's box clips it */
    const txb_gradient *gradient; /* NULL for `color` */
    txb_pixel color;
} txb_paint_fill;

typedef struct txb_paint_composite {
    txb_paint_list source, backdrop;
    txb_blend_mode mode;
} txb_paint_composite;

typedef struct txb_paint_node {
    struct txb_paint_node *next; /* lies behind this one */
    txb_box box;
    bool is_composite;
    union {
        txb_paint_fill fill;
        txb_paint_composite composite;
    };
} txb_paint_node;

/* Returns a trimmed image in scratch memory. `font` is where the outlines came from. */
txb_glyph_image *txb_paint_tree_draw(texbake_font *font, const txb_paint_list *tree);

#endif
