/* What kernels.c and patch_kernels.c share. */
#ifndef TXB_SDF_KERNEL_MATH_H
#define TXB_SDF_KERNEL_MATH_H

#include "sdf/kernels.h"

static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

/* Patches measure distance in the units of coverage, so that one converts to the other by a clamp.
 */
constexpr float PATCH_UNITS_PER_TEXEL = TXB_TILE_SIDE * TXB_SAMPLE_ERROR_SCALE;

static inline float distance_to_coverage(float distance)
{
    return clamp(distance, -0.5F * TXB_SAMPLE_ERROR_SCALE, 0.5F * TXB_SAMPLE_ERROR_SCALE);
}

#endif
