#include "geometry/polyline.h"

#include <math.h>

#include "base/math.h"

typedef struct flattener {
    txb_env *env;
    txb_polyline *polyline;
    txb_point origin;
    float scale;
    txb_point pen;
    size_t contour_start; /* the index of the contour's first segment */
} flattener;

static txb_point transform_point(const flattener *state, const FT_Vector *vector)
{
    return (txb_point){state->origin.x + (float)vector->x * state->scale,
                       state->origin.y - (float)vector->y * state->scale};
}

static txb_point interpolate(txb_point a, txb_point b, float t)
{
    return (txb_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static float measure_second_difference(txb_point a, txb_point b, txb_point c)
{
    return fabsf(a.x - 2 * b.x + c.x) + fabsf(a.y - 2 * b.y + c.y);
}

static bool is_same_point(txb_point a, txb_point b)
{
    return a.x == b.x && a.y == b.y;
}

static bool add_segment(flattener *state, txb_point to, bool ends_at_vertex)
{
    txb_point direction = txb_subtract_points(to, state->pen);
    txb_polyline_segment segment = {state->pen,     to,
                                    direction,      direction,
                                    ends_at_vertex, state->polyline->count == state->contour_start};
    state->pen = to;
    return is_same_point(segment.from, to) || TXB_PUSH(state->env, state->polyline, segment);
}

static bool add_cubic(flattener *state, txb_point b, txb_point c, txb_point d)
{
    txb_point a = state->pen;
    size_t first = state->polyline->count;
    /* With n segments the error is at most 3/4 of the larger second difference, over n squared. */
    int count = 1 + (int)sqrtf(24 * TXB_MAX(measure_second_difference(a, b, c),
                                            measure_second_difference(b, c, d)));
    for (int i = 1; i <= count; i++) {
        float t = (float)i / (float)count;
        txb_point middle = interpolate(b, c, t);
        txb_point next = interpolate(interpolate(interpolate(a, b, t), middle, t),
                                     interpolate(middle, interpolate(c, d, t), t), t);
        if (!add_segment(state, i < count ? next : d, i == count))
            return false;
    }
    if (first == state->polyline->count)
        return true;
    txb_polyline_segment *segments = state->polyline->items;
    if (!is_same_point(a, b))
        segments[first].start_tangent = txb_subtract_points(b, a);
    if (!is_same_point(c, d))
        segments[state->polyline->count - 1].end_tangent = txb_subtract_points(d, c);
    return true;
}

/* These four return 0 on success, as FreeType requires. */
static int move_to(const FT_Vector *to, void *user)
{
    flattener *state = user;
    state->pen = transform_point(state, to);
    state->contour_start = state->polyline->count;
    return 0;
}

static int line_to(const FT_Vector *to, void *user)
{
    return !add_segment(user, transform_point(user, to), true);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    flattener *state = user;
    txb_point middle = transform_point(state, control);
    txb_point end = transform_point(state, to);
    return !add_cubic(state, interpolate(state->pen, middle, 2.0F / 3),
                      interpolate(end, middle, 2.0F / 3), end);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user)
{
    return !add_cubic(user, transform_point(user, first), transform_point(user, second),
                      transform_point(user, to));
}

bool txb_flatten_outline(txb_env *env, const FT_Outline *outline, txb_point origin, float scale,
                         txb_polyline *polyline)
{
    static const FT_Outline_Funcs functions = {move_to, line_to, conic_to, cubic_to, 0, 0};
    *polyline = (txb_polyline){};
    flattener state = {.env = env, .polyline = polyline, .origin = origin, .scale = scale};
    FT_Outline copy = *outline;
    return TXB_RESERVE(env, polyline, 4 * (size_t)outline->n_points) &&
           FT_Outline_Decompose(&copy, &functions, &state) == 0;
}
