/* Curves become line segments, which can be intersected exactly and measured without iteration. */
#include <math.h>

#include "sdf/shape.h"

typedef struct vector {
    double x, y;
} vector;

typedef struct flattener {
    txb_env *env;
    txb_sdf_shape *shape;
    vector origin;    /* the centre of the first texel, in the outline's coordinates */
    double tolerance; /* the maximum deviation of a chord from its curve, in units */
    vector pen;
    size_t contour_start; /* the index of the contour's first segment */
    vector first_tangent, last_tangent;
    bool failed; /* as opposed to FreeType finding fault with the outline */
} flattener;

static vector subtract(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y};
}

static vector mix(vector a, vector b, double t)
{
    return (vector){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y;
}

static vector second_difference(vector a, vector b, vector c)
{
    return subtract(subtract(c, b), subtract(b, a));
}

static vector to_field_space(const flattener *f, const FT_Vector *point)
{
    return (vector){(double)point->x - f->origin.x, f->origin.y - (double)point->y};
}

static txb_vertex round_to_vertex(vector point)
{
    return (txb_vertex){(int32_t)txb_round(point.x), (int32_t)txb_round(point.y)};
}

static bool is_smooth(vector before, vector after)
{
    return dot(before, after) > TXB_SMOOTH_COSINE * sqrt(dot(before, before) * dot(after, after));
}

/* The direction from a curve's end to the first of its other points that lies elsewhere. */
static vector get_tangent(vector end, vector near, vector far, vector other_end)
{
    vector toward = subtract(near, end);
    if (dot(toward, toward) == 0)
        toward = subtract(far, end);
    return dot(toward, toward) == 0 ? subtract(other_end, end) : toward;
}

static bool add_chord(flattener *f, vector to)
{
    txb_segment chord = {round_to_vertex(f->pen), round_to_vertex(to), 1, true, true, false};
    f->pen = to;
    f->failed = !txb_vertex_equals(chord.from, chord.to) &&
                !txb_sdf_shape_add_segment(f->env, f->shape, chord);
    return !f->failed;
}

/* Notes whether there is a corner before the line or curve that became segments from `first` on. */
static void mark_corner(flattener *f, size_t first, vector start_tangent, vector end_tangent)
{
    txb_segment *segments = f->shape->segments.items;
    if (first == f->shape->segments.count)
        return;
    if (first == f->contour_start)
        f->first_tangent = start_tangent;
    else
        segments[first - 1].smooth_to = segments[first].smooth_from =
            is_smooth(f->last_tangent, start_tangent);
    f->last_tangent = end_tangent;
}

static void close_contour(flattener *f)
{
    txb_segment *segments = f->shape->segments.items;
    size_t count = f->shape->segments.count;
    if (count > f->contour_start)
        segments[count - 1].smooth_to = segments[f->contour_start].smooth_from =
            is_smooth(f->last_tangent, f->first_tangent);
    f->contour_start = count;
}

/* Where to put the vertex at `t` of a cubic curve that is cut into `steps` chords.
 *
 * Two things pull a curve of curvature k towards its centre: a chord of length l, by k l^2 / 12 on
 * average, and the bilinear filter that reads the field, by k / 12 texels. The vertex is pushed the
 * other way, so that the curve is drawn where it was. The ends of the curve stay put, so the
 * vertices between them make up their share. */
static vector get_curve_vertex(const vector control[4], double t, double steps)
{
    const double unit = TXB_SDF_UNITS_PER_TEXEL;
    const double max_filter_offset = unit / 64;

    vector a = mix(control[0], control[1], t);
    vector b = mix(control[1], control[2], t);
    vector c = mix(control[2], control[3], t);
    vector point = mix(mix(a, b, t), mix(b, c, t), t);
    vector along = subtract(mix(b, c, t), mix(a, b, t)); /* a third of the velocity */
    double length = sqrt(dot(along, along));
    if (length < 1)
        return point;

    vector normal = {-along.y / length, along.x / length};
    double curvature = 2 * dot(second_difference(a, b, c), normal) / (3 * length * length);
    double chord = 3 * length / steps;
    double filter_offset =
        TXB_CLAMP(curvature * unit * unit / 12, -max_filter_offset, max_filter_offset);
    double offset = (curvature * chord * chord / 12 + filter_offset) * steps / (steps - 1);
    return (vector){point.x - normal.x * offset, point.y - normal.y * offset};
}

/* With n equal steps, a chord deviates by at most the greatest second derivative over 8 n^2. */
static bool add_cubic(flattener *f, const vector control[4])
{
    vector start_bend = second_difference(control[0], control[1], control[2]);
    vector end_bend = second_difference(control[1], control[2], control[3]);
    double bend = 6 * sqrt(TXB_MAX(dot(start_bend, start_bend), dot(end_bend, end_bend)));
    int64_t steps = txb_ceil(sqrt(bend / (8 * f->tolerance)));

    size_t first = f->shape->segments.count;
    for (int64_t i = 1; i < steps; i++)
        if (!add_chord(f, get_curve_vertex(control, (double)i / (double)steps, (double)steps)))
            return false;
    if (!add_chord(f, control[3]))
        return false;

    vector backwards = get_tangent(control[3], control[2], control[1], control[0]);
    mark_corner(f, first, get_tangent(control[0], control[1], control[2], control[3]),
                (vector){-backwards.x, -backwards.y});
    return true;
}

/* FreeType's callbacks, which return 0 to go on. */

static int move_to(const FT_Vector *to, void *user)
{
    flattener *f = user;
    close_contour(f);
    f->pen = to_field_space(f, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *user)
{
    flattener *f = user;
    size_t first = f->shape->segments.count;
    vector along = subtract(to_field_space(f, to), f->pen);
    if (!add_chord(f, to_field_space(f, to)))
        return 1;
    mark_corner(f, first, along, along);
    return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    flattener *f = user;
    vector middle = to_field_space(f, control);
    vector end = to_field_space(f, to);
    const vector cubic[] = {f->pen, mix(middle, f->pen, 1.0 / 3), mix(middle, end, 1.0 / 3), end};
    return !add_cubic(f, cubic);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user)
{
    flattener *f = user;
    const vector cubic[] = {f->pen, to_field_space(f, first), to_field_space(f, second),
                            to_field_space(f, to)};
    return !add_cubic(f, cubic);
}

static bool outline_is_in_bounds(const FT_Outline *outline)
{
    const FT_Pos max_coordinate = TXB_SDF_MAX_COORDINATE / 2;
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    return box.xMin >= -max_coordinate && box.yMin >= -max_coordinate &&
           box.xMax <= max_coordinate && box.yMax <= max_coordinate;
}

bool txb_sdf_shape_flatten(txb_env *env, txb_sdf_shape *shape, const FT_Outline *outline,
                           const txb_sdf *field)
{
    static const FT_Outline_Funcs callbacks = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_Outline contours = *outline; /* FreeType only reads it, but does not take it as const */
    if (contours.n_contours == 0)
        return true;
    if (FT_Outline_Check(&contours) != 0)
        return TXB_FAIL(env, TEXBAKE_ERROR_DATA, "a glyph's outline is damaged");
    if (!outline_is_in_bounds(outline))
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "the outline is too large for a distance field");

    double byte_step = field->range / 255.0;
    flattener f = {
        .env = env,
        .shape = shape,
        .origin = {(field->box.left + 0.5) * TXB_SDF_UNITS_PER_TEXEL,
                   -(field->box.top + 0.5) * TXB_SDF_UNITS_PER_TEXEL},
        .tolerance = TXB_CLAMP(byte_step, 1.0 / 64, 1.0 / 16) * TXB_SDF_UNITS_PER_TEXEL,
    };
    if (!TXB_RESERVE(env, &shape->segments, 4 * (size_t)contours.n_points))
        return false;
    if (FT_Outline_Decompose(&contours, &callbacks, &f) != 0)
        return !f.failed && TXB_FAIL(env, TEXBAKE_ERROR_DATA, "a glyph's outline is damaged");
    close_contour(&f);
    return true;
}
