/* As in kernels.c, the order of operations is fixed, so the vector width changes nothing. */
#include "sdf/patch_kernels.h"

#include <math.h>

#include "base/rgba32.h"
#include "sdf/kernel_math.h"

/* From a patch's top left texel to each column or row of its samples. */
static const float sample_offsets[TXB_TILE_SIDE] = {1 / 16.0F, 3 / 16.0F,  5 / 16.0F,  7 / 16.0F,
                                                    9 / 16.0F, 11 / 16.0F, 13 / 16.0F, 15 / 16.0F};

/* A texel's channels, widened so that each texel takes one vector lane. */
typedef struct channels {
    int32_t r, g, b;
} channels;

static inline channels load_channels(const uint8_t *texel)
{
    uint32_t word = txb_rgba32_load(texel) >> (txb_rgba32_alpha_shift() ? 0 : 8);
    return (channels){(int32_t)(word & 255), (int32_t)(word >> 8 & 255),
                      (int32_t)(word >> 16 & 255)};
}

static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t get_median(channels texel)
{
    return min_int(max_int(texel.b, min_int(texel.r, texel.g)), max_int(texel.r, texel.g));
}

/* A patch's channels at each column of samples: value = top + slope * y. */
typedef struct patch_columns {
    alignas(32) float top[3][TXB_TILE_SIDE];
    float slope[3][TXB_TILE_SIDE];
    int32_t corner_medians[4];
} patch_columns;

static inline void load_corners(const txb_patch *patch, uint32_t texels[4])
{
    memcpy(texels, patch->texels, 2 * sizeof *texels);
    memcpy(texels + 2, patch->texels + patch->stride, 2 * sizeof *texels);
}

static inline void interpolate_columns(const uint32_t texels[4], float byte_step,
                                       patch_columns *restrict columns)
{
    float step = byte_step * PATCH_UNITS_PER_TEXEL;
    float values[3][4];
    TXB_DO_NOT_UNROLL
    for (int i = 0; i < 4; i++) {
        channels texel = load_channels((const uint8_t *)&texels[i]);
        values[0][i] = ((float)texel.r - 127.5F) * step;
        values[1][i] = ((float)texel.g - 127.5F) * step;
        values[2][i] = ((float)texel.b - 127.5F) * step;
        columns->corner_medians[i] = get_median(texel);
    }
    for (int channel = 0; channel < 3; channel++) {
        const float *corners = values[channel];
        float twist = (corners[3] - corners[2]) - (corners[1] - corners[0]);
        TXB_DO_NOT_UNROLL
        for (int i = 0; i < TXB_TILE_SIDE; i++) {
            float x = sample_offsets[i];
            columns->top[channel][i] = corners[0] + (corners[1] - corners[0]) * x;
            columns->slope[channel][i] = corners[2] - corners[0] + twist * x;
        }
    }
}

static inline float sample_median(const patch_columns *columns, int column, int row)
{
    float y = sample_offsets[row];
    float red = columns->top[0][column] + columns->slope[0][column] * y;
    float green = columns->top[1][column] + columns->slope[1][column] * y;
    float blue = columns->top[2][column] + columns->slope[2][column] * y;
    return clamp(blue, min_float(red, green), max_float(red, green));
}

static void compute_union_coverage(const txb_patch patches[2], float *restrict coverage)
{
    patch_columns columns[2];
    for (int i = 0; i < 2; i++) {
        uint32_t texels[4];
        load_corners(&patches[i], texels);
        interpolate_columns(texels, patches[i].byte_step, &columns[i]);
    }
#pragma GCC unroll 1
    for (int column = 0; column < TXB_TILE_SIDE; column++) {
#pragma GCC unroll 8
        for (int row = 0; row < TXB_TILE_SIDE; row++)
            coverage[row * TXB_TILE_SIDE + column] = distance_to_coverage(max_float(
                sample_median(&columns[0], column, row), sample_median(&columns[1], column, row)));
    }
}

/* A median far outside the range of the four texels' is an error even if its sign is right. Away
 * from the boundary, distance has ridges between texels but no pits, so the median may go further
 * from the middle than at any of them, but hardly nearer. */
static inline int32_t measure_patch_error(const uint32_t texels[4], float byte_step,
                                          const txb_patch_reference *reference)
{
    const float ridge = 0.75F; /* in texels */
    const float pit = 0.0625F;
    const float overshoot_weight =
        0.25F / TXB_TILE_SIDE; /* it shows only in outlines and the like */
    patch_columns columns;
    interpolate_columns(texels, byte_step, &columns);
    int32_t lowest = 255;
    int32_t highest = 0;
    TXB_DO_NOT_UNROLL
    for (int i = 0; i < 4; i++) {
        lowest = min_int(lowest, columns.corner_medians[i]);
        highest = max_int(highest, columns.corner_medians[i]);
    }
    float low = ((float)(lowest - 128) * byte_step - (reference->side > 0 ? pit : ridge)) *
                PATCH_UNITS_PER_TEXEL;
    float high = ((float)(highest - 127) * byte_step + (reference->side < 0 ? pit : ridge)) *
                 PATCH_UNITS_PER_TEXEL;
    int32_t sums[TXB_TILE_SIDE] = {};
    TXB_DO_NOT_UNROLL
    for (int row = 0; row < TXB_TILE_SIDE; row++) {
        TXB_DO_NOT_UNROLL
        for (int column = 0; column < TXB_TILE_SIDE; column++) {
            float median = sample_median(&columns, column, row);
            float coverage_error = fabsf(distance_to_coverage(median) -
                                         reference->coverage[row * TXB_TILE_SIDE + column]);
            float overshoot = fabsf(median - clamp(median, low, high));
            sums[column] += (int32_t)(coverage_error + overshoot * overshoot_weight);
        }
    }
    int32_t sum = 0;
    TXB_DO_NOT_UNROLL
    for (int column = 0; column < TXB_TILE_SIDE; column++)
        sum += sums[column];
    return sum;
}

static void measure_patch_errors(const txb_patch *patch, const txb_patch_reference *reference,
                                 int corner, const uint32_t *texels, size_t count,
                                 int32_t *restrict errors)
{
    uint32_t original[4];
    load_corners(patch, original);
    for (size_t k = 0; k < count; k++) {
        uint32_t replacement = texels[k];
        uint32_t corners[4];
        TXB_DO_NOT_UNROLL
        for (int i = 0; i < 4; i++)
            corners[i] = i == corner ? replacement : original[i];
        errors[k] = measure_patch_error(corners, patch->byte_step, reference);
    }
}

/* A patch has no artifact if the same two channels are equal at all four texels, because they are
 * then the median throughout. That is so nearly everywhere. Nor has it one if two channels stay on
 * one side of the middle, and never come nearer to it than the nearest of the four medians. */
[[gnu::always_inline]] static inline uint32_t is_suspect_patch(const uint8_t *top, size_t stride)
{
    const channels corners[] = {load_channels(top), load_channels(top + 4),
                                load_channels(top + stride), load_channels(top + stride + 4)};
    int32_t flip = get_median(corners[0]) >= 128 ? 0 : 255; /* so that further is greater */
    channels differences = {};
    channels minima = {255, 255, 255};
    int32_t nearest_median = 255;
    for (int k = 0; k < 4; k++) {
        channels texel = corners[k];
        differences.r |= texel.g ^ texel.b;
        differences.g |= texel.b ^ texel.r;
        differences.b |= texel.r ^ texel.g;
        minima = (channels){min_int(minima.r, texel.r ^ flip), min_int(minima.g, texel.g ^ flip),
                            min_int(minima.b, texel.b ^ flip)};
        nearest_median = min_int(nearest_median, get_median(texel) ^ flip);
    }
    return (uint32_t)(min_int(differences.r, min_int(differences.g, differences.b)) != 0) &
           (get_median(minima) < max_int(nearest_median, 128));
}

/* Rows are short, so the last batch overlaps the one before instead of leaving a scalar tail. */
static void find_suspect_patches(const uint8_t *texels, size_t stride, size_t count,
                                 uint32_t *restrict is_suspect)
{
    constexpr size_t BATCH_SIZE = 8;
    for (size_t i = 0; count < BATCH_SIZE && i < count; i++)
        is_suspect[i] = is_suspect_patch(texels + 4 * i, stride);
    for (size_t next = 0; count >= BATCH_SIZE && next < count; next += BATCH_SIZE) {
        size_t first = TXB_MIN(next, count - BATCH_SIZE);
        TXB_DO_NOT_UNROLL
        for (size_t i = 0; i < BATCH_SIZE; i++)
            is_suspect[first + i] = is_suspect_patch(texels + 4 * (first + i), stride);
    }
}

/* Beyond the range the true distance is 0, and a mitre may still reach the median. */
static void select_nearer_texels(const uint8_t *first, const uint8_t *second, size_t count,
                                 uint8_t *restrict texels, uint32_t *restrict owners)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t a = txb_rgba32_load(first + 4 * i);
        uint32_t b = txb_rgba32_load(second + 4 * i);
        int32_t rank_a =
            (int32_t)(txb_rgba32_alpha(a) << 8) | get_median(load_channels(first + 4 * i));
        int32_t rank_b =
            (int32_t)(txb_rgba32_alpha(b) << 8) | get_median(load_channels(second + 4 * i));
        txb_rgba32_store(texels + 4 * i, rank_b > rank_a ? b : a);
        owners[i] = (uint32_t)(2 * (rank_b > rank_a) + ((rank_b <= rank_a) & (a != 0)));
    }
}

static void filter_seam_patches(const uint32_t *owners, size_t row_length, size_t count,
                                uint32_t *restrict is_suspect)
{
    for (size_t i = 0; i < count; i++)
        is_suspect[i] &=
            (owners[i] | owners[i + 1] | owners[i + row_length] | owners[i + row_length + 1]) == 3;
}

const txb_patch_kernels TXB_THIS_BUILD(txb_patch_kernels) = {
    .measure_patch_errors = measure_patch_errors,
    .compute_union_coverage = compute_union_coverage,
    .find_suspect_patches = find_suspect_patches,
    .select_nearer_texels = select_nearer_texels,
    .filter_seam_patches = filter_seam_patches,
};
