/* Every arithmetic loop over a tile's samples vectorises. The arithmetic is IEEE addition,
 * multiplication and square root in a fixed order, and sums are of integers, so the vector width
 * changes nothing. */
#include "sdf/kernels.h"

#include <math.h>

#include "base/rgba32.h"
#include "sdf/kernel_math.h"

constexpr float MAX_SQUARED_DISTANCE = 1e12F;

static const float sample_indices[TXB_TILE_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7};

/* The nearest edge so far to each sample. */
typedef struct nearest {
    alignas(32) float squared[TXB_TILE_SAMPLES]; /* the true distance, squared */
    float pseudo[TXB_TILE_SAMPLES]; /* the same with its sign, but to the edge's line at a corner */
} nearest;

typedef union float_bits {
    float value;
    int32_t bits;
} float_bits;

/* These two work on the bits, because gcc compiles a condition that is used twice to a branch. */
static inline float select_float(bool condition, float if_true, float if_false)
{
    int32_t mask = -(int32_t)condition;
    return (float_bits){.bits = ((float_bits){if_true}.bits & mask) |
                                ((float_bits){if_false}.bits & ~mask)}
        .value;
}

/* Floats that are not negative have the same order as their bits. */
static inline float min_squared(float a, float b)
{
    int32_t first = (float_bits){a}.bits;
    int32_t second = (float_bits){b}.bits;
    return (float_bits){.bits = first < second ? first : second}.value;
}

static size_t filter_by_bounds(const txb_edge_batch *batches, txb_box box, float max_distance,
                               const txb_edge_subset *subsets, size_t count,
                               txb_edge_subset *restrict kept)
{
    static const uint32_t bits[TXB_EDGE_BATCH_SIZE] = {1, 2, 4, 8, 16, 32, 64, 128};
    const float half_width = (float)(txb_box_width(box) - 1) / 2;
    const float half_height = (float)(txb_box_height(box) - 1) / 2;
    const float x = (float)box.left + half_width;
    const float y = (float)box.top + half_height;
    const float margin = max_distance + TXB_MAX_FLOAT_ERROR;
    size_t kept_count = 0;
    for (size_t k = 0; k < count; k++) {
        const txb_edge_batch *batch = &batches[subsets[k].batch_index];
        uint32_t mask = 0;
        TXB_DO_NOT_UNROLL
        for (int i = 0; i < TXB_EDGE_BATCH_SIZE; i++) {
            float dx = x - batch->center_x[i];
            float dy = y - batch->center_y[i];
            float line_gap = fabsf(dy * batch->direction_x[i] - dx * batch->direction_y[i]) -
                             half_width * fabsf(batch->direction_y[i]) -
                             half_height * fabsf(batch->direction_x[i]);
            float box_gap = max_float(fabsf(dx) - batch->half_width[i] - half_width,
                                      fabsf(dy) - batch->half_height[i] - half_height);
            mask |= bits[i] & -(uint32_t)(max_float(line_gap, box_gap) <= margin);
        }
        mask &= subsets[k].mask;
        kept[kept_count] = (txb_edge_subset){subsets[k].batch_index, mask};
        kept_count += mask != 0;
    }
    return kept_count;
}

static inline void reset_nearest(nearest *n)
{
    for (int i = 0; i < TXB_TILE_SAMPLES; i++) {
        n->squared[i] = MAX_SQUARED_DISTANCE;
        n->pseudo[i] = 0;
    }
}

typedef struct row_range {
    int first, end;
} row_range;

/* The rows within `max_distance` of the edge, in a tile whose samples are texels. */
static inline row_range get_affected_rows(const txb_tile *tile, const txb_edge *edge,
                                          float max_distance)
{
    float start = (float)(edge->y - tile->y);
    float end = start + (float)(edge->direction_y * edge->length);
    float margin = max_distance + TXB_MAX_FLOAT_ERROR;
    return (row_range){(int)clamp(min_float(start, end) - margin + 1, 0, TXB_TILE_SIDE),
                       (int)clamp(max_float(start, end) + margin + 1, 0, TXB_TILE_SIDE)};
}

/* Offsets from the edge to the tile are found in double precision, so that floats suffice within
 * the tile wherever it is. Two edges are equally near to what lies beyond their shared vertex, and
 * only the one that faces it more squarely has the right sign. Counting distance beyond an end for
 * slightly more breaks that tie, and adds at most 1/4096 to the distance. If `is_sign_only`,
 * just the sign of n->pseudo is valid. */
[[gnu::always_inline]] static inline void measure_edge(const txb_tile *tile, const txb_edge *edge,
                                                       row_range rows, bool is_sign_only,
                                                       nearest *restrict n)
{
    const float tie_break = 1 + 1.0F / 2048;
    double x = tile->x - edge->x;
    double y = tile->y - edge->y;
    double along = x * edge->direction_x + y * edge->direction_y;
    float to_start = (float)-along;
    float from_end = (float)(along - edge->length);
    float from_line = (float)(y * edge->direction_x - x * edge->direction_y);
    float step_x = (float)edge->direction_x * tile->spacing;
    float step_y = (float)edge->direction_y * tile->spacing;
    float round_start = edge->corner_at_start ? 0 : 1;
    float round_end = edge->corner_at_end ? 0 : 1;

    for (ptrdiff_t row = rows.first; row < rows.end; row++) {
        TXB_DO_NOT_UNROLL
        for (ptrdiff_t column = 0; column < TXB_TILE_SIDE; column++) {
            ptrdiff_t i = row * TXB_TILE_SIDE + column;
            float ahead = sample_indices[column] * step_x + sample_indices[row] * step_y;
            float across =
                from_line + (sample_indices[row] * step_x - sample_indices[column] * step_y);
            float before = to_start - ahead;
            float after = from_end + ahead;
            float beyond = max_float(max_float(before, after), 0);
            float rounded = beyond * (before > after ? round_start : round_end);
            float squared = across * across + beyond * beyond * tie_break;
            float pseudo =
                is_sign_only ? across : copysignf(across * across + rounded * rounded, across);
            n->pseudo[i] = select_float(squared < n->squared[i], pseudo, n->pseudo[i]);
            n->squared[i] = min_squared(squared, n->squared[i]);
        }
    }
}

static inline void select_nearer(const nearest *a, const nearest *b, nearest *restrict result)
{
    for (int i = 0; i < TXB_TILE_SAMPLES; i++) {
        result->pseudo[i] = select_float(a->squared[i] < b->squared[i], a->pseudo[i], b->pseudo[i]);
        result->squared[i] = min_squared(a->squared[i], b->squared[i]);
    }
}

static inline int32_t encode(float distance, float sign, float scale)
{
    return (int32_t)clamp(copysignf(distance, sign) * scale + 128, 0, 255);
}

/* `values` holds what to keep where no edge is within `max_distance`. */
static inline void encode_true(const nearest *n, txb_encoding encoding, int32_t *restrict values)
{
    for (int i = 0; i < TXB_TILE_SAMPLES; i++) {
        float distance = sqrtf(n->squared[i]);
        int32_t fill_value = values[i];
        int32_t value = encode(distance, n->pseudo[i], encoding.scale);
        values[i] = distance < encoding.max_distance ? value : fill_value;
    }
}

/* The line of an edge runs on for ever beyond a corner. Limiting the mitre lets the channel
 * saturate smoothly before the edge is beyond `max_distance`, where it takes the sign of
 * `true_values`. */
static inline void encode_pseudo(const nearest *n, txb_encoding encoding,
                                 const int32_t *true_values, int32_t *restrict values)
{
    for (int i = 0; i < TXB_TILE_SAMPLES; i++) {
        float distance = sqrtf(n->squared[i]);
        float limited = max_float(sqrtf(fabsf(n->pseudo[i])), distance - encoding.miter);
        int32_t saturated = true_values[i] >= 128 ? 255 : 0;
        int32_t value = encode(limited, n->pseudo[i], encoding.scale);
        values[i] = distance < encoding.max_distance ? value : saturated;
    }
}

static void draw_one_channel(const txb_tile *tile, const txb_encoding *encoding, uint8_t *texels)
{
    nearest n;
    int32_t values[TXB_TILE_SAMPLES];
    reset_nearest(&n);
    for (size_t i = 0; i < tile->candidate_count; i++) {
        const txb_edge *edge = &tile->edges[tile->candidate_edges[i]];
        measure_edge(tile, edge, get_affected_rows(tile, edge, encoding->max_distance), true, &n);
    }
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        values[i] = texels[i];
    encode_true(&n, *encoding, values);
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        texels[i] = (uint8_t)values[i];
}

/* An edge is in two channels, but is measured once: by colour, and the colours are then paired. */
static void draw_four_channels(const txb_tile *tile, const txb_encoding *encoding, uint8_t *texels)
{
    nearest by_color[TXB_EDGE_COLORS];
    for (int color = 0; color < TXB_EDGE_COLORS; color++)
        reset_nearest(&by_color[color]);
    for (size_t i = 0; i < tile->candidate_count; i++) {
        const txb_edge *edge = &tile->edges[tile->candidate_edges[i]];
        measure_edge(tile, edge, get_affected_rows(tile, edge, encoding->max_distance), false,
                     &by_color[edge->color]);
    }

    nearest by_channel[3];
    nearest overall;
    for (int channel = 0; channel < 3; channel++)
        select_nearer(&by_color[(channel + 1) % 3], &by_color[(channel + 2) % 3],
                      &by_channel[channel]);
    select_nearer(&by_color[0], &by_channel[0], &overall);

    int32_t values[4][TXB_TILE_SAMPLES];
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        values[3][i] = (int32_t)txb_rgba32_alpha(txb_rgba32_load(texels + 4 * i));
    encode_true(&overall, *encoding, values[3]);
    for (int channel = 0; channel < 3; channel++)
        encode_pseudo(&by_channel[channel], *encoding, values[3], values[channel]);
    bool is_little_endian = txb_rgba32_alpha_shift() != 0;
    for (int i = 0; i < TXB_TILE_SAMPLES; i++) {
        uint32_t word = 0;
        for (int channel = 0; channel < 4; channel++)
            word |= (uint32_t)values[channel][i] << 8 * (is_little_endian ? channel : 3 - channel);
        txb_rgba32_store(texels + 4 * i, word);
    }
}

static void measure_patch_distances(txb_edge_arrays edges, size_t count, float x, float y,
                                    float *restrict squared_distances)
{
    const float max_sample_offset = 0.5F - 0.5F / TXB_TILE_SIDE;
    for (size_t first = 0; first < count; first += TXB_EDGE_BATCH_SIZE) {
        TXB_DO_NOT_UNROLL
        for (size_t i = 0; i < TXB_EDGE_BATCH_SIZE; i++) {
            const float *edge = edges.values + first + i;
            float direction_x = edge[TXB_EDGE_DIRECTION_X * edges.stride];
            float direction_y = edge[TXB_EDGE_DIRECTION_Y * edges.stride];
            float dx = x - edge[TXB_EDGE_X * edges.stride];
            float dy = y - edge[TXB_EDGE_Y * edges.stride];
            float along = dx * direction_x + dy * direction_y;
            float across = fabsf(dy * direction_x - dx * direction_y);
            float after = along - edge[TXB_EDGE_LENGTH * edges.stride];
            float extent =
                max_sample_offset * (fabsf(direction_x) + fabsf(direction_y)) + TXB_MAX_FLOAT_ERROR;
            float excess =
                max_float(-along - (across + extent) * edge[TXB_EDGE_START_SLOPE * edges.stride],
                          after - (across + extent) * edge[TXB_EDGE_END_SLOPE * edges.stride]);
            float beyond = max_float(max_float(-along, after), 0);
            squared_distances[first + i] =
                excess > extent ? MAX_SQUARED_DISTANCE : across * across + beyond * beyond;
        }
    }
}

static void compute_coverage(const txb_tile *tile, float *coverage)
{
    nearest n;
    reset_nearest(&n);
    for (size_t i = 0; i < tile->candidate_count; i++)
        measure_edge(tile, &tile->edges[tile->candidate_edges[i]], (row_range){0, TXB_TILE_SIDE},
                     true, &n);
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        coverage[i] = distance_to_coverage(copysignf(sqrtf(n.squared[i]), n.pseudo[i]) *
                                           PATCH_UNITS_PER_TEXEL);
}

const txb_sdf_kernels TXB_THIS_BUILD(txb_sdf_kernels) = {
    .filter_by_bounds = filter_by_bounds,
    .draw_one_channel = draw_one_channel,
    .draw_four_channels = draw_four_channels,
    .measure_patch_distances = measure_patch_distances,
    .compute_coverage = compute_coverage,
};
