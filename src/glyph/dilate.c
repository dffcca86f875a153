/* A pixel's depth follows from its distance to the nearest edge. Unlike a stroked path, that has no
 * inner loops to go wrong, so the shape is free of holes at any radius. Each segment of the
 * flattened path visits only the pixels within the radius. */
#include "glyph/dilate.h"

#include "glyph/dilate_joins.h"
#include "glyph/dilate_kernels.h"

/* Its points have whole coordinates at pixel centres, about the glyph's origin. */
typedef struct distance_buffer {
    const txb_dilate_kernels *kernels;
    txb_glyph_image *image;
    float *squares; /* laid out like the image's pixels */
    float max_distance;
} distance_buffer;

static txb_box dilate_box(txb_box box, float radius)
{
    return txb_box_is_empty(box) ? box : txb_box_grow(box, (int)txb_ceil(radius) + 1);
}

static bool create_distance_buffer(txb_env *env, txb_box box, float radius, distance_buffer *buffer)
{
    *buffer = (distance_buffer){.kernels = TXB_BEST_BUILD(env, txb_dilate_kernels),
                                .max_distance = radius + 0.5F};
    if (!(buffer->image = txb_glyph_image_create(env, box, 1)))
        return false;
    size_t count = txb_glyph_image_bytes(buffer->image) - sizeof *buffer->image;
    if (!(buffer->squares = txb_scratch_allocate(env, count, sizeof *buffer->squares)))
        return false;
    for (size_t i = 0; i < count; i++)
        buffer->squares[i] = buffer->max_distance * buffer->max_distance;
    return true;
}

static void add_segment(const distance_buffer *buffer, txb_point from, txb_point to)
{
    const txb_glyph_image *image = buffer->image;
    float distance = buffer->max_distance;
    txb_box box = {(int)txb_ceil(TXB_MIN(from.x, to.x) - distance),
                   (int)txb_ceil(TXB_MIN(from.y, to.y) - distance),
                   (int)txb_ceil(TXB_MAX(from.x, to.x) + distance),
                   (int)txb_ceil(TXB_MAX(from.y, to.y) + distance)};
    box = txb_box_move(txb_box_intersect(box, image->box), -image->box.left, -image->box.top);
    txb_line_segment segment = {from.x - (float)image->box.left, from.y - (float)image->box.top,
                                to.x - from.x, to.y - from.y};
    if (!txb_box_is_empty(box))
        buffer->kernels->update_min_distances(buffer->squares, (size_t)image->stride, box, segment);
}

/* Distance alone cannot tell inside from outside, so the glyph's own coverage does. */
static txb_glyph_image *create_depth_image(txb_env *env, const distance_buffer *buffer,
                                           const txb_glyph_image *fill)
{
    txb_glyph_image *image = buffer->image;
    buffer->kernels->encode_depths(image->pixels, buffer->squares,
                                   txb_glyph_image_bytes(image) - sizeof *image,
                                   buffer->max_distance);
    int radius_levels = (int)((buffer->max_distance - 0.5F) * 255);
    for (int y = 0; y < txb_box_height(fill->box); y++) {
        const uint8_t *alpha = txb_glyph_image_row(fill, y) + fill->channels - 1;
        uint8_t *row = image->pixels +
                       (ptrdiff_t)(fill->box.top - image->box.top + y) * image->stride +
                       (fill->box.left - image->box.left);
        for (int x = 0; x < txb_box_width(fill->box); x++, alpha += fill->channels) {
            uint8_t depth = txb_encode_depth(*alpha < 128 ? *alpha : *alpha + radius_levels);
            row[x] = TXB_MAX(row[x], depth);
        }
    }
    return txb_glyph_image_trim(env, image);
}

static bool measure_with_joins(txb_env *env, const FT_Outline *outline, const txb_polyline *path,
                               txb_box box, txb_dilation dilation, distance_buffer *buffer)
{
    FT_Outline copy = *outline;
    bool is_clockwise = FT_Outline_Get_Orientation(&copy) != FT_ORIENTATION_POSTSCRIPT;
    txb_stroke_pieces pieces;
    if (!txb_build_stroke_pieces(env, path, is_clockwise, dilation.radius, dilation.join, &pieces))
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        box = txb_box_union(box, pieces.items[i].box);
    if (!create_distance_buffer(env, box, dilation.radius, buffer))
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        txb_apply_stroke_piece(&pieces.items[i], buffer->squares, (size_t)buffer->image->stride,
                               box);
    return true;
}

txb_glyph_image *txb_dilate_path(txb_env *env, const FT_Outline *outline, unsigned subpixel_offset,
                                 const txb_glyph_image *fill, txb_dilation dilation)
{
    txb_point origin = {(float)subpixel_offset / TXB_SUBPIXEL_COUNT - 0.5F, -0.5F};
    txb_box box = txb_box_union(txb_glyph_path_get_bounds(outline), fill->box);
    txb_polyline path;
    distance_buffer buffer;
    if (!txb_flatten_outline(env, outline, origin, 1.0F / TXB_STEPS_PER_PIXEL, &path))
        return nullptr;
    if (dilation.join != TEXBAKE_JOIN_ROUND)
        return measure_with_joins(env, outline, &path, box, dilation, &buffer)
                   ? create_depth_image(env, &buffer, fill)
                   : nullptr;
    if (!create_distance_buffer(env, dilate_box(box, dilation.radius), dilation.radius, &buffer))
        return nullptr;
    for (size_t i = 0; i < path.count; i++)
        add_segment(&buffer, path.items[i].from, path.items[i].to);
    return create_depth_image(env, &buffer, fill);
}

static int get_alpha(const txb_glyph_image *image, int x, int y)
{
    txb_box box = image->box;
    if (x < box.left || x >= box.right || y < box.top || y >= box.bottom)
        return 0;
    return txb_glyph_image_row(image, y - box.top)[4 * (x - box.left) + 3];
}

/* Adds the point between a pixel and its neighbour at which alpha passes one half, if it does. */
static void add_crossing(const distance_buffer *buffer, const txb_glyph_image *image, int x, int y,
                         int dx, int dy)
{
    int alpha = get_alpha(image, x, y);
    int next_alpha = get_alpha(image, x + dx, y + dy);
    if ((alpha < 128) == (next_alpha < 128))
        return;
    float t = (127.5F - (float)alpha) / (float)(next_alpha - alpha);
    txb_point crossing = {(float)x + t * (float)dx, (float)y + t * (float)dy};
    add_segment(buffer, crossing, crossing);
}

txb_glyph_image *txb_dilate_color_glyph(txb_env *env, const txb_glyph_image *image, float radius)
{
    distance_buffer buffer;
    if (!create_distance_buffer(env, dilate_box(image->box, radius), radius, &buffer))
        return nullptr;
    for (int y = image->box.top - 1; y < image->box.bottom; y++) {
        for (int x = image->box.left - 1; x < image->box.right; x++) {
            add_crossing(&buffer, image, x, y, 1, 0);
            add_crossing(&buffer, image, x, y, 0, 1);
        }
    }
    return create_depth_image(env, &buffer, image);
}

/* Sets `count + 2 * margin` pixels: each that has ink within `margin` of it. */
static void dilate_1d(const uint8_t *from, ptrdiff_t from_step, uint8_t *to, ptrdiff_t to_step,
                      int count, int margin)
{
    for (int i = 0, ink_left = 0; i < count + 2 * margin; i++) {
        ink_left =
            i < count && from[i * from_step] >= 128 ? 2 * margin + 1 : TXB_MAX(ink_left - 1, 0);
        to[i * to_step] = ink_left ? 255 : 0;
    }
}

txb_glyph_image *txb_dilate_square(txb_env *env, const txb_glyph_image *fill, float radius)
{
    int margin = txb_box_is_empty(fill->box) ? 0 : (int)TXB_MAX(txb_round(radius), 1);
    txb_glyph_image *image = txb_glyph_image_create(env, txb_box_grow(fill->box, margin), 1);
    if (!image)
        return nullptr;
    int height = txb_box_height(fill->box);
    for (int y = 0; y < height; y++)
        dilate_1d(txb_glyph_image_row(fill, y) + fill->channels - 1, fill->channels,
                  image->pixels + (ptrdiff_t)y * image->stride, 1, txb_box_width(fill->box),
                  margin);
    for (int x = 0; x < txb_box_width(image->box); x++)
        dilate_1d(image->pixels + x, image->stride, image->pixels + x, image->stride, height,
                  margin);
    return image;
}
