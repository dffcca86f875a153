/* What a patch should look like. Error correction compares what a shader would draw with this. */
#ifndef TXB_SDF_REFERENCE_H
#define TXB_SDF_REFERENCE_H

#include "sdf/patch_kernels.h"
#include "sdf/shape.h"

/* Finds the edges that can be nearest to a patch's samples. */
typedef struct txb_edge_index {
    const txb_sdf_shape *shape;
    const txb_sdf_kernels *kernels;
    txb_edge_arrays members;  /* parallel to shape->grid.members */
    float *squared_distances; /* from the latest patch's centre, for one row of cells */
    uint32_t *member_edges, *candidate_edges; /* filtering in place would stall on its stores */
    bool *is_candidate;                       /* for each edge; false between calls */
} txb_edge_index;

bool txb_edge_index_init(txb_env *env, const txb_sdf_shape *shape, txb_edge_index *index);

/* For a patch that is wholly inside or wholly outside. */
void txb_reference_set_uniform(txb_patch_reference *reference, bool is_inside);

/* `patch` has its top left texel at (`column`, `row`), and the true distance in alpha. */
void txb_reference_compute(const txb_edge_index *index, const txb_patch *patch, int column, int row,
                           txb_patch_reference *reference);

#endif
