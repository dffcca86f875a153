/* Markup through the C API. tests/command/test_markup_tags.py covers each tag. */
#include "fixture.h"

#include <string.h>

#include <texbake/live.h>

typedef struct fixture {
    texbake_context *context;
    texbake_style style;
} fixture;

static int set_up(void **state)
{
    fixture *test = *state = test_malloc(sizeof *test);
    *test = (fixture){texbake_context_create(nullptr), texbake_style_default()};
    test->style.markup = true;
    assert_ok(test->context,
              texbake_font_open_builtin_sans(test->context, nullptr, &test->style.font));
    return 0;
}

static int tear_down(void **state)
{
    texbake_context_destroy(((fixture *)*state)->context);
    test_free(*state);
    return 0;
}

static void assert_error(const fixture *test, const char *text, texbake_status status,
                         const char *code)
{
    texbake_metrics metrics;
    assert_int_equal(texbake_measure(test->context, text, strlen(text), &test->style, &metrics),
                     status);
    assert_string_equal(texbake_error_code(test->context), code);
}

static void errors_have_stable_codes(void **state)
{
    fixture *test = *state;
    assert_error(test, "[color=reed]a", TEXBAKE_ERROR_TEXT, "invalid-markup");
    assert_error(test, "[glow]a[/glow]", TEXBAKE_ERROR_TEXT, "unknown-markup");
    assert_error(test, "[table=2]", TEXBAKE_ERROR_TEXT, "unsupported-markup");
    test->style.markup_syntax = TEXBAKE_MARKUP_TMP;
    static const texbake_style_layer fill = {.kind = TEXBAKE_LAYER_KIND_FILL};
    test->style.layers = &fill;
    test->style.layer_count = 1;
    assert_error(test, "<alpha=#80>a", TEXBAKE_ERROR_TEXT, "unsupported-markup");
}

static void scale_multiplies_pixel_lengths(void **state)
{
    fixture *test = *state;
    texbake_style scaled = test->style;
    texbake_style doubled = test->style;
    scaled.scale = 2;
    doubled.size *= 2;
    assert_same_image(
        render(test->context, "a[font size=20 gl=3][outline_size=4]bc[font_size=150%]d", &scaled),
        render(test->context, "a[font size=40 gl=6][outline_size=8]bc[font_size=150%]d", &doubled));
}

static void list_marker_is_an_empty_source_range(void **state)
{
    fixture *test = *state;
    const char *text = "[ul]ab[/ul]";
    test->style.spans = &(texbake_span){.start = 4, .end = 5, .size = 32};
    test->style.span_count = 1;
    texbake_layout layout;
    assert_ok(test->context,
              texbake_lay_out(test->context, text, strlen(text), &test->style, &layout));
    const size_t ends[] = {4, 4, 5, 6}; /* the bullet, its space, a and b */
    assert_int_equal(layout.cluster_count, sizeof ends / sizeof *ends);
    for (size_t i = 0; i < layout.cluster_count; i++)
        assert_int_equal(layout.clusters[i].end, ends[i]);
    /* The span enlarges the letter, and not the bullet before it. */
    assert_true(layout.glyphs[0].advance < 8 && layout.glyphs[2].advance > 16);
    texbake_layout_free(&layout);
}

static void live_atlas_rejects_highlight(void **state)
{
    fixture *test = *state;
    const char *text = "[bgcolor=red]a";
    texbake_live *live = nullptr;
    assert_ok(test->context, texbake_live_create(test->context, nullptr, &live));
    assert_int_equal(texbake_live_warm(live, text, strlen(text), &test->style),
                     TEXBAKE_ERROR_ARGUMENT);
    assert_non_null(strstr(texbake_error(test->context), "highlight"));
    texbake_live_destroy(live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(errors_have_stable_codes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(scale_multiplies_pixel_lengths, set_up, tear_down),
        cmocka_unit_test_setup_teardown(list_marker_is_an_empty_source_range, set_up, tear_down),
        cmocka_unit_test_setup_teardown(live_atlas_rejects_highlight, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
