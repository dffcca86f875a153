#include "sdf/grid.h"

#include <stdckdint.h>

static txb_grid choose_dimensions(const txb_box *boxes, size_t count)
{
    txb_box bounds = count ? *boxes : (txb_box){};
    for (size_t i = 1; i < count; i++)
        bounds = (txb_box){TXB_MIN(bounds.left, boxes[i].left), TXB_MIN(bounds.top, boxes[i].top),
                           TXB_MAX(bounds.right, boxes[i].right),
                           TXB_MAX(bounds.bottom, boxes[i].bottom)};

    txb_grid grid = {.origin = {bounds.left, bounds.top}};
    for (;; grid.shift++) {
        grid.columns = (txb_box_width(bounds) >> grid.shift) + 1;
        grid.rows = (txb_box_height(bounds) >> grid.shift) + 1;
        if ((uint64_t)grid.columns * (uint64_t)grid.rows <= 2 * count + 1)
            return grid;
    }
}

/* A counting sort: find where each list ends, then fill it backwards, which leaves its start. The
 * grid is a local copy, because stores to `members` could alias the caller's. */
bool txb_grid_build(txb_env *env, txb_grid *result, const txb_segment *segments, size_t count)
{
    txb_box *spans = txb_scratch_allocate(env, count, sizeof *spans);
    if (!spans)
        return false;
    for (size_t i = 0; i < count; i++)
        spans[i] = txb_segment_bounds(&segments[i]);
    txb_grid grid = choose_dimensions(spans, count);
    size_t cell_count = txb_grid_index(&grid, 0, grid.rows);
    size_t *starts = grid.starts = txb_scratch_allocate_zeroed(env, cell_count + 1, sizeof *starts);
    if (!starts)
        return false;

    for (size_t i = 0; i < count; i++) {
        txb_box span = spans[i] = txb_grid_span(&grid, spans[i]);
        for (int row = span.top; row < span.bottom; row++)
            for (int column = span.left; column < span.right; column++)
                starts[txb_grid_index(&grid, column, row)]++;
    }
    for (size_t i = 0; i < cell_count; i++) {
        if (ckd_add(&starts[i + 1], starts[i + 1], starts[i]))
            return TXB_FAIL_MEMORY(env);
    }

    grid.members = txb_scratch_allocate(env, starts[cell_count], sizeof *grid.members);
    if (!grid.members)
        return false;
    for (size_t i = count; i-- > 0;) {
        txb_box span = spans[i];
        for (int row = span.top; row < span.bottom; row++)
            for (int column = span.left; column < span.right; column++)
                grid.members[--starts[txb_grid_index(&grid, column, row)]] = (uint32_t)i;
    }
    *result = grid;
    return true;
}
