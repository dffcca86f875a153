/* Pixels are handled as 32-bit words. No sum here can carry from one byte into the next: a
 * premultiplied channel is at most its alpha, and the alphas add up to at most 255. */
#include "render/kernels.h"

#include "style/blend_kernels.h"

/* Returns how much of `added` fits on top of `current`. */
static inline uint8_t clamp_addend(uint8_t current, uint8_t added)
{
    uint8_t capacity = (uint8_t)~current;
    return TXB_MIN(added, capacity);
}

static inline void combine_block(uint8_t *restrict plane, const uint8_t *restrict coverage,
                                 size_t size, bool adds)
{
    TXB_DO_NOT_UNROLL
    for (size_t i = 0; i < size; i++)
        plane[i] = adds ? (uint8_t)(plane[i] + clamp_addend(plane[i], coverage[i]))
                        : TXB_MAX(plane[i], coverage[i]);
}

/* Goes down one column of blocks after another, so that the inner loop is the long one. */
static inline void combine(uint8_t *plane, size_t stride, const txb_glyph_image *image, bool adds)
{
    const size_t wide = 2 * TXB_ROW_BLOCK;
    size_t width = (size_t)image->stride;
    size_t height = (size_t)txb_box_height(image->box);
    size_t x = 0;
    for (; x + wide <= width; x += wide) {
        for (size_t y = 0; y < height; y++)
            combine_block(plane + y * stride + x, image->pixels + y * width + x, wide, adds);
    }
    for (size_t y = 0; x < width && y < height; y++)
        combine_block(plane + y * stride + x, image->pixels + y * width + x, TXB_ROW_BLOCK, adds);
}

static void add(uint8_t *plane, size_t stride, const txb_glyph_image *image)
{
    combine(plane, stride, image, true);
}

static void blend_max(uint8_t *plane, size_t stride, const txb_glyph_image *image)
{
    combine(plane, stride, image, false);
}

static inline void add_painted_row(uint8_t *restrict rgba, uint8_t *restrict plane,
                                   const uint8_t *restrict coverage, size_t count,
                                   txb_color_span paint, bool is_solid)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t added = clamp_addend(plane[i], coverage[i]);
        plane[i] += added;
        txb_rgba32_store(rgba + 4 * i,
                         txb_rgba32_load(rgba + 4 * i) +
                             txb_rgba32_scale(txb_load_paint(paint, i, is_solid), added));
    }
}

static void add_painted_glyph(uint8_t *restrict rgba, uint8_t *restrict plane,
                              const uint8_t *restrict coverage, size_t count, txb_color_span paint)
{
    if (paint.colors)
        add_painted_row(rgba, plane, coverage, count, paint, false);
    else
        add_painted_row(rgba, plane, coverage, count, paint, true);
}

static inline void add_color_row(uint8_t *restrict rgba, uint8_t *restrict plane,
                                 const uint8_t *restrict pixels, size_t count, txb_color_span paint,
                                 bool is_solid)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word = txb_rgba32_load(pixels + 4 * i);
        uint32_t opacity = txb_rgba32_alpha(txb_load_paint(paint, i, is_solid));
        uint8_t behind = (uint8_t)(255 - txb_rgba32_alpha(word));
        plane[i] = (uint8_t)(txb_rgba32_alpha(word) + txb_multiply_255(plane[i], behind));
        txb_rgba32_store(rgba + 4 * i, txb_rgba32_scale(word, opacity) +
                                           txb_rgba32_scale(txb_rgba32_load(rgba + 4 * i), behind));
    }
}

static void add_color_glyph(uint8_t *restrict rgba, uint8_t *restrict plane,
                            const uint8_t *restrict pixels, size_t count, txb_color_span paint)
{
    if (paint.colors)
        add_color_row(rgba, plane, pixels, count, paint, false);
    else
        add_color_row(rgba, plane, pixels, count, paint, true);
}

static void fill(uint8_t *restrict rgba, const uint8_t *restrict plane, size_t count,
                 txb_pixel color)
{
    uint32_t word = txb_rgba32_load(&color);
    if (word == UINT32_MAX) {
        for (size_t i = 0; i < count; i++)
            rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = rgba[4 * i + 3] = plane[i];
        return;
    }
    for (size_t i = 0; i < count; i++)
        txb_rgba32_store(rgba + 4 * i, txb_rgba32_scale(word, plane[i]));
}

static void maximum(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        result[i] = TXB_MAX(a[i], b[i]);
}

static void multiply(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        result[i] = txb_multiply_255(a[i], b[i]);
}

static void subtract(uint8_t *result, const uint8_t *a, const uint8_t *b, size_t count)
{
    for (size_t i = 0; !a && i < count; i++)
        result[i] = (uint8_t)~b[i];
    for (size_t i = 0; a && i < count; i++)
        result[i] = (uint8_t)(TXB_MAX(a[i], b[i]) - b[i]);
}

static void scale_by_ratio(uint8_t *restrict values, const uint8_t *numerators,
                           const uint8_t *denominators, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t product = (uint16_t)(values[i] * numerators[i]);
        uint8_t denominator = TXB_MAX(denominators[i], (uint8_t)1);
        values[i] = (uint8_t)(int)((float)product / (float)denominator + 0.5F);
    }
}

static inline uint8_t subtract_saturated(uint8_t a, uint8_t b)
{
    return (uint8_t)(TXB_MAX(a, b) - b);
}

/* Depth changes at a constant slope on both sides of a crease. The deeper neighbour gives that
 * slope, and the other neighbour, less one step, gives the second edge's depth at the centre. */
static inline uint8_t get_slope(uint8_t before, uint8_t center, uint8_t after)
{
    return subtract_saturated(TXB_MAX(before, after), center);
}

static inline uint8_t get_second_depth(uint8_t before, uint8_t center, uint8_t after)
{
    return subtract_saturated(TXB_MIN(before, after), get_slope(before, center, after));
}

/* Returns 0 for a single edge: at a slope of half a pixel or more, it has no second depth. */
static inline uint8_t detect_crease(uint8_t before, uint8_t center, uint8_t after)
{
    constexpr uint8_t MAX_SHALLOW_SLOPE = 64;
    uint8_t excess = subtract_saturated(get_slope(before, center, after), MAX_SHALLOW_SLOPE);
    uint8_t depth = get_second_depth(before, center, after);
    return TXB_MIN(excess, depth);
}

/* Weights the second depth by the square of the slope. The two axes then add up to the whole of an
 * opposite edge at any angle, and to half of an edge that meets the first at a right angle. */
static inline uint8_t weigh_second_depth(uint8_t before, uint8_t center, uint8_t after)
{
    constexpr uint8_t UNIT_SLOPE = 128;
    uint8_t slope = get_slope(before, center, after);
    slope = TXB_MIN(slope, UNIT_SLOPE);
    uint16_t weight = (uint16_t)(slope * slope) >> 6;
    return (uint8_t)((uint16_t)(get_second_depth(before, center, after) * weight + 128) >> 8);
}

static inline uint8_t add_saturated(uint8_t a, uint8_t b)
{
    return (uint8_t)(a + clamp_addend(a, b));
}

/* Creases are rare, so a block is first resolved as if it had none. */
static void resolve_depths(uint8_t *restrict coverage, const uint8_t *restrict depths,
                           size_t stride, size_t count)
{
    for (size_t start = 0; start < count; start += TXB_DEPTH_BLOCK) {
        const uint8_t *center = depths + start;
        const uint8_t *left = center - 1;
        const uint8_t *above = center - stride;
        const uint8_t *below = center + stride;
        uint8_t *result = coverage + start;
        uint8_t creases[TXB_DEPTH_BLOCK];
        TXB_DO_NOT_UNROLL
        for (size_t i = 0; i < TXB_DEPTH_BLOCK; i++) {
            result[i] = add_saturated(center[i], center[i]);
            uint8_t second = detect_crease(left[i], center[i], center[i + 1]) |
                             detect_crease(above[i], center[i], below[i]);
            creases[i] = clamp_addend(result[i], second);
        }
        uint64_t words[4];
        static_assert(sizeof words == sizeof creases);
        memcpy(words, creases, sizeof words);
        if (!(words[0] | words[1] | words[2] | words[3]))
            continue;
        TXB_DO_NOT_UNROLL
        for (size_t i = 0; i < TXB_DEPTH_BLOCK; i++) {
            uint8_t second = add_saturated(weigh_second_depth(left[i], center[i], center[i + 1]),
                                           weigh_second_depth(above[i], center[i], below[i]));
            second &= (uint8_t)-(creases[i] != 0);
            result[i] = add_saturated(result[i], add_saturated(second, second));
        }
    }
}

static void reduce_squared_distances(float *restrict squares, const float *a, const float *b,
                                     size_t count, float step_square, bool is_chessboard)
{
    for (size_t i = 0; i < count; i++) {
        float nearest = TXB_MIN(a[i], b[i]);
        float square = is_chessboard ? TXB_MAX(nearest, step_square) : nearest + step_square;
        squares[i] = TXB_MIN(square, squares[i]);
    }
}

/* One step of a running sum down every column. */
static inline void slide(uint8_t *restrict out, uint16_t *restrict sums, const uint8_t *entering,
                         const uint8_t *leaving, size_t width, uint16_t reciprocal)
{
    for (size_t x = 0; x < width; x++) {
        uint16_t sum = (uint16_t)(sums[x] + entering[x]);
        uint16_t mean = (uint16_t)((uint32_t)sum * reciprocal >> 16);
        out[x] = (uint8_t)TXB_MIN(mean, (uint16_t)255);
        sums[x] = (uint16_t)(sum - leaving[x]);
    }
}

static void average_columns(uint8_t *out, const uint8_t *plane, uint16_t *sums, size_t width,
                            size_t height, size_t radius)
{
    size_t rows = 2 * radius + 1;
    uint16_t reciprocal = (uint16_t)((65536 + rows / 2) / rows);
    for (size_t x = 0; x < width; x++)
        sums[x] = (uint16_t)radius; /* rounds the mean */
    for (size_t y = 0; y < radius && y < height; y++) {
        for (size_t x = 0; x < width; x++)
            sums[x] += plane[y * width + x];
    }
    const uint8_t *clear = plane;
    for (size_t y = 0; y < height; y++)
        slide(out + y * width, sums, y + radius < height ? plane + (y + radius) * width : clear,
              y >= radius ? plane + (y - radius) * width : clear, width, reciprocal);
}

static void mix(uint8_t *restrict plane, const uint8_t *restrict other, size_t count,
                uint8_t progress)
{
    for (size_t i = 0; i < count; i++)
        plane[i] = txb_mix_255(plane[i], other[i], progress);
}

/* A perfect shuffle rotates the bits of each index by one, so four of them swap row and column. */
static inline void shuffle(uint8_t *restrict out, const uint8_t *restrict in)
{
    const size_t half = TXB_TILE * TXB_TILE / 2;
    for (size_t i = 0; i < half; i++) {
        out[2 * i] = in[i];
        out[2 * i + 1] = in[half + i];
    }
}

static void transpose(uint8_t *out, const uint8_t *plane, size_t width, size_t height)
{
    uint8_t tile[TXB_TILE * TXB_TILE];
    uint8_t other[TXB_TILE * TXB_TILE];
    for (size_t y = 0; y < height; y += TXB_TILE) {
        for (size_t x = 0; x < width; x += TXB_TILE) {
            for (size_t row = 0; row < TXB_TILE; row++)
                memcpy(tile + row * TXB_TILE, plane + (y + row) * width + x, TXB_TILE);
            for (int round = 0; round < 2; round++) {
                shuffle(other, tile);
                shuffle(tile, other);
            }
            for (size_t row = 0; row < TXB_TILE; row++)
                memcpy(out + (x + row) * height + y, tile + row * TXB_TILE, TXB_TILE);
        }
    }
}

const txb_render_kernels TXB_THIS_BUILD(txb_render_kernels) = {
    .add = add,
    .blend_max = blend_max,
    .add_painted_glyph = add_painted_glyph,
    .add_color_glyph = add_color_glyph,
    .fill = fill,
    .maximum = maximum,
    .multiply = multiply,
    .subtract = subtract,
    .scale_by_ratio = scale_by_ratio,
    .resolve_depths = resolve_depths,
    .reduce_squared_distances = reduce_squared_distances,
    .average_columns = average_columns,
    .mix = mix,
    .transpose = transpose,
};
