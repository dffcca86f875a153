#include "image/image_view.h"

#include "base/rgba32.h"
#include "image/srgb.h"
#include "image/texel_kernels.h"
#include "platform/task_pool.h"

constexpr int TEXELS_PER_TASK = 1 << 16;

bool txb_image_view_find_uniform_color(const txb_env *env, txb_image_view image,
                                       texbake_color *color)
{
    /* Most images of several colors fail the test in their first rows. */
    constexpr int CHUNK_TEXEL_COUNT = 4096;
    const txb_texel_kernels *kernels = TXB_BEST_BUILD(env, txb_texel_kernels);
    const txb_pixel *pixels = (const txb_pixel *)image.bytes;
    size_t count = txb_image_view_get_size(image) / sizeof *pixels;
    txb_pixel most_opaque = {};
    for (size_t i = 0; i < count && most_opaque.a < 255; i++)
        most_opaque = pixels[i].a > most_opaque.a ? pixels[i] : most_opaque;
    *color = (texbake_color){255, 255, 255, 0};
    if (most_opaque.a)
        kernels->unpremultiply(&color->r, &most_opaque.r, &most_opaque.r, 1);
    for (size_t i = 0; i < count; i += CHUNK_TEXEL_COUNT) {
        if (!kernels->has_color(image.bytes + 4 * i, TXB_MIN(count - i, (size_t)CHUNK_TEXEL_COUNT),
                                *color))
            return false;
    }
    return true;
}

static void bleed(uint32_t *row, size_t start, size_t end, uint32_t color)
{
    for (size_t x = start; x < end; x++)
        row[x] = txb_rgba32_with_alpha(color, 0);
}

/* Texels far from ink take the nearest colour along the row. False if the row has none. */
static bool bleed_row(uint32_t *row, const uint32_t *neighbors, size_t width)
{
    for (size_t end = 0; end < width;) {
        while (end < width && txb_rgba32_alpha(neighbors[end]))
            end++;
        size_t start = end;
        while (end < width && !txb_rgba32_alpha(neighbors[end]))
            end++;
        if (start == 0 && end == width)
            return false;
        size_t middle = start == 0 ? 0 : end == width ? end : (start + end) / 2;
        if (start > 0)
            bleed(row, start, middle, row[start - 1]);
        if (end < width)
            bleed(row, middle, end, row[end]);
    }
    return true;
}

typedef struct unpremultiplier {
    txb_image_view image;
    uint8_t *out;
    bool *has_color_by_row;
    size_t rows_per_task;
} unpremultiplier;

static bool unpremultiply_rows(void *worker, void *shared, size_t index)
{
    txb_env *env = worker;
    const unpremultiplier *state = shared;
    const txb_texel_kernels *kernels = TXB_BEST_BUILD(env, txb_texel_kernels);
    size_t width = (size_t)state->image.width;
    size_t height = (size_t)state->image.height;
    size_t stride = 4 * width;
    /* This has a transparent texel at each end. */
    uint8_t *columns = txb_scratch_allocate_zeroed(env, width + 2, 4);
    void *neighbors = txb_scratch_allocate(env, width, 4);
    if (!columns || !neighbors)
        return false;
    size_t top = index * state->rows_per_task;
    for (size_t y = top; y < TXB_MIN(top + state->rows_per_task, height); y++) {
        const uint8_t *pixels = state->image.bytes + y * stride;
        void *row = state->out + y * stride;
        kernels->pick_most_opaque(columns + 4, pixels, y > 0 ? pixels - stride : pixels,
                                  y + 1 < height ? pixels + stride : pixels, width);
        kernels->pick_most_opaque(neighbors, columns + 4, columns, columns + 8, width);
        kernels->unpremultiply(row, pixels, neighbors, width);
        state->has_color_by_row[y] = bleed_row(row, neighbors, width);
    }
    return true;
}

/* A row beside one with no color is itself transparent, so it can be copied whole. */
static void bleed_into_empty_rows(const unpremultiplier *state)
{
    size_t height = (size_t)state->image.height;
    size_t stride = 4 * (size_t)state->image.width;
    size_t source = 0;
    while (source < height && !state->has_color_by_row[source])
        source++;
    for (size_t y = 0; y < height && source < height; y++) {
        if (state->has_color_by_row[y])
            source = y;
        else
            memcpy(state->out + y * stride, state->out + source * stride, stride);
    }
}

static bool unpremultiply_image(txb_env *env, txb_image_view image, size_t thread_count,
                                uint8_t *out)
{
    size_t height = (size_t)image.height;
    unpremultiplier state = {image, nullptr, txb_scratch_allocate(env, height, sizeof(bool)),
                             TEXELS_PER_TASK / (size_t)image.width + 1};
    state.out = out;
    size_t task_count = (height + state.rows_per_task - 1) / state.rows_per_task;
    if (!state.has_color_by_row ||
        !txb_parallel_for(env, thread_count, unpremultiply_rows, &state, task_count))
        return false;
    bleed_into_empty_rows(&state);
    return true;
}

static bool premultiply_in_linear_light(txb_env *env, uint8_t *straight, size_t size)
{
    uint16_t *cached_results =
        txb_scratch_allocate_zeroed(env, 256 * 256, sizeof *cached_results); /* results plus one */
    for (uint8_t *texel = straight; cached_results && texel < straight + size; texel += 4) {
        if (!texel[3])
            txb_rgba32_store(texel, 0);
        for (int i = 0; i < 3 && texel[3] % 255 != 0; i++) {
            uint16_t *result = &cached_results[texel[3] * 256 + texel[i]];
            if (!*result)
                *result =
                    txb_srgb_from_linear(txb_srgb_to_linear(texel[i]) * (texel[3] / 255.0)) + 1U;
            texel[i] = (uint8_t)(*result - 1);
        }
    }
    return cached_results;
}

bool txb_image_view_convert(txb_env *env, const texbake_encode_options *options,
                            txb_image_view *texels)
{
    bool is_alpha_only = options->channels == TEXBAKE_CHANNELS_ALPHA;
    if (!is_alpha_only && options->alpha == TEXBAKE_ALPHA_PREMULTIPLIED)
        return true;
    const txb_texel_kernels *kernels = TXB_BEST_BUILD(env, txb_texel_kernels);
    txb_image_view image = *texels;
    texels->channels = is_alpha_only ? 1 : 4;
    size_t size = txb_image_view_get_size(*texels);
    uint8_t *out = txb_scratch_allocate(env, size, 1);
    if (!(texels->bytes = out))
        return false;
    if (is_alpha_only) {
        kernels->take_alphas(out, image.bytes, size);
        return true;
    }
    texbake_color color;
    if (txb_image_view_find_uniform_color(env, image, &color))
        kernels->recolor(out, image.bytes, size / 4, color);
    else if (!unpremultiply_image(env, image, (size_t)options->threads, out))
        return false;
    return options->alpha == TEXBAKE_ALPHA_STRAIGHT || premultiply_in_linear_light(env, out, size);
}
