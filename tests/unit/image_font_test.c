/* Fonts made of images, from C. tests/command/test_image_glyphs.py covers layout and atlases. */
#include "fixture.h"

#include <string.h>

#include <texbake/live.h>

static const uint8_t red_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
static const uint8_t blue[] = {0, 0, 255, 255};

static texbake_font *open_digits(texbake_context *context)
{
    const texbake_character_image images[] = {
        {'2', .pixels = red_green, .width = 1, .height = 2},
        {'1', .pixels = blue, .width = 1, .height = 1},
    };
    texbake_font *font = nullptr;
    assert_ok(context, texbake_font_open_images(context, images, 2, nullptr, &font));
    return font;
}

static void test_describe_reports_images(void **state)
{
    texbake_font_info info;
    assert_ok(*state, texbake_font_describe(open_digits(*state), &info));
    assert_string_equal(info.name, "images");
    assert_true(info.has_color && info.pixel_size == 2 && info.ascent == 1 && info.descent == 0);
    const texbake_code_range expected[] = {{' ', ' '}, {'1', '2'}};
    assert_int_equal(info.range_count, 2);
    assert_memory_equal(info.ranges, expected, sizeof expected);
}

static void test_live_atlas_uploads_image_pixels(void **state)
{
    texbake_style style = texbake_style_default();
    style.font = open_digits(*state);
    style.size = 2;
    texbake_live *live = nullptr;
    texbake_quad quads[2];
    texbake_live_text text;
    assert_ok(*state, texbake_live_create(*state, nullptr, &live));
    assert_ok(*state, texbake_live_lay_out(live, "2", 1, &style, quads, 2, &text));
    assert_true(text.quad_count == 1 && text.width == 1 && text.height == 2);
    texbake_live_upload upload;
    assert_true(texbake_live_next_upload(live, &upload));
    size_t match_count = 0;
    for (ptrdiff_t y = 0; y + 1 < upload.height; y++) {
        for (ptrdiff_t x = 0; x < upload.width; x++) {
            const uint8_t *pixel = upload.pixels + y * upload.stride + 4 * x;
            match_count += memcmp(pixel, red_green, 4) == 0 &&
                           memcmp(pixel + upload.stride, red_green + 4, 4) == 0;
        }
    }
    assert_int_equal(match_count, 1);
    texbake_live_destroy(live);
}

static void test_open_rejects_invalid_images(void **state)
{
    const struct {
        texbake_character_image image;
        texbake_status status;
    } cases[] = {
        {{.code_point = '1'}, TEXBAKE_ERROR_ARGUMENT},
        {{'1', blue, 4, blue, 1, 1}, TEXBAKE_ERROR_ARGUMENT},
        {{'1', .png = blue, .png_size = 4}, TEXBAKE_ERROR_DATA},
        {{'1', .pixels = blue, .width = 0, .height = 1}, TEXBAKE_ERROR_ARGUMENT},
        {{'1', .pixels = blue, .width = 1, .height = 4097}, TEXBAKE_ERROR_LIMIT},
        {{0xD800, .pixels = blue, .width = 1, .height = 1}, TEXBAKE_ERROR_ARGUMENT},
        {{0x110000, .pixels = blue, .width = 1, .height = 1}, TEXBAKE_ERROR_ARGUMENT},
    };
    texbake_font *font = nullptr;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(texbake_font_open_images(*state, &cases[i].image, 1, nullptr, &font),
                         cases[i].status);
        assert_null(font);
    }
    assert_int_equal(texbake_font_open_images(*state, &cases->image, 0, nullptr, &font),
                     TEXBAKE_ERROR_ARGUMENT);
    assert_int_equal(texbake_font_open_images(*state, nullptr, 1, nullptr, &font),
                     TEXBAKE_ERROR_ARGUMENT);
}

/* The limit is checked before any pixel is read. */
static void test_open_limits_total_pixel_bytes(void **state)
{
    texbake_character_image images[5];
    for (uint32_t i = 0; i < 5; i++)
        images[i] =
            (texbake_character_image){'0' + i, .pixels = blue, .width = 4096, .height = 4096};
    texbake_font *font = nullptr;
    assert_int_equal(texbake_font_open_images(*state, images, 5, nullptr, &font),
                     TEXBAKE_ERROR_LIMIT);
}

static int create_context(void **state)
{
    return !(*state = texbake_context_create(nullptr));
}

static int destroy_context(void **state)
{
    texbake_context_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_describe_reports_images),
        cmocka_unit_test(test_live_atlas_uploads_image_pixels),
        cmocka_unit_test(test_open_rejects_invalid_images),
        cmocka_unit_test(test_open_limits_total_pixel_bytes),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
