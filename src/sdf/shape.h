/* The steps from an outline to its distance field, in order, and the shape that they pass on.
 *
 * Texel (x, y) has its centre at (x, y), counted from the field's top left. The steps that decide
 * what is inside work in integers, TXB_SDF_UNITS_PER_TEXEL to the texel, so that they are exact. */
#ifndef TXB_SDF_SHAPE_H
#define TXB_SDF_SHAPE_H

#include "base/array.h"
#include "sdf/grid.h"
#include "sdf/kernels.h"
#include "sdf/sdf.h"

constexpr int TXB_SDF_UNITS_PER_TEXEL = 1024;
constexpr int TXB_SDF_MAX_COORDINATE = 1 << 28; /* keeps cross products within 64 bits */
constexpr int TXB_SDF_MAX_SEGMENT_COUNT = 1 << 26;

/* A turn of less than about 6 degrees is no corner. */
constexpr double TXB_SMOOTH_COSINE = 0.995;

/* An all-zero shape is empty. */
typedef struct txb_sdf_shape {
    TXB_ARRAY(txb_segment) segments;
    txb_grid grid;      /* of the segments, once they are free of intersections */
    txb_edge *edges;    /* one for each segment, once only the boundary is left */
    bool has_crossings; /* txb_sdf_resolve_intersections() reached its limit of rounds */
} txb_sdf_shape;

/* Turns the contours into closed chains of segments. */
bool txb_sdf_shape_flatten(txb_env *env, txb_sdf_shape *shape, const FT_Outline *outline,
                           const txb_sdf *field);

/* Cuts and merges segments until they meet only at their ends. */
bool txb_sdf_resolve_intersections(txb_env *env, txb_sdf_shape *shape);

/* Sets every byte of a texel to 255 if its centre is inside, and otherwise to 0. */
bool txb_sdf_shape_fill(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field);

/* Keeps the segments that part inside from outside, turned so that inside is their positive side,
 * and makes their edges, all of one colour and with round ends. */
bool txb_sdf_shape_extract_boundary(txb_env *env, txb_sdf_shape *shape);

/* Finds the corners, and gives the edges on either side of each different colours. */
bool txb_msdf_color_edges(txb_env *env, txb_sdf_shape *shape);

/* Writes distances over the filled texels near the boundary. Alpha gets the true distance. */
bool txb_sdf_compute_distances(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field);

/* Corrects the texels of a four-channel field between which interpolation would draw an artifact.
 */
bool txb_msdf_correct_errors(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field);

/* The same for the union of two `operands`, at the patches for which `flags` is not 0. It has an
 * element for each texel of `field`, row by row. */
bool txb_msdf_correct_seams(txb_env *env, const txb_sdf operands[2], const uint32_t *flags,
                            const txb_sdf *field);

void txb_sdf_copy_texels(const txb_sdf *destination, const txb_sdf *source);
void txb_sdf_make_opaque(const txb_sdf *field);

static inline bool txb_sdf_shape_add_segment(txb_env *env, txb_sdf_shape *shape,
                                             txb_segment segment)
{
    if (shape->segments.count >= TXB_SDF_MAX_SEGMENT_COUNT)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "the outline is too complex for a distance field");
    return TXB_PUSH(env, &shape->segments, segment);
}

static inline size_t txb_sdf_get_texel_size(const txb_sdf *field)
{
    return field->type == TEXBAKE_TYPE_SDF ? 1 : 4;
}

static inline uint8_t *txb_sdf_get_texel(const txb_sdf *field, int x, int y)
{
    return field->texels + (size_t)y * field->stride + (size_t)x * txb_sdf_get_texel_size(field);
}

#endif
