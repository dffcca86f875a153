/* The parts of the C API that the command does not reach. */
#include "fixture.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

typedef struct setting {
    texbake_context *context;
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style;
} setting;

static int open_setting(void **state)
{
    setting *opened = *state = malloc(sizeof(setting));
    opened->context = texbake_context_create(nullptr);
    opened->style = create_multiscript_style(opened->context, opened->fallbacks);
    return 0;
}

static int close_setting(void **state)
{
    texbake_context_destroy(((setting *)*state)->context);
    free(*state);
    return 0;
}

static void assert_refused(const setting *s, const char *text, size_t length, texbake_style style,
                           texbake_status status, const char *cause)
{
    texbake_image image;
    assert_int_equal(texbake_render(s->context, text, length, &style, &image), status);
    assert_null(image.pixels);
    if (!strstr(texbake_error(s->context), cause))
        fail_msg("'%s' does not name '%s'", texbake_error(s->context), cause);
}

static void bad_arguments_are_named(void **state)
{
    const setting *s = *state;
    texbake_style style = s->style;
    assert_refused(s, nullptr, 1, style, TEXBAKE_ERROR_ARGUMENT, "text is NULL");
    assert_refused(s, "a\xC0\xAF", 3, style, TEXBAKE_ERROR_TEXT, "0xC0 at offset 1");
    assert_refused(s, "\xED\xA0\x80", 3, style, TEXBAKE_ERROR_TEXT, "UTF-8");
    assert_refused(s, "é", 1, style, TEXBAKE_ERROR_TEXT, "UTF-8");
    assert_refused(s, "a", TEXBAKE_MAX_TEXT_BYTES + 1, style, TEXBAKE_ERROR_LIMIT, "1 MiB");
    assert_refused(s, "a", 1, texbake_style_default(), TEXBAKE_ERROR_ARGUMENT, "font is NULL");
    style.size = NAN;
    assert_refused(s, "a", 1, style, TEXBAKE_ERROR_ARGUMENT, "size");
    style.size = 4097;
    assert_refused(s, "a", 1, style, TEXBAKE_ERROR_LIMIT, "4096");
    style.size = 4096;
    style.padding = 8000;
    assert_refused(s, " ", 1, style, TEXBAKE_ERROR_LIMIT, "16384");
    style = s->style;
    style.spans = &(texbake_span){.end = 2};
    style.span_count = 1;
    assert_refused(s, "a", 1, style, TEXBAKE_ERROR_ARGUMENT, "span");

    texbake_context *other = texbake_context_create(nullptr);
    style = s->style;
    assert_ok(other, texbake_font_open_builtin_sans(other, nullptr, &style.font));
    assert_refused(s, "a", 1, style, TEXBAKE_ERROR_ARGUMENT, "another context");
    texbake_context_destroy(other);

    texbake_image image = render(s->context, "", &s->style);
    assert_string_equal(texbake_error(s->context), "");
    texbake_image_free(&image);
    assert_int_equal(texbake_render(nullptr, "a", 1, &s->style, &image), TEXBAKE_ERROR_ARGUMENT);
}

static void draws_into_any_stride_and_nowhere_else(void **state)
{
    const setting *s = *state;
    constexpr int WIDTH = 120;
    constexpr int HEIGHT = 50;
    constexpr int STRIDE = 4 * WIDTH + 3;
    constexpr int UNTOUCHED = 0x5A;
    static uint8_t buffer[HEIGHT * STRIDE + 1];
    texbake_image image = render(s->context, "Jiffy", &s->style);
    for (int direction = -1; direction <= 1; direction += 2) {
        memset(buffer, UNTOUCHED, sizeof buffer);
        texbake_surface surface = {buffer + 1 + (direction < 0 ? (HEIGHT - 1) * STRIDE : 0), WIDTH,
                                   HEIGHT, direction * STRIDE};
        assert_ok(s->context,
                  texbake_render_into(s->context, "Jiffy", 5, &s->style, &surface, nullptr));
        for (int i = 0; i < HEIGHT * STRIDE; i++) {
            int x = i % STRIDE;
            int y = i / STRIDE;
            bool is_inside = x < 4 * image.width && y < image.height;
            assert_int_equal(surface.pixels[y * surface.stride + x],
                             is_inside ? image.pixels[y * 4 * image.width + x] : UNTOUCHED);
        }
    }
    texbake_metrics needed;
    texbake_surface small = {buffer, image.width - 1, HEIGHT, STRIDE};
    assert_int_equal(texbake_render_into(s->context, "Jiffy", 5, &s->style, &small, &needed),
                     TEXBAKE_ERROR_ARGUMENT);
    assert_int_equal(needed.width, image.width);
    texbake_image_free(&image);
}

static void spans_draw_what_markup_draws(void **state)
{
    const setting *s = *state;
    const uint8_t button[] = {0, 200, 0, 255, 0, 0, 200, 128};
    assert_ok(s->context, texbake_icon_add_pixels(s->context, "jump", button, 2, 1));
    const texbake_span spans[] = {
        {.start = 0, .end = 7, .emphasis = TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_UNDERLINE},
        {.start = 4, .end = 7, .size = 30, .has_color = true, .color = {255, 0, 0, 255}},
        {.start = 8, .end = 14, .icon = "jump"},
        {.start = 15, .end = 18, .font = s->fallbacks[4]},
    };
    texbake_style spanned = s->style;
    spanned.spans = spans;
    spanned.span_count = 4;
    texbake_style marked = s->style;
    marked.markup = true;
    assert_same_image(render(s->context, "Tap the {jump} key", &spanned),
                      render(s->context,
                             "[b][u]Tap [font_size=30][color=red]the[/color][/font_size][/u][/b] "
                             "[img]jump[/img] [font=Noto Sans CJK JP]key[/font]",
                             &marked));
}

static void a_replaced_icon_is_redrawn(void **state)
{
    const setting *s = *state;
    texbake_style style = s->style;
    style.markup = true;
    style.bounds = TEXBAKE_BOUNDS_INK;
    for (uint8_t red = 100; red <= 101; red++) {
        assert_ok(s->context,
                  texbake_icon_add_pixels(s->context, "a", (uint8_t[]){red, 0, 0, 255}, 1, 1));
        texbake_image image = render(s->context, "[img]a[/img]", &style);
        assert_int_equal(image.pixels[0], red);
        texbake_image_free(&image);
    }
}

static void a_missing_character_is_drawn_and_counted(void **state)
{
    const setting *s = *state;
    texbake_style style = s->style;
    style.fallback_count = 0;
    style.bounds = TEXBAKE_BOUNDS_INK;
    texbake_image image = render(s->context, "关", &style);
    assert_int_equal(image.metrics.missing_count, 1);
    assert_true(image.width > 5 && image.height > 10);
    texbake_image_free(&image);
}

static void hyphens_fall_back_to_the_ascii_one(void **state)
{
    const setting *s = *state;
    texbake_style style = texbake_style_default();
    style.font = open_font(s->context, TXB_TEST_FONTS "/truetype/proggy/ProggyTiny.ttf");
    assert_same_image(render(s->context, "a\u2010b\u2011c", &style),
                      render(s->context, "a-b-c", &style));
}

static void a_closed_font_leaves_nothing_behind(void **state)
{
    const setting *s = *state;
    texbake_style style = s->style;
    texbake_image expected = render(s->context, "Same", &style);
    style.font = open_font(s->context, INTER_FONT);
    texbake_image other = render(s->context, "Same", &style);
    texbake_image_free(&other);
    texbake_font_close(style.font);
    assert_ok(s->context, texbake_font_open_builtin_sans(s->context, nullptr, &style.font));
    assert_same_image(render(s->context, "Same", &style), expected);
}

typedef struct worker {
    pthread_t thread;
    const txb_file *font;
    texbake_image image;
} worker;

static void *draw_from_memory(void *argument)
{
    worker *job = argument;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = 24;
    texbake_font_open_memory(context, job->font->bytes, job->font->size, nullptr, &style.font);
    texbake_render(context, "AVATAR office", 13, &style, &job->image);
    texbake_context_destroy(context);
    return nullptr;
}

static void threads_share_one_copy_of_a_font(void **state)
{
    const setting *s = *state;
    txb_env env = {};
    txb_file font;
    assert_true(txb_file_open(&env, TXB_SOURCE_DIR "/fonts/NotoSans-Regular.ttf", SIZE_MAX, &font));
    worker workers[8];
    for (int i = 0; i < 8; i++) {
        workers[i].font = &font;
        assert_int_equal(pthread_create(&workers[i].thread, nullptr, draw_from_memory, &workers[i]),
                         0);
    }
    for (int i = 0; i < 8; i++) {
        pthread_join(workers[i].thread, nullptr);
        assert_same_image(workers[i].image, render(s->context, "AVATAR office", &s->style));
    }
    txb_file_close(&env, &font);
}

static void text_too_wide_to_draw_is_still_measured(void **state)
{
    const setting *s = *state;
    static char word[TEXBAKE_MAX_TEXT_BYTES / 16];
    memset(word, 'm', sizeof word);
    texbake_metrics one;
    texbake_metrics all;
    assert_ok(s->context, texbake_measure(s->context, word, 1, &s->style, &one));
    assert_ok(s->context, texbake_measure(s->context, word, sizeof word, &s->style, &all));
    assert_float_equal(all.advance, one.advance * sizeof word, 1);
    assert_refused(s, word, sizeof word, s->style, TEXBAKE_ERROR_LIMIT, "16384");
}

/* HarfBuzz would take minutes over this as one run. */
static void a_cluster_of_endless_marks_is_kept_whole(void **state)
{
    const setting *s = *state;
    constexpr int MARKS = 100000;
    static char text[1 + 2 * MARKS] = "x";
    for (size_t i = 1; i < sizeof text; i++)
        text[i] = "\u0301"[(i + 1) % 2];
    texbake_layout layout;
    assert_ok(s->context, texbake_lay_out(s->context, text, sizeof text, &s->style, &layout));
    assert_int_equal(layout.cluster_count, 1);
    assert_true(layout.glyph_count > MARKS);
    texbake_layout_free(&layout);
}

static void a_field_takes_no_color_or_effect(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
    style.type = TEXBAKE_TYPE_MSDF;
    texbake_style styles[] = {style, style, style, style, style, style};
    styles[0].color.r = styles[1].background.a = styles[2].gradient.top.a = 1;
    styles[3].outline = styles[4].shadow.blur = styles[5].gamma = 2;
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        texbake_metrics metrics;
        assert_int_equal(texbake_measure(context, "a", 1, &styles[i], &metrics),
                         TEXBAKE_ERROR_ARGUMENT);
        assert_non_null(strstr(texbake_error(context), i < 3 ? "colours" : "outlines"));
    }
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_takes_no_color_or_effect),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(draws_into_any_stride_and_nowhere_else),
        cmocka_unit_test(spans_draw_what_markup_draws),
        cmocka_unit_test(a_replaced_icon_is_redrawn),
        cmocka_unit_test(a_missing_character_is_drawn_and_counted),
        cmocka_unit_test(hyphens_fall_back_to_the_ascii_one),
        cmocka_unit_test(a_cluster_of_endless_marks_is_kept_whole),
        cmocka_unit_test(a_closed_font_leaves_nothing_behind),
        cmocka_unit_test(threads_share_one_copy_of_a_font),
        cmocka_unit_test(text_too_wide_to_draw_is_still_measured),
    };
    return cmocka_run_group_tests(tests, open_setting, close_setting);
}
