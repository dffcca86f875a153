/* Text laid out from a freshly baked atlas stands where texbake_lay_out() puts it. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/atlas.h>
#include <texbake/baked.h>
#include <texbake/texbake.h>

#include "base/math.h"
#include "base/utf8.h"

constexpr int MAX_QUADS = 1024;

static const char latin[] =
    "AVATAR To. “Wavy” office-worker’s café, well-known (since 1,234 B.C.)!  Yes?\r\n"
    "HP\t-20\tType\n\nDonaudampfschifffahrtsgesellschaft, 10\u00A0km. Привет, Гала! ";
static const char japanese[] = "勇者は「ドラゴン」をたおした。ちょっと待って、レベルが上がった！\n"
                               "春夏秋冬（しゅんかしゅうとう）、東西南北。";

typedef struct trial {
    texbake_context *context;
    texbake_style style;
    const char *text;
    const texbake_source_locale *locale; /* may be NULL */
    texbake_atlas atlas;
    texbake_baked *baked;
} trial;

static trial begin(const char *path, float size, const char *text)
{
    trial test = {.context = texbake_context_create(nullptr), .text = text};
    test.style = texbake_style_default();
    assert_int_equal(texbake_font_open_file(test.context, path, nullptr, &test.style.font), 0);
    test.style.size = size;
    test.style.features = "-liga,-calt";
    return test;
}

static void bake(trial *test)
{
    texbake_atlas_options options = texbake_atlas_options_default();
    options.characters = test->text;
    options.locales = test->locale;
    options.locale_count = test->locale != nullptr;
    assert_int_equal(texbake_atlas_bake(test->context, &test->style, &options, &test->atlas), 0);
    const char *page_file = "ui.png";
    texbake_descriptor_options descriptor = {TEXBAKE_ATLAS_JSON, "ui", &page_file, {}, false};
    texbake_buffer json;
    assert_int_equal(texbake_encode_atlas(test->context, &test->atlas, &descriptor, &json), 0);
    assert_int_equal(texbake_baked_load(json.bytes, json.size, nullptr, &test->baked, nullptr), 0);
    texbake_buffer_free(&json);
}

static const texbake_atlas_image *get_image(const trial *test, const texbake_quad *quad)
{
    uint32_t code = 0;
    txb_utf8_decode(test->text + quad->cluster, strlen(test->text + quad->cluster), &code);
    const texbake_atlas *atlas = &test->atlas;
    const texbake_atlas_image *image = atlas->images;
    while (atlas->glyphs[image->glyph].code_point != code ||
           image->layer_index != quad->layer_index)
        assert_true(++image < atlas->images + atlas->image_count);
    return image;
}

static const texbake_glyph *get_glyph(const texbake_layout *layout, const texbake_quad *quad)
{
    const texbake_glyph *glyph = layout->glyphs;
    while (glyph->cluster != quad->cluster)
        assert_true(++glyph < layout->glyphs + layout->glyph_count);
    return glyph;
}

static void compare(trial *test, int width, texbake_align align)
{
    size_t length = strlen(test->text);
    test->style.width = width;
    test->style.align = align;
    texbake_layout layout;
    assert_int_equal(texbake_lay_out(test->context, test->text, length, &test->style, &layout), 0);
    texbake_baked_style style = {.width = (float)width, .align = align};
    texbake_quad quads[MAX_QUADS];
    texbake_baked_metrics metrics =
        texbake_baked_lay_out(test->baked, test->text, length, &style, quads, MAX_QUADS);
    assert_int_equal(metrics.line_count, layout.line_count);
    assert_int_equal(metrics.missing_count, 0);
    assert_float_equal(metrics.advance, layout.metrics.advance, 0.05);
    assert_in_range(metrics.quad_count, 40, MAX_QUADS);

    /* The image has grown around the text's box, to hold overhanging ink. */
    float share = align == TEXBAKE_ALIGN_RIGHT ? 1 : align == TEXBAKE_ALIGN_CENTER ? 0.5F : 0;
    texbake_rect first = layout.lines[0].box;
    float spare = metrics.width - (float)txb_ceil(first.width - 1e-3);
    float left = first.x - (float)txb_floor(spare * share);
    for (const texbake_quad *quad = quads; quad < quads + metrics.quad_count; quad++) {
        const texbake_atlas_image *image = get_image(test, quad);
        const texbake_glyph *glyph = get_glyph(&layout, quad);
        assert_int_equal(quad->layer, image->part);
        assert_true(quad == quads || quad->layer_index >= quad[-1].layer_index);
        assert_float_equal(quad->y - (float)image->top, glyph->y - first.y, 0);
        assert_float_equal(quad->x - (float)image->left, glyph->x - left, 0.55);
    }
    texbake_layout_free(&layout);
}

static void check(trial test)
{
    static const texbake_align aligns[] = {TEXBAKE_ALIGN_LEFT, TEXBAKE_ALIGN_CENTER,
                                           TEXBAKE_ALIGN_RIGHT};
    bake(&test);
    for (size_t i = 0; i < TXB_COUNT(aligns); i++) {
        compare(&test, 0, aligns[i]);
        for (int width = (int)test.style.size * 6 + (int)i; width < 700; width += 7)
            compare(&test, width, aligns[i]);
    }
    texbake_baked_free(test.baked);
    texbake_atlas_free(&test.atlas);
    texbake_context_destroy(test.context);
}

#define SANS TXB_SOURCE_DIR "/fonts/NotoSans-Regular.ttf"

static void kerned_fonts_agree(void **state)
{
    (void)state;
    check(begin(SANS, 24, latin));
    check(begin(TXB_TEST_FONTS "/truetype/inter-vf/Inter.var.ttf", 13.5F, latin));
    check(
        begin(TXB_TEST_FONTS "/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", 31, latin));
}

static void a_pixel_font_agrees(void **state)
{
    (void)state;
    check(begin(TXB_SOURCE_DIR "/fonts/Tiny5-Regular.ttf", 16, latin));
}

static void japanese_agrees(void **state)
{
    (void)state;
    check(begin(TXB_TEST_FONTS "/opentype/noto/NotoSansCJK-Regular.ttc", 20, japanese));
}

static void spacing_and_effects_agree(void **state)
{
    (void)state;
    trial test = begin(SANS, 24, latin);
    test.style.letter_spacing = 1.5F;
    test.style.line_height = 41;
    test.style.outline = 2;
    test.style.shadow.y = 3;
    check(test);
}

static void a_layer_stack_agrees(void **state)
{
    (void)state;
    const char *const layers[] = {"outline width=3", "outline width=1 paint=red", "fill",
                                  "shadow offset=1,1"};
    trial test = begin(SANS, 24, latin);
    texbake_layer_list list;
    assert_int_equal(texbake_parse_layers(test.context, layers, TXB_COUNT(layers), &list), 0);
    test.style.layers = list.layers;
    test.style.layer_count = list.count;
    check(test);
    texbake_layer_list_free(&list);
}

static void a_field_agrees(void **state)
{
    (void)state;
    trial test = begin(SANS, 24, latin);
    test.style.type = TEXBAKE_TYPE_MSDF;
    check(test);
}

static void assert_letter_and_emoji_quads(const texbake_quad *quads, texbake_quad_kind letter_kind)
{
    assert_int_equal(quads[0].kind, letter_kind);
    assert_memory_equal(&quads[0].color, "\xFF\x00\x00\x80", 4);
    assert_int_equal(quads[1].kind, TEXBAKE_QUAD_COLOR);
    assert_memory_equal(&quads[1].color, "\xFF\xFF\xFF\x80", 4);
}

static void test_color_quads_are_marked_and_not_tinted(void **)
{
    for (texbake_type type = TEXBAKE_TYPE_COVERAGE; type <= TEXBAKE_TYPE_MTSDF; type++) {
        trial test = begin(SANS, 24, "B😀");
        texbake_font *emoji = open_font(test.context, NOTO("ColorEmoji"));
        test.style.fallbacks = &emoji;
        test.style.fallback_count = 1;
        test.style.type = type;
        const texbake_source_string string = {.key = "key", .text = "B👍🏽"};
        test.locale = &(texbake_source_locale){.name = "en", .strings = &string, .string_count = 1};
        bake(&test);
        const texbake_baked_style style = {.color = {255, 0, 0, 128}};
        texbake_quad_kind letter_kind = type ? TEXBAKE_QUAD_FIELD : TEXBAKE_QUAD_COVERAGE;
        texbake_quad plain[2] = {};
        texbake_baked_lay_out(test.baked, test.text, strlen(test.text), &style, plain, 2);
        assert_letter_and_emoji_quads(plain, letter_kind);
        texbake_quad shaped[2] = {};
        texbake_baked_lay_out_string(test.baked, texbake_baked_find_string(test.baked, "en", "key"),
                                     nullptr, 0, &style, shaped, 2);
        assert_letter_and_emoji_quads(shaped, letter_kind);
        texbake_baked_free(test.baked);
        texbake_atlas_free(&test.atlas);
        texbake_context_destroy(test.context);
    }
}

/* Adds each size to the total in `user`, which is therefore at least the peak. */
static void *allocate_counted(void *user, size_t size)
{
    constexpr int MALLOC_OVERHEAD = 16;
    *(size_t *)user += size + MALLOC_OVERHEAD;
    return malloc(size);
}

static void release_counted(void *user, void *block)
{
    (void)user;
    free(block);
}

static void assert_load_allocates_at_most_twice_the_file(const texbake_atlas_options *options)
{
    trial test = begin(SANS, 24, "");
    assert_int_equal(texbake_atlas_bake(test.context, &test.style, options, &test.atlas), 0);
    const char *page_file = "ui.png";
    texbake_descriptor_options descriptor = {
        .format = TEXBAKE_ATLAS_JSON, .name = "ui", .page_files = &page_file};
    texbake_buffer json;
    assert_int_equal(texbake_encode_atlas(test.context, &test.atlas, &descriptor, &json), 0);
    size_t allocated_bytes = 0;
    texbake_allocator allocator = {allocate_counted, release_counted, &allocated_bytes};
    assert_int_equal(texbake_baked_load(json.bytes, json.size, &allocator, &test.baked, nullptr),
                     0);
    assert_true(allocated_bytes > json.size / 8 && allocated_bytes <= 2 * json.size);
    texbake_baked_free(test.baked);
    texbake_buffer_free(&json);
    texbake_atlas_free(&test.atlas);
    texbake_context_destroy(test.context);
}

static void load_memory_is_proportional_to_the_file(void **state)
{
    (void)state;
    constexpr int STRING_COUNT = 500;
    texbake_atlas_options options = texbake_atlas_options_default();
    options.charsets = "latin-ext";
    assert_load_allocates_at_most_twice_the_file(&options);

    char keys[STRING_COUNT][8];
    texbake_source_string strings[STRING_COUNT];
    for (size_t i = 0; i < STRING_COUNT; i++) {
        (void)snprintf(keys[i], sizeof keys[i], "k%zu", i);
        strings[i] = (texbake_source_string){.key = keys[i], .text = i % 2 ? "OK" : "New game"};
    }
    options = texbake_atlas_options_default();
    options.locales =
        &(texbake_source_locale){.name = "en", .strings = strings, .string_count = STRING_COUNT};
    options.locale_count = 1;
    assert_load_allocates_at_most_twice_the_file(&options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kerned_fonts_agree),
        cmocka_unit_test(a_pixel_font_agrees),
        cmocka_unit_test(japanese_agrees),
        cmocka_unit_test(spacing_and_effects_agree),
        cmocka_unit_test(a_layer_stack_agrees),
        cmocka_unit_test(a_field_agrees),
        cmocka_unit_test(test_color_quads_are_marked_and_not_tinted),
        cmocka_unit_test(load_memory_is_proportional_to_the_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
