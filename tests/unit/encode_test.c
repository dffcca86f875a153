/* PNG files and mipmaps of made-up pictures, against libpng and against exact averages. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <png.h>

#include "base/color.h"
#include "image/mipmap.h"
#include "image/png.h"

/* Noise, runs, and copies of the row above, in shares that differ from picture to picture. */
static uint8_t *random_alphas(uint64_t *seed, size_t width, size_t height)
{
    uint8_t *alphas = calloc(width, height);
    assert_non_null(alphas);
    int longest = 1 << random_below(seed, 11);
    int levels = 1 << random_below(seed, 9);
    for (size_t at = 0; at < width * height;) {
        bool copies = at >= width && random_below(seed, 3) == 0;
        uint8_t alpha = (uint8_t)(255 - random_below(seed, 1 + random_below(seed, levels)));
        for (int left = 1 + random_below(seed, longest); left && at < width * height; left--, at++)
            alphas[at] = copies ? alphas[at - width] : alpha;
    }
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): no picture is empty */
    alphas[0] = 255; /* shows the colour exactly */
    return alphas;
}

static void assert_png_holds(texbake_context *context, uint64_t *seed, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    uint8_t *alphas = random_alphas(seed, (size_t)width, (size_t)height);
    txb_pixel *pixels = malloc(count * sizeof *pixels);
    assert_non_null(pixels);
    texbake_color color = {(uint8_t)random_below(seed, 256), 255, (uint8_t)random_below(seed, 2),
                           0};
    for (size_t i = 0; i < count; i++) {
        color.a = alphas[i];
        pixels[i] = txb_premultiply(color);
    }
    texbake_image image = {.pixels = &pixels->r, .width = width, .height = height};
    texbake_buffer file;
    assert_ok(context, texbake_encode_image(context, &image, nullptr, &file));

    txb_env env = {};
    txb_image_view read;
    assert_true(txb_png_read(&env, file.bytes, file.size, "the file", &read));
    assert_int_equal(read.width, width);
    assert_int_equal(read.height, height);
    for (size_t i = 0; i < count; i++) {
        color.a = alphas[i];
        if (memcmp(read.bytes + 4 * i, &color, 4) != 0)
            fail_msg("texel %zu of %d x %d differs", i, width, height);
    }
    txb_env_deinit(&env);
    texbake_buffer_free(&file);
    free(pixels);
    free(alphas);
}

static void a_png_of_one_color_reads_back_exactly(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        int width = 1 + random_below(&seed, 1 << random_below(&seed, 13));
        assert_png_holds(context, &seed, width, 1 + random_below(&seed, 1 + 100000 / width) % 300);
    }
    texbake_context_destroy(context);
}

/* Each channel is drawn from random_alphas(), or copies the one before. */
static texbake_image create_random_image(uint64_t *seed, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    texbake_image image = {.pixels = malloc(4 * count), .width = width, .height = height};
    assert_non_null(image.pixels);
    for (size_t channel = 0; channel < 4; channel++) {
        uint8_t *plane = random_alphas(seed, (size_t)width, (size_t)height);
        bool is_copy = channel && random_below(seed, 2);
        for (size_t i = 0; i < count; i++)
            image.pixels[4 * i + channel] = is_copy ? image.pixels[4 * i + channel - 1] : plane[i];
        free(plane);
    }
    return image;
}

/* A raw file has the same conversions and no compression, and libpng checks both checksums. */
static void assert_png_matches_raw_file(texbake_context *context, const texbake_image *image,
                                        texbake_encode_options options)
{
    texbake_buffer png;
    texbake_buffer threaded_png;
    texbake_buffer raw;
    assert_ok(context, texbake_encode_image(context, image, &options, &png));
    options.threads = 3;
    assert_ok(context, texbake_encode_image(context, image, &options, &threaded_png));
    options.container = TEXBAKE_CONTAINER_RAW;
    assert_ok(context, texbake_encode_image(context, image, &options, &raw));
    assert_int_equal(threaded_png.size, png.size);
    assert_memory_equal(threaded_png.bytes, png.bytes, png.size);

    png_image decoder = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&decoder, png.bytes, png.size));
    assert_int_equal(PNG_IMAGE_SIZE(decoder), raw.size);
    uint8_t *decoded = malloc(raw.size);
    assert_true(png_image_finish_read(&decoder, nullptr, decoded, 0, nullptr));
    assert_int_equal(decoder.warning_or_error, 0);
    if (memcmp(decoded, raw.bytes, raw.size) != 0)
        fail_msg("the texels of %d x %d differ", image->width, image->height);
    free(decoded);
    texbake_buffer_free(&raw);
    texbake_buffer_free(&threaded_png);
    texbake_buffer_free(&png);
}

static void any_png_reads_back_exactly_on_any_thread_count(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    uint64_t seed = 3;
    for (int i = 0; i < 150; i++) {
        /* From 8192 texels, the row above is outside deflate's window. */
        int width = i < 12 ? 8190 + i / 4 : 1 + random_below(&seed, 1 << random_below(&seed, 13));
        int height = 1 + random_below(&seed, 1 + 300000 / width) % 600;
        texbake_image image = create_random_image(&seed, width, height);
        texbake_encode_options options = {.channels = i % 4 == 3 ? TEXBAKE_CHANNELS_ALPHA
                                                                 : TEXBAKE_CHANNELS_RGBA};
        if (i % 3 == 0)
            image.type = TEXBAKE_TYPE_SDF;
        else
            options.alpha = i % 3 == 1 ? TEXBAKE_ALPHA_STRAIGHT : TEXBAKE_ALPHA_PREMULTIPLIED;
        assert_png_matches_raw_file(context, &image, options);
        free(image.pixels);
    }
    texbake_context_destroy(context);
}

/* How much of texel `from` lies within texel `to` of the next level. */
static double share(int from, int to, int side, int half)
{
    double scale = (double)side / half;
    return fmax(fmin(from + 1, (to + 1) * scale) - fmax(from, to * scale), 0) / scale;
}

static double exact_average(txb_image_view image, txb_image_view half, int index)
{
    double sum = 0;
    for (int i = index % 4; i < (int)txb_image_view_get_size(image); i += 4)
        sum += image.bytes[i] *
               share(i / 4 % image.width, index / 4 % half.width, image.width, half.width) *
               share(i / 4 / image.width, index / 4 / half.width, image.height, half.height);
    return sum;
}

static void a_mipmap_is_the_average_of_its_area(void **state)
{
    (void)state;
    constexpr int LONGEST = 9;
    uint64_t seed = 2;
    uint8_t bytes[4 * LONGEST * LONGEST];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_below(&seed, 256);
    txb_env env = {};
    for (int shape = 0; shape < LONGEST * LONGEST; shape++) {
        txb_image_view image = {bytes, 1 + shape % LONGEST, 1 + shape / LONGEST, 4};
        txb_image_view half;
        assert_true(txb_mipmap_halve(&env, image, false, &half));
        for (int i = 0; i < (int)txb_image_view_get_size(half); i++)
            assert_true(fabs(half.bytes[i] - exact_average(image, half, i)) < 0.501);
    }
    txb_env_deinit(&env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_of_one_color_reads_back_exactly),
        cmocka_unit_test(any_png_reads_back_exactly_on_any_thread_count),
        cmocka_unit_test(a_mipmap_is_the_average_of_its_area),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
