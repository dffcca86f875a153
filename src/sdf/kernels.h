/* The inner loops that measure edges. Each works on a tile: 8 by 8 samples, row by row. */
#ifndef TXB_SDF_KERNELS_H
#define TXB_SDF_KERNELS_H

#include "base/math.h"
#include "platform/cpu.h"

constexpr int TXB_TILE_SIDE = 8;
constexpr int TXB_TILE_SAMPLES = TXB_TILE_SIDE * TXB_TILE_SIDE;
constexpr int TXB_EDGE_COLORS = 3;
constexpr int TXB_EDGE_BATCH_SIZE = 8;
constexpr int TXB_SAMPLE_ERROR_SCALE = 256;

/* The rounding error of a distance in floats, at the largest coordinate that a field may have. */
constexpr float TXB_MAX_FLOAT_ERROR = 0.0625F;

/* A straight piece of the boundary, in texels. */
typedef struct txb_edge {
    double x, y;
    double direction_x,
        direction_y; /* of length 1; a direction of (1, 0) has the inside at greater y */
    double length;
    /* tan(turn / 2) at each end. The adjacent edge is nearer to any point that is beyond that end
     * by more than this times its distance from the edge's line. */
    float start_slope, end_slope;
    uint8_t color; /* the one channel of the three that the edge is left out of */
    bool corner_at_start, corner_at_end;
} txb_edge;

enum {
    TXB_EDGE_X,
    TXB_EDGE_Y,
    TXB_EDGE_DIRECTION_X,
    TXB_EDGE_DIRECTION_Y,
    TXB_EDGE_LENGTH,
    TXB_EDGE_START_SLOPE,
    TXB_EDGE_END_SLOPE,
    TXB_EDGE_ARRAY_COUNT
};

/* Edges as a structure of arrays: the length of edge i is values[TXB_EDGE_LENGTH * stride + i]. */
typedef struct txb_edge_arrays {
    float *values;
    size_t stride;
} txb_edge_arrays;

/* The bounds and directions of consecutive edges, in texels. */
typedef struct txb_edge_batch {
    float center_x[TXB_EDGE_BATCH_SIZE], center_y[TXB_EDGE_BATCH_SIZE];
    float half_width[TXB_EDGE_BATCH_SIZE], half_height[TXB_EDGE_BATCH_SIZE];
    float direction_x[TXB_EDGE_BATCH_SIZE], direction_y[TXB_EDGE_BATCH_SIZE];
} txb_edge_batch;

/* Some of the edges of one batch. */
typedef struct txb_edge_subset {
    uint32_t batch_index, mask;
} txb_edge_subset;

/* Where a tile's samples are, and the edges that may be nearest to any of them. */
typedef struct txb_tile {
    double x, y;   /* of the first sample */
    float spacing; /* between samples */
    const txb_edge *edges;
    const uint32_t *candidate_edges; /* indices into `edges` */
    size_t candidate_count;
} txb_tile;

/* Distances are in texels. */
typedef struct txb_encoding {
    float scale;        /* byte steps to the texel */
    float max_distance; /* edges that are further away than this may be missing from a tile */
    float miter; /* how much less than the true distance a channel may hold beyond a corner */
} txb_encoding;

typedef struct txb_sdf_kernels {
    /* Copies to `kept` the edges whose bounds and whose line both come within `max_distance` of
     * the texels of `box`. Leaves out empty subsets, and returns the number of the others. */
    size_t (*filter_by_bounds)(const txb_edge_batch *batches, txb_box box, float max_distance,
                               const txb_edge_subset *subsets, size_t count, txb_edge_subset *kept);

    /* These take a tile of filled texels, and replace those within `max_distance` of an edge. */
    void (*draw_one_channel)(const txb_tile *tile, const txb_encoding *encoding, uint8_t *texels);
    void (*draw_four_channels)(const txb_tile *tile, const txb_encoding *encoding, uint8_t *texels);

    /* The squared distance of each edge from the patch centre (x, y), or a huge value if an
     * adjacent edge is nearer to every sample. Rounds `count` up to TXB_EDGE_BATCH_SIZE. */
    void (*measure_patch_distances)(txb_edge_arrays edges, size_t count, float x, float y,
                                    float *squared_distances);

    /* The area inside about each sample, less a half, times TXB_SAMPLE_ERROR_SCALE. */
    void (*compute_coverage)(const txb_tile *tile, float *coverage);
} txb_sdf_kernels;

extern const txb_sdf_kernels txb_sdf_kernels_baseline, txb_sdf_kernels_avx2;

static inline double txb_edge_squared_distance(const txb_edge *edge, double x, double y)
{
    double along = (x - edge->x) * edge->direction_x + (y - edge->y) * edge->direction_y;
    double across = (y - edge->y) * edge->direction_x - (x - edge->x) * edge->direction_y;
    double beyond = along - TXB_CLAMP(along, 0, edge->length);
    return across * across + beyond * beyond;
}

#endif
