#include "sdf/reference.h"

#include <math.h>
#include <stdlib.h>

/* In texels. */
constexpr double NEAR_RADIUS = 0.71;   /* from a patch's centre to its corners */
constexpr double SAMPLE_RADIUS = 0.63; /* and to its farthest sample */
constexpr double SEARCH_RADIUS = NEAR_RADIUS + 2 * SAMPLE_RADIUS;

bool txb_edge_index_init(txb_env *env, const txb_sdf_shape *shape, txb_edge_index *index)
{
    const txb_grid *grid = &shape->grid;
    size_t member_count = grid->starts[txb_grid_index(grid, 0, grid->rows)];
    size_t stride = member_count + TXB_EDGE_BATCH_SIZE;
    *index = (txb_edge_index){
        .shape = shape,
        .kernels = TXB_BEST_BUILD(env, txb_sdf_kernels),
        .members = {txb_scratch_allocate_zeroed(env, stride, TXB_EDGE_ARRAY_COUNT * sizeof(float)),
                    stride},
        .squared_distances = txb_scratch_allocate(env, stride, sizeof(float)),
        .candidate_edges = txb_scratch_allocate(env, stride, sizeof(uint32_t)),
        .member_edges = txb_scratch_allocate(env, stride, sizeof(uint32_t)),
        .is_candidate = txb_scratch_allocate_zeroed(env, shape->segments.count, sizeof(bool)),
    };
    if (!index->members.values || !index->squared_distances || !index->candidate_edges ||
        !index->member_edges || !index->is_candidate)
        return false;
    for (size_t i = 0; i < member_count; i++) {
        const txb_edge *edge = &shape->edges[grid->members[i]];
        float *values = index->members.values + i;
        values[TXB_EDGE_X * stride] = (float)edge->x;
        values[TXB_EDGE_Y * stride] = (float)edge->y;
        values[TXB_EDGE_DIRECTION_X * stride] = (float)edge->direction_x;
        values[TXB_EDGE_DIRECTION_Y * stride] = (float)edge->direction_y;
        values[TXB_EDGE_LENGTH * stride] = (float)edge->length;
        values[TXB_EDGE_START_SLOPE * stride] = edge->start_slope;
        values[TXB_EDGE_END_SLOPE * stride] = edge->end_slope;
    }
    return true;
}

void txb_reference_set_uniform(txb_patch_reference *reference, bool is_inside)
{
    reference->side = is_inside ? 1 : -1;
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        reference->coverage[i] = (float)reference->side * TXB_SAMPLE_ERROR_SCALE / 2;
}

/* Lists the edges within SEARCH_RADIUS of (x, y) that can be nearest to a sample of the patch
 * centred there. An edge is listed once for each cell that has it. */
static size_t collect_edges(const txb_edge_index *index, double x, double y)
{
    const txb_grid *grid = &index->shape->grid;
    const float limit = (float)SEARCH_RADIUS + TXB_MAX_FLOAT_ERROR;
    txb_box span =
        txb_grid_span(grid, (txb_box){(int)((x - SEARCH_RADIUS) * TXB_SDF_UNITS_PER_TEXEL),
                                      (int)((y - SEARCH_RADIUS) * TXB_SDF_UNITS_PER_TEXEL),
                                      (int)((x + SEARCH_RADIUS) * TXB_SDF_UNITS_PER_TEXEL),
                                      (int)((y + SEARCH_RADIUS) * TXB_SDF_UNITS_PER_TEXEL)});
    size_t count = 0;
    for (int row = span.top; row < span.bottom; row++) {
        size_t first = grid->starts[txb_grid_index(grid, span.left, row)];
        size_t member_count = grid->starts[txb_grid_index(grid, span.right, row)] - first;
        index->kernels->measure_patch_distances(
            (txb_edge_arrays){index->members.values + first, index->members.stride}, member_count,
            (float)x, (float)y, index->squared_distances);
        for (size_t i = 0; i < member_count; i++) {
            index->member_edges[count] = grid->members[first + i];
            count += index->squared_distances[i] <= limit * limit;
        }
    }
    return count;
}

/* Copies member_edges to candidate_edges without duplicates, and returns the distance from (x, y)
 * to the nearest edge. */
static double deduplicate_edges(const txb_edge_index *index, double x, double y, size_t *count)
{
    uint32_t *edges = index->candidate_edges;
    size_t unique_count = 0;
    for (size_t i = 0; i < *count; i++) {
        uint32_t edge = edges[unique_count] = index->member_edges[i];
        unique_count += !index->is_candidate[edge];
        index->is_candidate[edge] = true;
    }
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < unique_count; i++) {
        index->is_candidate[edges[i]] = false;
        double squared = txb_edge_squared_distance(&index->shape->edges[edges[i]], x, y);
        index->squared_distances[i] = (float)squared;
        nearest = TXB_MIN(nearest, squared);
    }
    *count = unique_count;
    return sqrt(nearest);
}

/* A lower bound of the distance from the boundary to the patch's farthest texel. */
static float get_max_true_distance(const txb_patch *patch)
{
    int max_steps = 0;
    for (size_t i = 0; i < 4; i++)
        max_steps = TXB_MAX(max_steps, abs(txb_patch_get_corner(patch, i)[3] - 128));
    return (float)(max_steps - 2) * patch->byte_step;
}

/* If the boundary is d from a patch's centre, and its samples are within r of there, then none has
 * its nearest edge more than d + 2 r from there. */
void txb_reference_compute(const txb_edge_index *index, const txb_patch *patch, int column, int row,
                           txb_patch_reference *reference)
{
    double x = column + 0.5;
    double y = row + 0.5;
    size_t count = get_max_true_distance(patch) > 2 * NEAR_RADIUS ? 0 : collect_edges(index, x, y);
    double nearest = deduplicate_edges(index, x, y, &count);
    if (nearest > NEAR_RADIUS) {
        txb_reference_set_uniform(reference, patch->texels[3] >= 128);
        return;
    }
    const float spacing = 1.0F / TXB_TILE_SIDE;
    txb_tile tile = {column + spacing / 2.0, row + spacing / 2.0, spacing,
                     index->shape->edges,    index->member_edges, 0};
    float limit = (float)(nearest + 2 * SAMPLE_RADIUS);
    for (size_t i = 0; i < count; i++) {
        index->member_edges[tile.candidate_count] = index->candidate_edges[i];
        tile.candidate_count += index->squared_distances[i] <= limit * limit;
    }
    reference->side = 0;
    index->kernels->compute_coverage(&tile, reference->coverage);
}
