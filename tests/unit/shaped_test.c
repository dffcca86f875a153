/* Strings baked through the library, and drawn by texbake::baked. */
#include <math.h>
#include <string.h>

#include <texbake/baked.h>

#include "base/math.h"
#include "fixture.h"

constexpr int MAX_QUADS = 2048;

static texbake_source_string make_string(const char *key, const char *text)
{
    return (texbake_source_string){.key = key, .text = text};
}

static texbake_status bake(texbake_context *context, const texbake_style *style, unsigned formats,
                           const texbake_source_string *strings, size_t count, texbake_atlas *atlas)
{
    texbake_source_locale locale = {.name = "ar", .strings = strings, .string_count = count};
    texbake_atlas_options options = texbake_atlas_options_default();
    options.formats = formats;
    options.locales = &locale;
    options.locale_count = 1;
    options.placeholder_width = 40;
    options.keep_advances = true; /* the outlines may cover Arabic joins */
    return texbake_atlas_bake(context, style, &options, atlas);
}

static texbake_buffer bake_json(texbake_context *context, const texbake_style *style,
                                texbake_source_string string)
{
    texbake_atlas atlas;
    assert_ok(context, bake(context, style, TEXBAKE_ATLAS_JSON, &string, 1, &atlas));
    const char *page_file = "ui.png";
    texbake_descriptor_options descriptor = {TEXBAKE_ATLAS_JSON, "ui", &page_file, {}, false};
    texbake_buffer json;
    assert_ok(context, texbake_encode_atlas(context, &atlas, &descriptor, &json));
    texbake_atlas_free(&atlas);
    return json;
}

static texbake_baked *load(texbake_context *context, const texbake_style *style, const char *text)
{
    texbake_buffer json = bake_json(context, style, make_string("key", text));
    texbake_baked *baked;
    texbake_baked_error error;
    if (texbake_baked_load(json.bytes, json.size, nullptr, &baked, &error) != TEXBAKE_OK)
        fail_msg("%s", error.message);
    texbake_buffer_free(&json);
    return baked;
}

/* The edges of the ink, from the first baseline's start. */
static txb_box get_ink_box(const texbake_quad *quads, size_t count, float baseline)
{
    txb_box ink = {};
    for (const texbake_quad *quad = quads; quad < quads + count; quad++) {
        txb_box box = {0, 0, (int)quad->width, (int)quad->height};
        ink = txb_box_union(ink, txb_box_move(box, (int)quad->x, (int)(quad->y - baseline)));
    }
    return ink;
}

static void assert_on_engine_lines(texbake_context *context, const texbake_style *style,
                                   texbake_source_string given)
{
    texbake_atlas atlas;
    assert_ok(context, bake(context, style, TEXBAKE_ATLAS_FNT, &given, 1, &atlas));
    const texbake_atlas_string *string = atlas.locales->strings;
    for (int i = 0; i < (int)string->line_count; i++)
        assert_int_equal(string->lines[i].baseline, i * atlas.line_height + atlas.baseline);
    texbake_atlas_free(&atlas);
}

static void random_strings_cover_what_their_textures_do(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    style.language = "ar";
    style.bounds = TEXBAKE_BOUNDS_INK;
    static texbake_quad quads[MAX_QUADS];
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++) {
        char text[RANDOM_TEXT_BYTES];
        random_text(&seed, text);
        style.width = round % 2 ? 80 + random_below(&seed, 200) : 0;
        style.outline = (float)(round % 3);
        texbake_metrics expected;
        assert_ok(context, texbake_measure(context, text, strlen(text), &style, &expected));
        texbake_baked *baked = load(context, &style, text);
        texbake_baked_metrics metrics =
            texbake_baked_lay_out_string(baked, texbake_baked_find_string(baked, "ar", "key"),
                                         nullptr, 0, nullptr, quads, MAX_QUADS);
        assert_int_equal(metrics.line_count, expected.line_count);
        assert_true(fabsf(metrics.advance - expected.advance) < 0.01F);
        txb_box ink = get_ink_box(quads, metrics.quad_count, metrics.baseline);
        if (metrics.quad_count) {
            assert_in_range(txb_box_width(ink) + 2, expected.width, expected.width + 4);
            assert_in_range(ink.top + expected.origin_y + 1, 0, 2);
        }
        for (size_t i = 1; i < metrics.quad_count; i++)
            assert_true(quads[i - 1].layer <= quads[i].layer);
        assert_on_engine_lines(context, &style, make_string("key", text));
        texbake_baked_free(baked);
    }
    texbake_context_destroy(context);
}

static void assert_near_box(txb_box actual, texbake_rect expected)
{
    assert_float_equal(actual.left, expected.x, 1);
    assert_float_equal(actual.top, expected.y, 1);
    assert_float_equal(actual.right, expected.x + expected.width, 1);
    assert_float_equal(actual.bottom, expected.y + expected.height, 1);
}

/* From the top left corner of the typographic box. */
static texbake_rect measure_ink(texbake_context *context, const texbake_style *style,
                                const char *text, texbake_baked_metrics baked)
{
    texbake_metrics metrics;
    assert_ok(context, texbake_measure(context, text, strlen(text), style, &metrics));
    assert_float_equal(baked.width, metrics.box.width, 0);
    assert_float_equal(baked.advance, metrics.advance, 0.5F);
    metrics.ink.x -= metrics.box.x;
    metrics.ink.y -= metrics.box.y;
    return metrics.ink;
}

static void vertical_strings_and_values_cover_what_their_textures_do(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    style.writing_mode = TEXBAKE_WRITING_MODE_VERTICAL_RL;
    style.language = "ar";
    style.height = 150;
    style.outline = 1;
    static texbake_quad quads[MAX_QUADS];
    uint64_t seed = 6;
    for (int round = 0; round < 20; round++) {
        char text[RANDOM_TEXT_BYTES];
        random_text(&seed, text);
        style.emphasis = round % 2 ? TEXBAKE_EMPHASIS_UNDERLINE : 0;
        texbake_baked *baked = load(context, &style, text);
        texbake_baked_metrics metrics =
            texbake_baked_lay_out_string(baked, texbake_baked_find_string(baked, "ar", "key"),
                                         nullptr, 0, nullptr, quads, MAX_QUADS);
        if (metrics.quad_count)
            assert_near_box(get_ink_box(quads, metrics.quad_count, 0),
                            measure_ink(context, &style, text, metrics));
        texbake_baked_free(baked);
    }

    style.height = 0;
    style.emphasis = 0;
    texbake_baked *baked = load(context, &style, "雨{value}雨");
    const texbake_baked_value value = {.name = "value", .text = "Hello"};
    texbake_baked_metrics metrics = texbake_baked_lay_out_string(
        baked, texbake_baked_find_string(baked, "ar", "key"), &value, 1, nullptr, quads, MAX_QUADS);
    assert_near_box(get_ink_box(quads, metrics.quad_count, 0),
                    measure_ink(context, &style, "雨Hello雨", metrics));
    texbake_baked_free(baked);
    texbake_context_destroy(context);
}

static void values_push_their_neighbors_aside(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    texbake_baked *baked = load(context, &style, "ع%d{hero}ع");
    const texbake_baked_info *info = texbake_baked_describe(baked);
    assert_true(info->locale_count == 1 && info->locales->right_to_left);
    assert_null(texbake_baked_find_string(baked, "en", "key"));
    assert_null(texbake_baked_find_string(baked, "ar", nullptr));
    assert_int_equal(
        texbake_baked_lay_out_string(baked, nullptr, nullptr, 0, nullptr, nullptr, 0).line_count,
        0);

    const texbake_baked_string *string = texbake_baked_find_string(baked, "ar", "key");
    const texbake_baked_value values[] = {{.name = "hero", .text = "HH"},
                                          {.name = "1", .text = "12345"}};
    texbake_quad bare[2];
    texbake_quad full[9];
    texbake_baked_metrics without =
        texbake_baked_lay_out_string(baked, string, nullptr, 0, nullptr, bare, 2);
    texbake_baked_metrics with =
        texbake_baked_lay_out_string(baked, string, values, 2, nullptr, full, 9);
    assert_true(without.quad_count == 2 && without.missing_count == 2);
    assert_true(with.quad_count == 9 && with.missing_count == 0);
    const size_t clusters[] = {10, 2, 2, 2, 2, 2, 4, 4, 0}; /* as the filled text would stand */
    for (size_t i = 0; i < 9; i++) {
        assert_int_equal(full[i].cluster, clusters[i]);
        assert_true(!i || full[i].x >= full[i - 1].x + full[i - 1].width - 2);
    }
    float added = texbake_baked_measure(baked, "12345HH", 7, nullptr).advance;
    assert_true(full[8].x == bare[1].x); /* the line starts on the right */
    assert_true(fabsf(bare[0].x - full[0].x - added) <= 1);
    texbake_baked_free(baked);
    texbake_context_destroy(context);
}

static void damaged_runs_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *from, *to, *message;
    } damages[] = {
        {"\"run\": [2,", "\"run\": [3,", "\"run\" needs a number from 2 to 2"},
        {"\"run\": [2,", "\"run\": [  ", "four numbers"},
        {"\"align_factor\": 0", "\"align_factor\": 2", "\"align_factor\" is 2"},
        {"true", "null", "\"right_to_left\" must be true or false"},
        {"\"shapes\"", "\"shaped\"", "\"shapes\" is missing"},
    };
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    texbake_buffer json = bake_json(context, &style, make_string("key", " "));
    for (size_t i = 0; i < TXB_COUNT(damages); i++) {
        char text[4096] = {};
        assert_true(json.size < sizeof text);
        char *at = strstr(memcpy(text, json.bytes, json.size), damages[i].from);
        assert_non_null(at);
        memcpy(at, damages[i].to, strlen(damages[i].from));
        texbake_baked *baked;
        texbake_baked_error error;
        assert_int_equal(texbake_baked_load(text, json.size, nullptr, &baked, &error),
                         TEXBAKE_ERROR_DATA);
        assert_non_null(strstr(error.message, damages[i].message));
    }
    texbake_buffer_free(&json);
    texbake_context_destroy(context);
}

static void bad_strings_are_named(void **state)
{
    (void)state;
    const struct {
        texbake_source_string second;
        const char *message;
    } cases[] = {
        {make_string("a", "x"), "the key 'a' is given twice"},
        {make_string(nullptr, "x"), "key is NULL"},
        {make_string("b", "\xFF"), "'b' in ar: the text is not valid UTF-8"},
        {make_string("b", nullptr), "text is NULL"},
        {{.key = "b", .text = "", .width = -1}, "width is -1"},
    };
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        const texbake_source_string strings[] = {make_string("a", ""), cases[i].second};
        texbake_atlas atlas;
        assert_int_not_equal(bake(context, &style, TEXBAKE_ATLAS_FNT, strings, 2, &atlas),
                             TEXBAKE_OK);
        assert_non_null(strstr(texbake_error(context), cases[i].message));
        assert_null(atlas.locales);
    }
    texbake_context_destroy(context);
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    const texbake_source_string string = make_string("key", "Hi e\xCC\x82\xCC\x83");
    texbake_status status = TEXBAKE_ERROR_MEMORY;
    for (size_t failure = 1; status != TEXBAKE_OK; failure += 1 + failure / 32) {
        heap counted = {};
        texbake_context *context = create_counted_context(&counted, 0);
        texbake_style style = texbake_style_default();
        assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
        counted.fail_at = counted.allocations + failure;
        texbake_atlas atlas;
        status = bake(context, &style, TEXBAKE_ATLAS_JSON | TEXBAKE_ATLAS_FNT, &string, 1, &atlas);
        if (counted.allocations >= counted.fail_at)
            status = TEXBAKE_ERROR_MEMORY; /* even if a cache did without */
        else
            assert_memory_equal(atlas.locales->strings->visual, "H", 1);
        texbake_atlas_free(&atlas);
        texbake_context_destroy(context);
        assert_int_equal(counted.live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_strings_cover_what_their_textures_do),
        cmocka_unit_test(vertical_strings_and_values_cover_what_their_textures_do),
        cmocka_unit_test(values_push_their_neighbors_aside),
        cmocka_unit_test(damaged_runs_are_refused),
        cmocka_unit_test(bad_strings_are_named),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
