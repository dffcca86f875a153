/* Distances from the edge of the whole text, for the layers that lie inside it. */
#ifndef TXB_RENDER_INNER_DISTANCE_H
#define TXB_RENDER_INNER_DISTANCE_H

#include "render/canvas.h"

/* How far a distance map extends beyond the glyphs, so that a filter can read neighbours. */
constexpr int TXB_DISTANCE_MAP_MARGIN = 2;

typedef struct txb_distance_map {
    float *distances; /* positive inside the glyphs; rows follow each other with no gap */
    txb_box box;
} txb_distance_map;

/* Computes a map in scratch memory that is accurate up to `max_distance` and a little beyond.
 * Beside a pixel font, a diagonal step counts as one pixel. */
bool txb_compute_inner_distances(const txb_canvas *canvas, float max_distance,
                                 txb_distance_map *map);

/* Sets `mask` to the part of the glyphs that is at least `depth` from their edge. It may share the
 * glyph mask's pixels. */
bool txb_erode_glyphs(const txb_canvas *canvas, float depth, txb_mask *mask);

/* Sets `result` to a plane that holds the fraction of the glyphs' coverage which `mask` leaves out.
 * With `shares_edges`, a pixel that both cover in part is taken to be covered on the same side. */
bool txb_invert_within_glyphs(const txb_canvas *canvas, const txb_mask *mask, bool shares_edges,
                              txb_mask *result);

#endif
