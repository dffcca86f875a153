/* The band around a path with miter or bevel joins, as pieces that each define a distance. */
#ifndef TXB_GLYPH_DILATE_JOINS_H
#define TXB_GLYPH_DILATE_JOINS_H

#include <texbake/layer.h>

#include "base/math.h"
#include "geometry/polyline.h"

/* The function x * normal.x + y * normal.y + offset, of a position relative to a piece's anchor. */
typedef struct txb_half_plane {
    txb_point normal;
    float offset;
} txb_half_plane;

/* A strip along a segment, or a wedge at a vertex. */
typedef struct txb_stroke_piece {
    txb_point anchor;
    txb_box box;              /* holds every pixel that it can cover */
    txb_half_plane domain[2]; /* it applies where neither is negative */
    /* The distance is the largest of the absolute values of `sides` and the value of `cut`. */
    txb_half_plane sides[2], cut;
    bool is_round; /* the distance is that from the anchor instead */
} txb_stroke_piece;

typedef TXB_ARRAY(txb_stroke_piece) txb_stroke_pieces;

/* Pixel centres have whole coordinates. `is_clockwise` says which way solid contours run. */
bool txb_build_stroke_pieces(txb_env *env, const txb_polyline *path, bool is_clockwise,
                             float radius, texbake_join join, txb_stroke_pieces *pieces);

/* Lowers the squared distances of the pixels in the piece's box. `squares` covers `box`. */
void txb_apply_stroke_piece(const txb_stroke_piece *piece, float *squares, size_t stride,
                            txb_box box);

#endif
