/* Line segments in integer coordinates, and a uniform grid for finding those near a point. */
#ifndef TXB_SDF_GRID_H
#define TXB_SDF_GRID_H

#include "base/env.h"
#include "base/math.h"

constexpr int TXB_GRID_MARGIN =
    2; /* a cell lists every segment whose bounds come this close to it */

typedef struct txb_vertex {
    int32_t x, y;
} txb_vertex;

typedef struct txb_segment {
    txb_vertex from, to;
    int32_t weight;              /* what the winding number gains on the positive side */
    bool smooth_from, smooth_to; /* the outline had no corner here before it was flattened */
    bool is_checked;             /* it meets other segments that have this flag only at its ends */
} txb_segment;

typedef struct txb_grid {
    txb_vertex origin; /* above and to the left of every segment */
    int shift;         /* a cell is 1 << shift wide and high */
    int columns, rows;
    size_t *starts;    /* where each cell's list begins in `members`, and where the last one ends */
    uint32_t *members; /* indices of segments */
} txb_grid;

typedef struct txb_grid_cell {
    const uint32_t *members;
    size_t count;
} txb_grid_cell;

/* Makes about as many cells as there are segments. */
bool txb_grid_build(txb_env *env, txb_grid *result, const txb_segment *segments, size_t count);

static inline bool txb_vertex_equals(txb_vertex a, txb_vertex b)
{
    return ((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

/* The sign tells which side of the segment's line the point is on. */
static inline int64_t txb_segment_side(const txb_segment *segment, txb_vertex point)
{
    return (int64_t)(segment->to.x - segment->from.x) * (point.y - segment->from.y) -
           (int64_t)(segment->to.y - segment->from.y) * (point.x - segment->from.x);
}

static inline txb_segment txb_segment_reverse(txb_segment s)
{
    return (txb_segment){s.to, s.from, -s.weight, s.smooth_to, s.smooth_from, s.is_checked};
}

/* The bounds by which the grid lists a segment. */
static inline txb_box txb_segment_bounds(const txb_segment *s)
{
    txb_box tight = {TXB_MIN(s->from.x, s->to.x), TXB_MIN(s->from.y, s->to.y),
                     TXB_MAX(s->from.x, s->to.x) + 1, TXB_MAX(s->from.y, s->to.y) + 1};
    return txb_box_grow(tight, TXB_GRID_MARGIN);
}

/* Points beyond the grid belong to the nearest column and row. */
static inline int txb_grid_column(const txb_grid *grid, int32_t x)
{
    int column = TXB_MAX(x - grid->origin.x, 0) >> grid->shift;
    return TXB_MIN(column, grid->columns - 1);
}

static inline int txb_grid_row(const txb_grid *grid, int32_t y)
{
    int row = TXB_MAX(y - grid->origin.y, 0) >> grid->shift;
    return TXB_MIN(row, grid->rows - 1);
}

/* The columns and rows that an area touches. */
static inline txb_box txb_grid_span(const txb_grid *grid, txb_box area)
{
    return (txb_box){txb_grid_column(grid, area.left), txb_grid_row(grid, area.top),
                     txb_grid_column(grid, area.right - 1) + 1,
                     txb_grid_row(grid, area.bottom - 1) + 1};
}

static inline size_t txb_grid_index(const txb_grid *grid, int column, int row)
{
    return (size_t)row * (size_t)grid->columns + (size_t)column;
}

static inline txb_grid_cell txb_grid_at(const txb_grid *grid, int column, int row)
{
    const size_t *start = &grid->starts[txb_grid_index(grid, column, row)];
    return (txb_grid_cell){grid->members + start[0], start[1] - start[0]};
}

/* Two segments' bounds may overlap in many cells. This is true for just one of them, or none if
 * apart. */
static inline bool txb_grid_is_first_overlap_cell(const txb_grid *grid, txb_box a, txb_box b,
                                                  int column, int row)
{
    txb_box both = {TXB_MAX(a.left, b.left), TXB_MAX(a.top, b.top), TXB_MIN(a.right, b.right),
                    TXB_MIN(a.bottom, b.bottom)};
    return !txb_box_is_empty(both) && (both.left - grid->origin.x) >> grid->shift == column &&
           (both.top - grid->origin.y) >> grid->shift == row;
}

#endif
