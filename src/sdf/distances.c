/* Finds the few edges that matter to each tile, and has the kernels measure them.
 *
 * The field is halved again and again, and each block inherits only those of its parent's edges
 * that can be nearest, in one of their channels, to one of its texels. If the nearest to the
 * block's centre is d away and the block's radius is r, then no edge beyond d + 2 r can be. Nor
 * does any that is beyond `max_distance` matter. So the result is that of measuring every edge, and
 * the work follows the area near the boundary, whatever the range. */
#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "sdf/shape.h"

constexpr int MAX_PENDING =
    64; /* each halving adds one, and a side can be halved fewer than 32 times */

/* A range of the stack of candidates. */
typedef struct candidate_list {
    size_t first, count;
} candidate_list;

typedef struct block {
    txb_box box;
    candidate_list inherited;
} block;

typedef struct distance_context {
    const txb_sdf *field;
    const txb_sdf_kernels *kernels;
    const txb_edge *edges;
    txb_encoding encoding;
    TXB_ARRAY(txb_edge_subset) candidates;
    uint32_t *edge_indices;    /* of one block's candidates */
    double *squared_distances; /* from that block's centre, for each of them */
} distance_context;

/* A mitre of a quarter of the range keeps a right angle square out to the end of the range. Near
 * the boundary, it must span the diagonal between texels. */
static txb_encoding get_encoding(const txb_sdf *field)
{
    float miter = field->type == TEXBAKE_TYPE_SDF ? 0 : TXB_MAX(field->range / 4, 1.5F);
    return (txb_encoding){255 / field->range, field->range / 2 + miter, miter};
}

static void add_to_batch(txb_edge_batch *batch, size_t lane, const txb_edge *edge)
{
    double half_x = edge->direction_x * edge->length / 2;
    double half_y = edge->direction_y * edge->length / 2;
    batch->center_x[lane] = (float)(edge->x + half_x);
    batch->center_y[lane] = (float)(edge->y + half_y);
    batch->half_width[lane] = (float)fabs(half_x);
    batch->half_height[lane] = (float)fabs(half_y);
    batch->direction_x[lane] = (float)edge->direction_x;
    batch->direction_y[lane] = (float)edge->direction_y;
}

/* Fills m->edge_indices, and returns their number. */
static size_t list_edges(const distance_context *m, candidate_list list)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        txb_edge_subset subset = m->candidates.items[list.first + i];
        for (; subset.mask; subset.mask &= subset.mask - 1)
            m->edge_indices[count++] =
                subset.batch_index * TXB_EDGE_BATCH_SIZE + txb_lowest_bit(subset.mask);
    }
    return count;
}

/* Clears bits of the list's masks. */
static void filter_by_distance(const distance_context *m, txb_box box, candidate_list list)
{
    double half_width = (txb_box_width(box) - 1) / 2.0;
    double half_height = (txb_box_height(box) - 1) / 2.0;
    double radius = sqrt(half_width * half_width + half_height * half_height);
    if (radius >= m->encoding.max_distance)
        return; /* `max_distance` is then the tighter limit */
    size_t count = list_edges(m, list);
    double nearest[TXB_EDGE_COLORS] = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (size_t i = 0; i < count; i++) {
        const txb_edge *edge = &m->edges[m->edge_indices[i]];
        double squared = m->squared_distances[i] =
            txb_edge_squared_distance(edge, box.left + half_width, box.top + half_height);
        nearest[edge->color] = TXB_MIN(nearest[edge->color], squared);
    }

    /* An edge competes with its own colour, and in each of its channels with one other. */
    double limits[TXB_EDGE_COLORS];
    for (int color = 0; color < TXB_EDGE_COLORS; color++) {
        double farther_color = TXB_MAX(nearest[(color + 1) % 3], nearest[(color + 2) % 3]);
        double nearest_distance = sqrt(TXB_MIN(nearest[color], farther_color));
        double limit = TXB_MIN(nearest_distance + radius, m->encoding.max_distance) + radius;
        limits[color] = limit * limit * 1.001 + 0.001; /* for the kernels' rounding and tie break */
    }

    txb_edge_subset *subset = m->candidates.items + list.first;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = m->edge_indices[i];
        subset += subset->batch_index != index / TXB_EDGE_BATCH_SIZE;
        bool is_too_far = m->squared_distances[i] > limits[m->edges[index].color];
        subset->mask ^= (uint32_t)is_too_far << index % TXB_EDGE_BATCH_SIZE;
    }
}

/* A constant size lets the compiler copy a whole tile's row inline. */
static inline void copy_row(uint8_t *destination, const uint8_t *source, size_t size)
{
    constexpr size_t FULL_SIZE = 4 * TXB_TILE_SIDE;
    if (size == FULL_SIZE)
        memcpy(destination, source, FULL_SIZE);
    else
        memcpy(destination, source, size);
}

static void draw_tile(const distance_context *m, txb_box box, candidate_list list)
{
    const txb_sdf *field = m->field;
    size_t tile_stride = TXB_TILE_SIDE * txb_sdf_get_texel_size(field);
    size_t row_bytes = (size_t)txb_box_width(box) * txb_sdf_get_texel_size(field);
    size_t rows = (size_t)txb_box_height(box);
    uint8_t *corner = txb_sdf_get_texel(field, box.left, box.top);

    uint8_t texels[4 * TXB_TILE_SAMPLES] = {};
    for (size_t y = 0; y < rows; y++)
        copy_row(texels + y * tile_stride, corner + y * field->stride, row_bytes);
    txb_tile tile = {box.left, box.top, 1, m->edges, m->edge_indices, list_edges(m, list)};
    if (field->type == TEXBAKE_TYPE_SDF)
        m->kernels->draw_one_channel(&tile, &m->encoding, texels);
    else
        m->kernels->draw_four_channels(&tile, &m->encoding, texels);
    for (size_t y = 0; y < rows; y++)
        copy_row(corner + y * field->stride, texels + y * tile_stride, row_bytes);
}

/* Across the longer side, between tiles. */
static void split_block(txb_box box, candidate_list list, block halves[2])
{
    halves[0] = halves[1] = (block){box, list};
    int longer = TXB_MAX(txb_box_width(box), txb_box_height(box));
    int half = (int)txb_round_up((size_t)longer / 2, TXB_TILE_SIDE);
    if (longer == txb_box_width(box))
        halves[0].box.left = halves[1].box.right = box.left + half;
    else
        halves[0].box.top = halves[1].box.bottom = box.top + half;
}

bool txb_sdf_compute_distances(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field)
{
    size_t edge_count = shape->segments.count;
    distance_context m = {
        .field = field,
        .kernels = TXB_BEST_BUILD(env, txb_sdf_kernels),
        .edges = shape->edges,
        .encoding = get_encoding(field),
        .edge_indices = txb_scratch_allocate(env, edge_count, sizeof(uint32_t)),
        .squared_distances = txb_scratch_allocate(env, edge_count, sizeof(double)),
    };
    size_t batch_count = txb_round_up(edge_count, TXB_EDGE_BATCH_SIZE) / TXB_EDGE_BATCH_SIZE;
    txb_edge_batch *batches = txb_scratch_allocate_zeroed(env, batch_count, sizeof *batches);
    if (!batches || !m.edge_indices || !m.squared_distances ||
        !TXB_RESERVE(env, &m.candidates, 4 * batch_count))
        return false;
    for (uint32_t i = 0; i < edge_count; i++) {
        uint32_t batch_index = i / TXB_EDGE_BATCH_SIZE;
        uint32_t lane = i % TXB_EDGE_BATCH_SIZE;
        add_to_batch(&batches[batch_index], lane, &m.edges[i]);
        m.candidates.items[batch_index] = (txb_edge_subset){batch_index, (2U << lane) - 1};
    }

    block pending[MAX_PENDING];
    pending[0] = (block){txb_box_move(field->box, -field->box.left, -field->box.top),
                         (candidate_list){0, batch_count}};
    for (size_t pending_count = 1; pending_count > 0;) {
        block b = pending[--pending_count];
        candidate_list list = {b.inherited.first + b.inherited.count, 0};
        m.candidates.count = list.first; /* what lies above belongs to finished blocks */
        if (!TXB_RESERVE(env, &m.candidates, b.inherited.count))
            return false;
        list.count = m.kernels->filter_by_bounds(
            batches, b.box, m.encoding.max_distance, m.candidates.items + b.inherited.first,
            b.inherited.count, m.candidates.items + list.first);
        if (list.count == 0)
            continue;
        filter_by_distance(&m, b.box, list);

        if (txb_box_width(b.box) <= TXB_TILE_SIDE && txb_box_height(b.box) <= TXB_TILE_SIDE) {
            draw_tile(&m, b.box, list);
        } else {
            split_block(b.box, list, &pending[pending_count]);
            pending_count += 2;
        }
    }
    return true;
}
