/* Edge colouring. The boundary is followed loop by loop, and each spline from one corner to the
 * next takes the next of the three colours. Going through all three, rather than swapping two,
 * keeps a corner sharp even when a spline too short to be sampled cuts its tip off. */
#include <math.h>

#include "sdf/shape.h"

#define NO_EDGE UINT32_MAX

typedef struct loop {
    txb_edge *edges;
    uint32_t *order; /* indices into `edges` */
    size_t count;
} loop;

static txb_edge *get_edge(const loop *l, size_t position)
{
    return &l->edges[l->order[position < l->count ? position : position - l->count]];
}

/* Where shapes touch at a point there is a choice. Turning inwards keeps them apart. */
static uint32_t find_next_edge(const txb_sdf_shape *shape, const bool *visited, uint32_t index)
{
    const txb_grid *grid = &shape->grid;
    const txb_edge *edge = &shape->edges[index];
    txb_vertex end = shape->segments.items[index].to;
    txb_grid_cell cell = txb_grid_at(grid, txb_grid_column(grid, end.x), txb_grid_row(grid, end.y));

    uint32_t best = NO_EDGE;
    double best_turn = 0;
    for (size_t i = 0; i < cell.count; i++) {
        uint32_t other = cell.members[i];
        if (!txb_vertex_equals(shape->segments.items[other].from, end) || visited[other])
            continue;
        const txb_edge *next = &shape->edges[other];
        double turn = edge->direction_x * next->direction_y - edge->direction_y * next->direction_x;
        if (best == NO_EDGE || turn > best_turn) {
            best = other;
            best_turn = turn;
        }
    }
    return best;
}

/* The chords of a smooth curve may turn more than a corner does, but by 45 degrees only at a cusp
 * or a bend far smaller than a texel. */
static bool is_corner(const txb_sdf_shape *shape, uint32_t before, uint32_t after)
{
    const txb_edge *a = &shape->edges[before];
    const txb_edge *b = &shape->edges[after];
    bool was_smooth =
        shape->segments.items[before].smooth_to && shape->segments.items[after].smooth_from;
    double cosine = a->direction_x * b->direction_x + a->direction_y * b->direction_y;
    return cosine < (was_smooth ? 0.7 : TXB_SMOOTH_COSINE);
}

static float get_half_turn_tangent(const txb_edge *a, const txb_edge *b)
{
    const double min_divisor = 1e-9; /* a cusp gets a large finite value */
    double cosine = a->direction_x * b->direction_x + a->direction_y * b->direction_y;
    return (float)sqrt(fabs(1 - cosine) / TXB_MAX(1 + cosine, min_divisor));
}

static size_t mark_corners(const txb_sdf_shape *shape, const loop *l)
{
    size_t corner_count = 0;
    uint32_t before = l->order[l->count - 1];
    for (size_t i = 0; i < l->count; i++) {
        uint32_t after = l->order[i];
        bool corner = is_corner(shape, before, after);
        l->edges[before].corner_at_end = l->edges[after].corner_at_start = corner;
        l->edges[before].end_slope = l->edges[after].start_slope =
            get_half_turn_tangent(&l->edges[before], &l->edges[after]);
        corner_count += corner;
        before = after;
    }
    return corner_count;
}

/* The position at which the longest spline starts, in a loop that has a corner. */
static size_t find_longest_spline(const loop *l)
{
    size_t first = 0;
    while (!get_edge(l, first)->corner_at_start)
        first++;

    size_t best = first;
    size_t start = first;
    double best_length = 0;
    double length = 0;
    for (size_t i = first; i < first + l->count; i++) {
        length += get_edge(l, i)->length;
        if (!get_edge(l, i)->corner_at_end)
            continue;
        if (length > best_length) {
            best = start;
            best_length = length;
        }
        start = i + 1;
        length = 0;
    }
    return best % l->count;
}

/* The cycle of colours may not come out even, so it starts on the longest spline, which best
 * keeps two neighbours of one colour apart. */
static void color_splines(const loop *l, size_t corner_count, size_t first_color)
{
    size_t start = find_longest_spline(l);
    size_t spline = 0;
    for (size_t i = 0; i < l->count; i++) {
        txb_edge *edge = get_edge(l, start + i);
        size_t step = spline;
        if (corner_count == 1)
            step = TXB_EDGE_COLORS * i / l->count; /* a teardrop has to differ from itself */
        else if (spline == corner_count - 1 && spline % TXB_EDGE_COLORS == 0)
            step++; /* or the last would match the first */
        edge->color = (uint8_t)((first_color + step) % TXB_EDGE_COLORS);
        spline += edge->corner_at_end;
    }
}

bool txb_msdf_color_edges(txb_env *env, txb_sdf_shape *shape)
{
    size_t count = shape->segments.count;
    bool *visited = txb_scratch_allocate_zeroed(env, count, sizeof *visited);
    loop l = {shape->edges, txb_scratch_allocate(env, count, sizeof *l.order), 0};
    if (!visited || !l.order)
        return false;

    /* Loops start on different colours, so that both sides of a thin ring are kept. */
    size_t loop_count = 0;
    for (uint32_t first = 0; first < count; first++) {
        if (visited[first])
            continue;
        l.count = 0;
        for (uint32_t edge = first; edge != NO_EDGE; edge = find_next_edge(shape, visited, edge)) {
            visited[edge] = true;
            l.order[l.count++] = edge;
        }
        size_t corner_count = mark_corners(shape, &l);
        if (corner_count > 0)
            color_splines(&l, corner_count, loop_count);
        else
            for (size_t i = 0; i < l.count; i++)
                get_edge(&l, i)->color = (uint8_t)(loop_count % TXB_EDGE_COLORS);
        loop_count++;
    }
    return true;
}
