/* A segment bounds the union if the winding number is zero on just one of its sides.
 *
 * A ray from each segment to infinity would cross a whole line of text. So the winding number is
 * first found at the top left of every grid cell, and carried from there, down and then right, to
 * the middle of the segment, which involves only that cell's segments. The arithmetic is exact.
 * Every probe counts as lying an infinitesimal e to the right and e^2 down, so it is on no segment
 * and shares its y with no vertex, and there are no special cases. */
#include <math.h>

#include "sdf/shape.h"

/* In half units, so that it can be the middle of a segment. */
typedef struct probe {
    int64_t x, y;
} probe;

static inline bool is_on_positive_side(const txb_segment *segment, probe p)
{
    int64_t dx = segment->to.x - segment->from.x;
    int64_t dy = segment->to.y - segment->from.y;
    int64_t side = dx * (p.y - 2 * segment->from.y) - dy * (p.x - 2 * segment->from.x);
    if (side != 0)
        return side > 0;
    return dy != 0 ? dy < 0 : dx > 0;
}

/* What the winding number gains on a horizontal or vertical path within one cell. */
static inline int32_t get_winding_change(const txb_segment *segments, txb_grid_cell cell,
                                         probe start, probe end)
{
    bool is_horizontal = start.y == end.y;
    int32_t sum = 0;
    for (size_t i = 0; i < cell.count; i++) {
        const txb_segment *s = &segments[cell.members[i]];
        bool straddles = is_horizontal ? (2 * s->from.y <= start.y) != (2 * s->to.y <= start.y)
                                       : (2 * s->from.x <= start.x) != (2 * s->to.x <= start.x);
        if (straddles)
            sum += s->weight * (is_on_positive_side(s, end) - is_on_positive_side(s, start));
    }
    return sum;
}

static probe get_cell_corner(const txb_grid *grid, int column, int row)
{
    return (probe){2 * (grid->origin.x + ((int64_t)column << grid->shift)),
                   2 * (grid->origin.y + ((int64_t)row << grid->shift))};
}

static int32_t *compute_corner_windings(txb_env *env, const txb_sdf_shape *shape)
{
    const txb_grid *grid = &shape->grid;
    int32_t *windings =
        txb_scratch_allocate(env, txb_grid_index(grid, 0, grid->rows), sizeof *windings);
    for (int row = 0; windings && row < grid->rows; row++) {
        int32_t winding = 0;
        for (int column = 0; column < grid->columns; column++) {
            windings[txb_grid_index(grid, column, row)] = winding;
            winding += get_winding_change(shape->segments.items, txb_grid_at(grid, column, row),
                                          get_cell_corner(grid, column, row),
                                          get_cell_corner(grid, column + 1, row));
        }
    }
    return windings;
}

static int32_t get_positive_side_winding(const txb_sdf_shape *shape, const int32_t *corner_windings,
                                         const txb_segment *segment)
{
    const txb_grid *grid = &shape->grid;
    probe middle = {segment->from.x + segment->to.x, segment->from.y + segment->to.y};
    int column = txb_grid_column(grid, (int32_t)(middle.x / 2));
    int row = txb_grid_row(grid, (int32_t)(middle.y / 2));
    txb_grid_cell cell = txb_grid_at(grid, column, row);
    probe corner = get_cell_corner(grid, column, row);
    probe turn = {corner.x, middle.y};

    int32_t winding = corner_windings[txb_grid_index(grid, column, row)] +
                      get_winding_change(shape->segments.items, cell, corner, turn) +
                      get_winding_change(shape->segments.items, cell, turn, middle);
    return is_on_positive_side(segment, middle) ? winding : winding + segment->weight;
}

static inline bool has_endpoint(const txb_segment *segment, txb_vertex vertex)
{
    return (int)txb_vertex_equals(segment->from, vertex) | txb_vertex_equals(segment->to, vertex);
}

/* If the segment at `index` and the one before it are the only two at some vertex, then the same
 * regions lie beside both. Returns 1 if their directions agree, -1 if not, and otherwise 0. */
static int get_chain_direction(const txb_sdf_shape *shape, size_t index)
{
    const txb_segment *segments = shape->segments.items;
    const txb_segment *segment = &segments[index];
    const txb_segment *previous = segment - 1;
    bool shares_from = has_endpoint(previous, segment->from);
    txb_vertex vertex = shares_from ? segment->from : segment->to;
    const txb_grid *grid = &shape->grid;
    txb_grid_cell cell =
        txb_grid_at(grid, txb_grid_column(grid, vertex.x), txb_grid_row(grid, vertex.y));
    size_t degree = 0;
    for (size_t i = 0; i < cell.count; i++)
        degree += has_endpoint(&segments[cell.members[i]], vertex);
    if (degree != 2 || !has_endpoint(previous, vertex))
        return 0;
    return shares_from == txb_vertex_equals(previous->to, vertex) ? 1 : -1;
}

static txb_edge make_edge(const txb_segment *segment)
{
    const double unit = TXB_SDF_UNITS_PER_TEXEL;
    double dx = segment->to.x - segment->from.x;
    double dy = segment->to.y - segment->from.y;
    double length = sqrt(dx * dx + dy * dy);
    return (txb_edge){.x = segment->from.x / unit,
                      .y = segment->from.y / unit,
                      .direction_x = dx / length,
                      .direction_y = dy / length,
                      .length = length / unit};
}

bool txb_sdf_shape_extract_boundary(txb_env *env, txb_sdf_shape *shape)
{
    size_t count = shape->segments.count;
    const int32_t *corner_windings = compute_corner_windings(env, shape);
    txb_segment *boundary = txb_scratch_allocate(env, count, sizeof *boundary);
    shape->edges = txb_scratch_allocate(env, count, sizeof *shape->edges);
    if (!corner_windings || !boundary || !shape->edges)
        return false;

    size_t boundary_count = 0;
    int32_t positive = 0; /* the winding numbers on either side of the latest segment */
    int32_t negative = 0;
    for (size_t i = 0; i < count; i++) {
        txb_segment segment = shape->segments.items[i];
        int direction = i && !shape->has_crossings ? get_chain_direction(shape, i) : 0;
        if (direction <= 0)
            positive =
                direction ? negative : get_positive_side_winding(shape, corner_windings, &segment);
        negative = positive - segment.weight;
        if (positive != 0 && negative != 0)
            continue;
        boundary[boundary_count] = positive != 0 ? segment : txb_segment_reverse(segment);
        shape->edges[boundary_count] = make_edge(&boundary[boundary_count]);
        boundary_count++;
    }
    shape->segments.items = boundary;
    shape->segments.count = shape->segments.capacity = boundary_count;
    /* If all segments were kept then so were their indices, and the grid still holds. */
    return boundary_count == count || txb_grid_build(env, &shape->grid, boundary, boundary_count);
}
