/* Beside a segment, the distance is the perpendicular one. In the wedge between two segments it is
 * measured to the lines of the join instead, so that it equals the radius on the join's edge. The
 * pieces only ever add coverage, so a wide stroke has no inner loops or holes. */
#include "glyph/dilate_joins.h"

#include <math.h>

constexpr float MITER_LIMIT = 4; /* as in SVG */

typedef struct stroker {
    txb_env *env;
    txb_stroke_pieces *pieces;
    float radius;
} stroker;

static txb_point normalize(txb_point vector)
{
    float length = sqrtf(vector.x * vector.x + vector.y * vector.y);
    return length > 0 ? (txb_point){vector.x / length, vector.y / length} : (txb_point){1, 0};
}

static txb_point scale_vector(txb_point vector, float factor)
{
    return (txb_point){vector.x * factor, vector.y * factor};
}

static txb_point get_normal(txb_point direction)
{
    return (txb_point){direction.y, -direction.x};
}

static float cross(txb_point a, txb_point b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns the pixels within `margin` of `anchor` + `offset`. */
static txb_box get_box_around(txb_point anchor, txb_point offset, float margin)
{
    txb_point center = {anchor.x + offset.x, anchor.y + offset.y};
    return (txb_box){(int)txb_floor(center.x - margin), (int)txb_floor(center.y - margin),
                     (int)txb_ceil(center.x + margin) + 1, (int)txb_ceil(center.y + margin) + 1};
}

static bool add_strip(const stroker *state, txb_point from, txb_point to)
{
    txb_point vector = txb_subtract_points(to, from);
    txb_point direction = normalize(vector);
    txb_point normal = get_normal(direction);
    txb_stroke_piece strip = {
        .anchor = from,
        .domain = {{direction, 0}, {scale_vector(direction, -1), cross(normal, vector)}},
        .sides = {{normal, 0}},
    };
    for (int side = -1; side <= 1; side += 2) {
        txb_point offset = scale_vector(normal, (float)side * state->radius);
        strip.box = txb_box_union(strip.box, txb_box_union(get_box_around(from, offset, 1),
                                                           get_box_around(to, offset, 1)));
    }
    return TXB_PUSH(state->env, state->pieces, strip);
}

/* Adds the wedge on the outer side of a turn at `vertex`. */
static bool add_wedge(const stroker *state, txb_point vertex, txb_point incoming,
                      txb_point outgoing, texbake_join join)
{
    const float min_turn = 1e-5F; /* in radians; the domains of the strips overlap by more */
    incoming = normalize(incoming);
    outgoing = normalize(outgoing);
    txb_point turn = txb_subtract_points(incoming, outgoing);
    if (fabsf(turn.x) + fabsf(turn.y) < min_turn)
        return true;
    txb_point bisector = normalize(turn);
    float cosine = fabsf(cross(incoming, bisector)); /* of half the turn */
    bool has_tip = join != TEXBAKE_JOIN_BEVEL && cosine * MITER_LIMIT >= 1;
    float length = has_tip ? state->radius / cosine : state->radius * cosine;
    float side = cross(incoming, outgoing) > 0 ? 1 : -1;
    txb_stroke_piece wedge = {
        .anchor = vertex,
        .box = get_box_around(vertex, scale_vector(bisector, length), 1),
        .domain = {{incoming, 0}, {scale_vector(outgoing, -1), 0}},
        .sides = {{scale_vector(get_normal(incoming), side), 0},
                  {scale_vector(get_normal(outgoing), side), 0}},
        .cut = {bisector, state->radius - length},
        .is_round = join == TEXBAKE_JOIN_ROUND,
    };
    wedge.box = txb_box_union(
        wedge.box,
        get_box_around(vertex, (txb_point){}, wedge.is_round && !has_tip ? state->radius + 1 : 1));
    for (int i = 0; i < 2; i++)
        wedge.box = txb_box_union(
            wedge.box,
            get_box_around(vertex, scale_vector(wedge.sides[i].normal, state->radius), 2));
    return TXB_PUSH(state->env, state->pieces, wedge);
}

bool txb_build_stroke_pieces(txb_env *env, const txb_polyline *path, bool is_clockwise,
                             float radius, texbake_join join, txb_stroke_pieces *pieces)
{
    *pieces = (txb_stroke_pieces){};
    const stroker state = {env, pieces, radius};
    for (size_t i = 0, contour_start = 0; i < path->count; i++) {
        const txb_polyline_segment *segment = &path->items[i];
        contour_start = segment->starts_contour ? i : contour_start;
        bool is_last = i + 1 == path->count || segment[1].starts_contour;
        const txb_polyline_segment *next = is_last ? &path->items[contour_start] : segment + 1;
        /* The wedge of a concave corner points into the glyph, and a miter could come out again. */
        bool is_convex = (cross(segment->end_tangent, next->start_tangent) > 0) == is_clockwise;
        texbake_join vertex_join = is_convex ? join : TEXBAKE_JOIN_BEVEL;
        txb_point vertex = segment->to;
        if (!add_strip(&state, segment->from, vertex) ||
            !add_wedge(&state, vertex, txb_subtract_points(vertex, segment->from),
                       segment->end_tangent, TEXBAKE_JOIN_ROUND) ||
            !add_wedge(&state, vertex, segment->end_tangent, next->start_tangent,
                       segment->ends_at_vertex ? vertex_join : TEXBAKE_JOIN_ROUND) ||
            !add_wedge(&state, vertex, next->start_tangent, txb_subtract_points(next->to, vertex),
                       TEXBAKE_JOIN_ROUND))
            return false;
    }
    return true;
}

static inline float evaluate_half_plane(txb_half_plane plane, float x, float y)
{
    return x * plane.normal.x + y * plane.normal.y + plane.offset;
}

void txb_apply_stroke_piece(const txb_stroke_piece *piece, float *squares, size_t stride,
                            txb_box box)
{
    const float overlap = 0.01F; /* so that rounding leaves no pixel between two domains */
    const txb_stroke_piece local = *piece;
    for (int row = local.box.top; row < local.box.bottom; row++) {
        float *line = squares + (size_t)(row - box.top) * stride + (local.box.left - box.left);
        float y = (float)row - local.anchor.y;
        for (int i = 0; i < txb_box_width(local.box); i++) {
            float x = (float)(local.box.left + i) - local.anchor.x;
            float first = fabsf(evaluate_half_plane(local.sides[0], x, y));
            float second = fabsf(evaluate_half_plane(local.sides[1], x, y));
            float distance = TXB_MAX(TXB_MAX(first, second), evaluate_half_plane(local.cut, x, y));
            float square = local.is_round ? x * x + y * y : distance * distance;
            float depth = TXB_MIN(evaluate_half_plane(local.domain[0], x, y),
                                  evaluate_half_plane(local.domain[1], x, y));
            square = depth >= -overlap ? square : line[i];
            line[i] = TXB_MIN(square, line[i]);
        }
    }
}
