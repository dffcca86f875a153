/* A font file that changes while the font is open. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"

constexpr size_t MAPPED_FILE_SIZE = 3 << 20;

typedef struct font_fixture {
    char path[32];
    texbake_context *context;
    texbake_style style;
    texbake_style reference_style;
} font_fixture;

/* Opens a temporary copy of Noto Sans, padded to `min_size` bytes. */
static font_fixture open_temporary_font(size_t min_size)
{
    static const char source_path[] = TXB_SOURCE_DIR "/fonts/NotoSans-Regular.ttf";
    font_fixture fixture = {.path = "font_file_test-XXXXXX",
                            .context = texbake_context_create(nullptr)};
    txb_env env = {};
    txb_file source;
    assert_true(txb_file_open(&env, source_path, SIZE_MAX, &source));
    int descriptor = mkstemp(fixture.path);
    assert_int_equal(write(descriptor, source.bytes, (unsigned)source.size), source.size);
    assert_true(min_size < source.size || ftruncate(descriptor, (off_t)min_size) == 0);
    close(descriptor);
    txb_file_close(&env, &source);
    fixture.style = fixture.reference_style = texbake_style_default();
    fixture.style.font = open_font(fixture.context, fixture.path);
    fixture.reference_style.font = open_font(fixture.context, source_path);
    return fixture;
}

static void assert_draws_original_font(const font_fixture *fixture)
{
    assert_same_image(render(fixture->context, "Quartz", &fixture->style),
                      render(fixture->context, "Quartz", &fixture->reference_style));
}

static void test_truncated_small_file_draws_the_original_font(void **)
{
    font_fixture fixture = open_temporary_font(0);
    assert_int_equal(truncate(fixture.path, 0), 0);
    assert_int_equal(remove(fixture.path), 0);
    assert_draws_original_font(&fixture);
    texbake_context_destroy(fixture.context);
}

static void test_removed_large_file_draws_the_original_font(void **)
{
    font_fixture fixture = open_temporary_font(MAPPED_FILE_SIZE);
    assert_int_equal(remove(fixture.path), 0);
    assert_draws_original_font(&fixture);
    texbake_context_destroy(fixture.context);
}

#ifdef _WIN32
static void test_mapped_file_cannot_be_truncated(void **)
{
    font_fixture fixture = open_temporary_font(MAPPED_FILE_SIZE);
    assert_int_equal(truncate(fixture.path, 0), -1);
    assert_draws_original_font(&fixture);
    texbake_context_destroy(fixture.context);
    assert_int_equal(remove(fixture.path), 0);
}
#else
static void test_truncated_large_file_is_an_error(void **)
{
    font_fixture fixture = open_temporary_font(MAPPED_FILE_SIZE);
    texbake_context *context = fixture.context;
    assert_draws_original_font(&fixture);
    assert_int_equal(truncate(fixture.path, 0), 0);
    assert_int_equal(remove(fixture.path), 0);

    texbake_image image;
    texbake_atlas atlas;
    texbake_font_info info;
    assert_int_equal(texbake_render(context, "new", 3, &fixture.style, &image), TEXBAKE_ERROR_FILE);
    assert_non_null(strstr(texbake_error(context), fixture.path));
    assert_int_equal(texbake_atlas_bake(context, &fixture.style, nullptr, &atlas),
                     TEXBAKE_ERROR_FILE);
    assert_int_equal(texbake_font_describe(fixture.style.font, &info), TEXBAKE_ERROR_FILE);
    assert_ok(context, texbake_font_describe(fixture.reference_style.font, &info));
    texbake_context_destroy(context);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_truncated_small_file_draws_the_original_font),
        cmocka_unit_test(test_removed_large_file_draws_the_original_font),
#ifdef _WIN32
        cmocka_unit_test(test_mapped_file_cannot_be_truncated),
#else
        cmocka_unit_test(test_truncated_large_file_is_an_error),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
