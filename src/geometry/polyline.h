/* A path as line segments. */
#ifndef TXB_GEOMETRY_POLYLINE_H
#define TXB_GEOMETRY_POLYLINE_H

#include <ft2build.h>
#include FT_OUTLINE_H

#include "base/array.h"

typedef struct txb_point {
    float x, y;
} txb_point;

typedef struct txb_polyline_segment {
    txb_point from, to; /* never equal */
    /* The path's own directions, at any length. They differ from the segment's only where a curve
     * starts or ends. */
    txb_point start_tangent, end_tangent;
    bool ends_at_vertex; /* `to` ends a line or curve of the path, and so may be a corner */
    bool starts_contour;
} txb_polyline_segment;

typedef TXB_ARRAY(txb_polyline_segment) txb_polyline;

/* Flattens a valid outline to within 1/32 of a unit of the result. A point (x, y) becomes
 * (origin.x + x * scale, origin.y - y * scale). Every contour is closed. */
bool txb_flatten_outline(txb_env *env, const FT_Outline *outline, txb_point origin, float scale,
                         txb_polyline *polyline);

static inline txb_point txb_subtract_points(txb_point a, txb_point b)
{
    return (txb_point){a.x - b.x, a.y - b.y};
}

#endif
