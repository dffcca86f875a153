/* Distances come from the glyph mask and not from paths, because contours that overlap or abut, as
 * in variable fonts and joined scripts, have edges that are not edges of the text.
 *
 * The edge is sampled where it crosses each row and each column of pixel centres, to within about a
 * tenth of a pixel. The distance to those points is separable: one pass measures along the row or
 * column of each point, and another takes the minimum across them. */
#include "render/inner_distance.h"

#include <math.h>

#include "glyph/dilate_kernels.h"

typedef struct distance_transform {
    txb_mask coverage;
    int width, height;
    int radius; /* in pixels; no larger distance is needed */
    /* The squared distance to the nearest crossing in the same row, and in the same column. Each
     * row of the second has `radius` more values on both sides. */
    float *row_squares, *column_squares;
} distance_transform;

static float *create_squares(txb_env *env, size_t count, int radius)
{
    float *squares = txb_scratch_allocate(env, count, sizeof *squares);
    for (size_t i = 0; squares && i < count; i++)
        squares[i] = (float)(radius * radius);
    return squares;
}

/* Lowers the squares along one line for the edge between the pixel at `index` and the next. A box
 * filter preserves area, so the sum of the two coverages locates that edge. */
static void add_crossing(float *line, ptrdiff_t step, int length, int radius, int index,
                         uint8_t coverage, uint8_t next_coverage)
{
    float depth = (float)(coverage + next_coverage) / 255 - 0.5F;
    float position = (float)index + (coverage > next_coverage ? depth : 1 - depth);
    position = TXB_CLAMP(position, (float)index, (float)index + 1);
    for (int i = TXB_MAX(index + 1 - radius, 0); i <= TXB_MIN(index + radius, length - 1); i++) {
        float square = ((float)i - position) * ((float)i - position);
        line[i * step] = TXB_MIN(square, line[i * step]);
    }
}

/* Whether the edge passes between any of eight pixels and its right or lower neighbour. */
static bool has_crossing(const uint8_t *pixels, size_t stride)
{
    uint64_t words[3];
    memcpy(&words[0], pixels, sizeof *words);
    memcpy(&words[1], pixels + 1, sizeof *words);
    memcpy(&words[2], pixels + stride, sizeof *words);
    return ((words[0] ^ words[1]) | (words[0] ^ words[2])) & 0x8080808080808080U;
}

static void measure_along_lines(const distance_transform *transform)
{
    constexpr int BLOCK_SIZE = 8;
    const int width = transform->width;
    const int radius = transform->radius;
    const ptrdiff_t column_stride = width + 2 * radius;
    for (int y = 0; y + 1 < transform->height; y++) {
        const uint8_t *row = transform->coverage.pixels + (ptrdiff_t)y * width;
        for (int start = 0; start < width; start += BLOCK_SIZE) {
            if (!has_crossing(row + start, (size_t)width))
                continue;
            for (int x = start; x < TXB_MIN(start + BLOCK_SIZE, width - 1); x++) {
                if ((row[x] ^ row[x + 1]) & 0x80)
                    add_crossing(transform->row_squares + (ptrdiff_t)y * width, 1, width, radius, x,
                                 row[x], row[x + 1]);
                if ((row[x] ^ row[x + width]) & 0x80)
                    add_crossing(transform->column_squares + radius + x, column_stride,
                                 transform->height, radius, y, row[x], row[x + width]);
            }
        }
    }
}

static void measure_across_lines(const txb_canvas *canvas, const distance_transform *transform,
                                 int y, float *distances)
{
    const int radius = transform->radius;
    const size_t width = (size_t)transform->width;
    const float *columns =
        transform->column_squares + y * (transform->width + 2 * (ptrdiff_t)radius) + radius;
    for (size_t x = 0; x < width; x++)
        distances[x] = (float)(radius * radius);
    for (int step = 1 - radius; step < radius; step++) {
        /* The first and last rows are clear, so they stand in for those outside the map. */
        int row = TXB_CLAMP(y + step, 0, transform->height - 1);
        canvas->kernels->reduce_squared_distances(
            distances, transform->row_squares + (size_t)row * width, columns + step, width,
            (float)(step * step), canvas->display_list->is_aliased);
    }
    const uint8_t *coverage = transform->coverage.pixels + (size_t)y * width;
    for (size_t x = 0; x < width; x++)
        distances[x] = sqrtf(distances[x]) * (coverage[x] & 0x80 ? 1.0F : -1.0F);
}

bool txb_compute_inner_distances(const txb_canvas *canvas, float max_distance,
                                 txb_distance_map *map)
{
    txb_env *env = canvas->env;
    map->box = txb_box_grow(canvas->display_list->glyph_ink, TXB_DISTANCE_MAP_MARGIN);
    distance_transform transform = {.width = txb_box_width(map->box),
                                    .height = txb_box_height(map->box)};
    int deepest = TXB_MIN(transform.width, transform.height) / 2;
    transform.radius = (int)TXB_MIN(txb_ceil(max_distance), deepest) + TXB_DISTANCE_MAP_MARGIN;
    size_t width = (size_t)transform.width;
    size_t height = (size_t)transform.height;
    if (!(map->distances = txb_scratch_allocate(env, width * height, sizeof *map->distances)))
        return false;
    txb_mark mark = env->scratch.top;
    transform.row_squares = create_squares(env, width * height, transform.radius);
    transform.column_squares =
        create_squares(env, (width + 2 * (size_t)transform.radius) * height, transform.radius);
    if (!transform.row_squares || !transform.column_squares ||
        !txb_create_mask(env, map->box, &transform.coverage))
        return false;
    txb_copy_mask(&transform.coverage, &canvas->glyph_mask);
    measure_along_lines(&transform);
    for (int y = 0; y < transform.height; y++)
        measure_across_lines(canvas, &transform, y, map->distances + (size_t)y * width);
    txb_arena_rewind(&env->scratch, mark);
    return true;
}

bool txb_erode_glyphs(const txb_canvas *canvas, float depth, txb_mask *mask)
{
    txb_box ink = canvas->display_list->glyph_ink;
    *mask = txb_crop_mask(&canvas->glyph_mask, ink);
    if (depth == 0)
        return true;
    /* Coverage rises over one pixel. Beside a pixel font it steps, between two possible distances.
     */
    float slope = 255;
    if (canvas->display_list->is_aliased) {
        depth = (float)TXB_MAX(txb_round(depth), 1) + 0.25F;
        slope *= 4;
    }
    txb_distance_map map;
    if (!txb_create_mask(canvas->env, txb_box_grow(ink, TXB_DISTANCE_MAP_MARGIN), mask))
        return false;
    txb_mark mark = canvas->env->scratch.top;
    if (!txb_compute_inner_distances(canvas, depth, &map))
        return false;
    /* The band that is removed is resolved like an outline, so that its two sides meet with no
     * crease. */
    txb_mask band;
    if (!txb_create_mask(canvas->env, mask->box, &band))
        return false;
    uint8_t *restrict depths = band.pixels;
    size_t size = txb_mask_get_size(mask);
    for (size_t i = 0; i < size; i++)
        depths[i] = txb_encode_depth((int)((depth - map.distances[i]) * slope + 128));
    uint8_t *rows = mask->pixels + mask->stride;
    size_t count = txb_round_up(size - 2 * mask->stride, TXB_DEPTH_BLOCK);
    canvas->kernels->resolve_depths(rows, depths + mask->stride, mask->stride, count);
    canvas->kernels->subtract(rows, nullptr, rows, count);
    txb_arena_rewind(&canvas->env->scratch, mark);
    return true;
}

bool txb_invert_within_glyphs(const txb_canvas *canvas, const txb_mask *mask, bool shares_edges,
                              txb_mask *result)
{
    const txb_mask *glyphs = &canvas->glyph_mask;
    size_t size = txb_mask_get_size(glyphs);
    txb_mask area;
    if (!txb_create_mask(canvas->env, glyphs->box, &area))
        return false;
    txb_copy_mask(&area, mask);
    canvas->kernels->subtract(area.pixels, shares_edges ? glyphs->pixels : nullptr, area.pixels,
                              size);
    *result = area;
    if (!shares_edges)
        return true;
    if (!txb_create_mask(canvas->env, glyphs->box, result))
        return false;
    memset(result->pixels, 255, size);
    canvas->kernels->scale_by_ratio(result->pixels, area.pixels, glyphs->pixels, size);
    return true;
}
