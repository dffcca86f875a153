/* The inner loops that read the texels of a four-channel field, to correct or merge it. */
#ifndef TXB_SDF_PATCH_KERNELS_H
#define TXB_SDF_PATCH_KERNELS_H

#include "sdf/kernels.h"

/* The square between four texel centres of a four-channel field. */
typedef struct txb_patch {
    const uint8_t *texels; /* the top left one */
    size_t stride;
    float byte_step; /* the distance that one step of a byte stands for, in texels */
} txb_patch;

typedef struct txb_patch_reference {
    int side; /* 1 if the patch is inside, -1 if it is outside, and 0 if it is near the boundary */
    float coverage[TXB_TILE_SAMPLES]; /* as from compute_coverage() */
} txb_patch_reference;

typedef struct txb_patch_kernels {
    /* How badly a shader would draw `patch` with each of `count` texels in place of the one at
     * `corner`. A sample that is wholly wrong counts TXB_SAMPLE_ERROR_SCALE. */
    void (*measure_patch_errors)(const txb_patch *patch, const txb_patch_reference *reference,
                                 int corner, const uint32_t *texels, size_t count, int32_t *errors);

    /* As compute_coverage(), for the union of what a shader would draw from two patches. */
    void (*compute_union_coverage)(const txb_patch patches[2], float *coverage);

    /* The rest work on `count` consecutive four-channel texels. Rows are `stride` bytes apart. */

    /* Sets `is_suspect` for the patch to the lower right of each texel, if it may have an artifact.
     */
    void (*find_suspect_patches)(const uint8_t *texels, size_t stride, size_t count,
                                 uint32_t *is_suspect);

    /* Sets `owners` to 1 or 2 for a texel from `first` or `second`, and to 0 if both are zero. */
    void (*select_nearer_texels)(const uint8_t *first, const uint8_t *second, size_t count,
                                 uint8_t *texels, uint32_t *owners);

    /* Clears `is_suspect` for each patch that has texels of only one owner. */
    void (*filter_seam_patches)(const uint32_t *owners, size_t row_length, size_t count,
                                uint32_t *is_suspect);
} txb_patch_kernels;

extern const txb_patch_kernels txb_patch_kernels_baseline, txb_patch_kernels_avx2;

static inline uint8_t txb_get_median(const uint8_t *texel)
{
    uint8_t low = TXB_MIN(texel[0], texel[1]);
    uint8_t high = TXB_MAX(texel[0], texel[1]);
    return TXB_CLAMP(texel[2], low, high);
}

/* `corner` counts across and then down. */
static inline const uint8_t *txb_patch_get_corner(const txb_patch *patch, size_t corner)
{
    return patch->texels + corner / 2 * patch->stride + corner % 2 * 4;
}

#endif
