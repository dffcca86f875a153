/* texbake::baked, on an atlas small enough to lay out in one's head. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/baked.h>

#include <cmocka.h>

#include "base/math.h"

constexpr int ROOM = 4096;
constexpr int MAX_QUADS = 64;

/* Written with ' for ". A has all three layers, and the icon is on the second page. */
static const char sample[] =
    "{'format':'texbake-atlas','version':1,'name':'a \\'b\\' \\\\u','size':16,'type':'coverage',\n"
    "'alpha':'straight','channels':'rgba','ascent':14.5,'descent':4.5,'leading':1,\n"
    "'line_height':20,'baseline':15,'letter_spacing':0,'later':[true],\n"
    "'pages':[{'file':'a_0.png','width':64,'height':32},{'file':'b.png','width':64,'height':32}],\n"
    "'glyphs':[{'code_point':0,'font_index':0,'id':0,'advance':10},\n"
    "{'code_point':32,'font_index':0,'id':1,'advance':5},{'code_point':65,'font_index':0,'id':2,'"
    "advance':10.25},\n"
    "{'code_point':86,'font_index':0,'id':3,'advance':10},{'code_point':769,'font_index':0,'id':4,'"
    "advance':0},\n"
    "{'code_point':57344,'font_index':-1,'id':0,'advance':12}],\n"
    "'images':[\n"
    "{'glyph':0,'layer':2,'page':0,'x':0,'y':0,'width':8,'height':8,'left':0,'top':-8},\n"
    "{'glyph':2,'layer':0,'page':0,'x':8,'y':0,'width':8,'height':8,'left':2,'top':-6},\n"
    "{'glyph':2,'layer':1,'page':0,'x':16,'y':0,'width':8,'height':8,'left':-1,'top':-9},\n"
    "{'glyph':2,'layer':2,'page':0,'x':32,'y':8,'width':16,'height':8,'left':1,'top':-8},\n"
    "{'glyph':3,'layer':2,'page':0,'x':48,'y':0,'width':8,'height':8,'left':0,'top':-8},\n"
    "{'glyph':4,'layer':2,'page':0,'x':56,'y':0,'width':8,'height':2,'left':-8,'top':-12},\n"
    "{'glyph':5,'layer':2,'page':1,'x':0,'y':0,'width':12,'height':12,'left':0,'top':-12}],\n"
    "'kerning':[{'first':65,'second':86,'amount':-2},{'first':86,'second':32,'amount':-1}],\n"
    "'icons':{'jump':57344}}\n";

typedef struct document {
    char text[ROOM];
    size_t length;
} document;

/* The sample, with the first `from` replaced. */
static document edit(const char *from, const char *to)
{
    document json;
    const char *at = strstr(sample, from);
    assert_non_null(at);
    json.length = (size_t)snprintf(json.text, ROOM, "%.*s%s%s", (int)(at - sample), sample, to,
                                   at + strlen(from));
    for (char *quote; (quote = strchr(json.text, '\'')) != nullptr;)
        *quote = '"';
    return json;
}

static texbake_baked *load_edited(const char *from, const char *to)
{
    document json = edit(from, to);
    texbake_baked *atlas = nullptr;
    texbake_baked_error error;
    texbake_status status = texbake_baked_load(json.text, json.length, nullptr, &atlas, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(status, TEXBAKE_OK);
    return atlas;
}

static int set_up(void **state)
{
    *state = load_edited("", "");
    return 0;
}

static int tear_down(void **state)
{
    texbake_baked_free(*state);
    return 0;
}

typedef struct result {
    texbake_baked_metrics metrics;
    texbake_quad quads[MAX_QUADS];
} result;

static result lay_out(const texbake_baked *atlas, const char *text, texbake_baked_style style)
{
    result out;
    out.metrics = texbake_baked_lay_out(atlas, text, strlen(text), &style, out.quads, MAX_QUADS);
    assert_in_range(out.metrics.quad_count, 0, MAX_QUADS);
    return out;
}

static result lay_out_plainly(const texbake_baked *atlas, const char *text)
{
    return lay_out(atlas, text, texbake_baked_style_default());
}

#define ASSERT_NEAR(actual, expected) assert_float_equal(actual, expected, 1e-4)

static void describes_the_atlas(void **state)
{
    const texbake_baked_info *info = texbake_baked_describe(*state);
    assert_string_equal(info->name, "a \"b\" \\u");
    assert_int_equal(info->type, TEXBAKE_TYPE_COVERAGE);
    assert_int_equal(info->alpha, TEXBAKE_ALPHA_STRAIGHT);
    assert_int_equal(info->mip_levels, 1);
    ASSERT_NEAR(info->ascent, 14.5);
    assert_int_equal(info->page_count, 2);
    assert_string_equal(info->pages[1].file, "b.png");
    assert_int_equal(texbake_baked_icon(*state, "jump"), 0xE000);
    assert_int_equal(texbake_baked_icon(*state, "Jump"), 0);
    assert_true(texbake_baked_has(*state, 'A'));
    assert_false(texbake_baked_has(*state, 'B'));
    assert_false(texbake_baked_has(*state, 0));
    assert_false(texbake_baked_has(*state, UINT32_MAX));
}

static void kerns_and_orders_by_layer(void **state)
{
    static const struct {
        size_t cluster;
        texbake_layer layer;
        float x, y;
    } expected[] = {{0, 0, 2, 9}, {2, 0, 20, 9}, {0, 1, -1, 6}, {2, 1, 17, 6},
                    {0, 2, 1, 7}, {1, 2, 8, 7},  {2, 2, 19, 7}};
    result out = lay_out_plainly(*state, "AVA");
    assert_int_equal(out.metrics.quad_count, TXB_COUNT(expected));
    for (size_t i = 0; i < TXB_COUNT(expected); i++) {
        assert_int_equal(out.quads[i].cluster, expected[i].cluster);
        assert_int_equal(out.quads[i].layer, expected[i].layer);
        ASSERT_NEAR(out.quads[i].x, expected[i].x);
        ASSERT_NEAR(out.quads[i].y, expected[i].y);
    }
    ASSERT_NEAR(out.quads[4].u0, 0.5);
    ASSERT_NEAR(out.quads[4].v0, 0.25);
    ASSERT_NEAR(out.quads[4].u1, 0.75);
    ASSERT_NEAR(out.quads[4].v1, 0.5);
    ASSERT_NEAR(out.metrics.advance, 28.5);
    ASSERT_NEAR(out.metrics.width, 29);
    ASSERT_NEAR(out.metrics.height, 20);
}

static void fills_a_short_buffer_with_the_first_quads(void **state)
{
    result whole = lay_out_plainly(*state, "AVA");
    texbake_quad quads[4] = {[3] = {.page = 7}};
    assert_int_equal(texbake_baked_lay_out(*state, "AVA", 3, nullptr, quads, 3).quad_count, 7);
    for (size_t i = 0; i < 3; i++)
        ASSERT_NEAR(quads[i].x, whole.quads[i].x);
    assert_int_equal(quads[3].page, 7);
    assert_int_equal(texbake_baked_measure(*state, "AVA", 2, nullptr).quad_count, 4);
    assert_int_equal(texbake_baked_measure(*state, nullptr, 0, nullptr).line_count, 1);
}

/* Each "|" stands where a line must wrap. Here a space is 5 wide and most else 10. */
static void assert_wraps(const texbake_baked *atlas, const char *marked, float width)
{
    char text[ROOM] = {};
    int lines[ROOM] = {};
    size_t length = 0;
    int line = 0;
    for (const char *at = marked; *at; at++) {
        line += *at == '|';
        lines[length] = line;
        if (*at != '|')
            text[length++] = *at;
    }
    result out = lay_out(atlas, text, (texbake_baked_style){.width = width});
    for (size_t i = 0; i < out.metrics.quad_count; i++) {
        if ((int)out.quads[i].y / 20 != lines[out.quads[i].cluster])
            fail_msg("%s: byte %zu is on the wrong line", marked, out.quads[i].cluster);
    }
    assert_int_equal(out.metrics.line_count, line + 1);
}

static void wraps_lines(void **state)
{
    static const char *const cases[] = {
        "x xx |xxx",     "xxxx    |x",   "xxxx|xxxx|x",   "x |xxxx|x",     "xx-|xx",
        "x |-xx",        "x |x-1",       "x |xx ?",       "x |( xx",       "x |x\u00A0xx",
        "xx\u200B|xxx",  "春夏秋冬|朝",  "春夏秋|冬。朝", "春夏|秋」。朝", "春夏秋|「冬」",
        "あいう|きゃく", "春夏秋|カー",  "春夏|xxx",      "xxx|x。",       "！！！！|！",
        "xxxx|,x",       "xxxx\u0301|x", "𠮷𠮷𠮷𠮷|𠮷"};
    for (size_t i = 0; i < TXB_COUNT(cases); i++)
        assert_wraps(*state, cases[i], 40);
    assert_wraps(*state, "\uFEFFx|x |x", 1);
}

static void aligns_without_trailing_spaces(void **state)
{
    texbake_baked_style style = {.width = 25, .align = TEXBAKE_ALIGN_RIGHT};
    result out = lay_out(*state, "VV  V ", style);
    ASSERT_NEAR(out.quads[0].x, 5);
    ASSERT_NEAR(out.quads[2].x, 15);
    ASSERT_NEAR(out.metrics.advance, 20);
    ASSERT_NEAR(out.metrics.width, 25);
    out = lay_out(*state, "V\nVVV", (texbake_baked_style){.align = TEXBAKE_ALIGN_CENTER});
    ASSERT_NEAR(out.quads[0].x, 10);
    ASSERT_NEAR(out.quads[1].x, 0);
}

static void follows_newlines_and_tabs(void **state)
{
    result out = lay_out_plainly(*state, "V\r\nV\tV\t\tV\r\u2028V\n");
    assert_int_equal(out.metrics.line_count, 5);
    assert_int_equal(out.metrics.missing_count, 0);
    ASSERT_NEAR(out.quads[1].y, 27);
    ASSERT_NEAR(out.quads[2].x, 40);
    ASSERT_NEAR(out.quads[3].x, 120);
    ASSERT_NEAR(out.quads[4].y, 67);
}

static void boxes_what_is_missing_and_hides_what_is_invisible(void **state)
{
    result out = lay_out_plainly(*state, "é\xFF\xE6\x98");
    assert_int_equal(out.metrics.missing_count, 4);
    assert_int_equal(out.metrics.quad_count, 4);
    out = lay_out_plainly(*state, "A\u00AD\uFE0F\x01\u0301V");
    assert_int_equal(out.metrics.missing_count, 0);
    ASSERT_NEAR(out.metrics.advance, 18.25);
}

static void scales_and_tints(void **state)
{
    texbake_baked_style style = {.scale = 2, .width = 50, .line_height = 60, .color = {9, 8, 7, 6}};
    result out = lay_out(*state, "A\uE000V", style);
    assert_int_equal(out.metrics.line_count, 2);
    ASSERT_NEAR(out.metrics.height, 120);
    ASSERT_NEAR(out.metrics.baseline, 40);
    ASSERT_NEAR(out.quads[3].x, 20);
    ASSERT_NEAR(out.quads[3].width, 24);
    assert_int_equal(out.quads[3].page, 1);
    assert_memory_equal(&out.quads[1].color, "\xFF\xFF\xFF\x06", 4);
    assert_memory_equal(&out.quads[2].color, &style.color, 4);
    assert_memory_equal(&out.quads[3].color, "\xFF\xFF\xFF\x06", 4);
}

static void takes_senseless_numbers_as_defaults(void **state)
{
    const float values[] = {NAN, INFINITY, -1};
    for (size_t i = 0; i < TXB_COUNT(values); i++) {
        texbake_baked_style style = {values[i], values[i], values[i], 0, {}};
        texbake_baked_metrics metrics = lay_out(*state, "V V", style).metrics;
        ASSERT_NEAR(metrics.width, 24);
        ASSERT_NEAR(metrics.height, 20);
    }
    texbake_baked_style extreme = {1e-30F, 1e30F, 1e30F, TEXBAKE_ALIGN_RIGHT, {}};
    assert_true(isfinite(lay_out(*state, "V\nV", extreme).quads[1].x));
}

static void leaves_a_field_between_pixels(void **state)
{
    (void)state;
    texbake_baked *atlas =
        load_edited("'coverage',\n'alpha':'straight'", "'msdf','range':4,'alpha':'data'");
    ASSERT_NEAR(texbake_baked_describe(atlas)->range, 4);
    ASSERT_NEAR(lay_out_plainly(atlas, "AV").quads[3].x, 8.25);
    texbake_baked_free(atlas);
}

static void accepts_any_json_spelling(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "'size' :\r\n\t1.6e1 ",
        "'size':1600E-2",
        "'size':0.00016e+5",
        "'size':16.000000000000000000000000001",
        "'size':160000000000000000000000e-22",
        "'x':[{'size':[1,'],\\'',{}]},null,true,[[]]],'y':'\\\\','size':16"};
    for (size_t i = 0; i < TXB_COUNT(spellings); i++) {
        texbake_baked *atlas = load_edited("'size':16", spellings[i]);
        assert_true(texbake_baked_describe(atlas)->size == 16);
        texbake_baked_free(atlas);
    }
    texbake_baked *atlas = load_edited("b.png", "\\u00e9\\'\\ud83d\\ude00.png");
    assert_string_equal(texbake_baked_describe(atlas)->pages[1].file, "é\"😀.png");
    texbake_baked_free(atlas);
}

static void names_what_is_wrong(void **state)
{
    static const char *const cases[][3] = {
        {"texbake-atlas", "texbake-metrics", "not an atlas"},
        {"'version':1", "'version':3,'size':0", "version 3"},
        {"'size'", "'Size'", "\"size\" is missing"},
        {"'size':16", "'size':16,'size':17", "\"size\" is given twice"},
        {"'size':16", "'size':'16'", "\"size\" must be a number"},
        {"'ascent':14.5", "'ascent':1e999", "\"ascent\" is inf"},
        {"'line_height':20", "'line_height':20.5", "whole number"},
        {"'coverage'", "'psdf'", "\"type\" cannot be \"psdf\""},
        {"'coverage'", "'sdf'", "\"range\" is missing"},
        {"b.png", "b\\u0000.png", "at line 4"},
        {"b.png", "b\\u12G4.png", "at line 4"},
        {"b.png", "b\xC0\xAF.png", "at line 4"},
        {"57344}}", "57344}}x", "at line 18"},
        {"57344}}", "57344,}}", "at line 18"},
        {"'size':16", "'size':16,'x':[1,]", "not valid JSON"},
        {"'size':16", "'size':16,'x':[1 2]", "not valid JSON"},
        {"'size':16", "'size':16,'x':[1}", "not valid JSON"},
        {"'size':16", "'size':16,'x':tru", "not valid JSON"},
        {"'size':16", "'size':16.", "not valid JSON"},
        {"'size':16", "'size':1e", "not valid JSON"},
        {"b.png", "b\\ud800.png", "cannot decode the string"},
        {"'pages':[", "'pages':[7,", "pages[0]: \"file\" is missing"},
        {"'code_point':32", "'code_point':33", "U+0020 is not among"},
        {"'code_point':86", "'code_point':65", "glyphs[3]: it is repeated"},
        {"'glyph':5", "'glyph':6", "images[6]: \"glyph\" is 6, and must be from 0 to 5"},
        {"'layer':1", "'layer':0", "images[2]: it is repeated"},
        {"'page':1", "'page':2", "images[6]: \"page\" is 2"},
        {"'x':56", "'x':57", "images[5]: \"width\" is 8, and must be from 1 to 7"},
        {"'second':86", "'second':87", "kerning[0]: U+0057 is not among"},
        {"'first':86", "'first':65", "kerning[1]: it is repeated or out of order"},
        {"'jump':57344", "'jump':57345", "U+E001 is not among"},
        {"'jump':57344", "'jump':65,'a':65,'jump':86", "\"jump\" is given twice"}};
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        document json = edit(cases[i][0], cases[i][1]);
        texbake_baked *atlas = *state;
        texbake_baked_error error;
        texbake_status status = texbake_baked_load(json.text, json.length, nullptr, &atlas, &error);
        if (!strstr(error.message, cases[i][2]))
            fail_msg("expected %s, got %s", cases[i][2], error.message);
        assert_int_equal(status, i == 1 ? TEXBAKE_ERROR_UNSUPPORTED : TEXBAKE_ERROR_DATA);
        assert_null(atlas);
    }
}

/* The copy has no byte to spare, so that a sanitizer sees any read past it. */
static texbake_status load_exactly(const document *json, size_t length, texbake_baked **atlas)
{
    char *copy = malloc(TXB_MAX(length, 1));
    memcpy(copy, json->text, length);
    texbake_status status = texbake_baked_load(copy, length, nullptr, atlas, nullptr);
    free(copy);
    return status;
}

static void survives_damage_at_any_byte(void **state)
{
    (void)state;
    const document intact = edit("", "");
    for (size_t at = 0; at < intact.length - 1; at++) {
        texbake_baked *atlas = nullptr;
        assert_int_equal(load_exactly(&intact, at, &atlas), TEXBAKE_ERROR_DATA);
        for (const char *byte = "09-e"; *byte; byte++) {
            document json = intact;
            json.text[at] = *byte;
            if (load_exactly(&json, json.length, &atlas) != TEXBAKE_OK)
                continue;
            result out = lay_out(atlas, "AV\tx \u0301\uE000", (texbake_baked_style){.width = 30});
            for (size_t i = 0; i < out.metrics.quad_count; i++)
                assert_true(out.quads[i].u1 <= 1 && out.quads[i].v1 <= 1 && out.quads[i].page < 2);
            texbake_baked_free(atlas);
        }
    }
}

/* `user` counts the allocations that may still succeed. cmocka reports any leak. */
static void *allocate_limited(void *user, size_t size)
{
    return (*(int *)user)-- > 0 ? test_malloc(size) : nullptr;
}

static void release_limited(void *user, void *block)
{
    (void)user;
    test_free(block);
}

static void uses_the_hooks_only_to_load(void **state)
{
    (void)state;
    document json = edit("", "");
    int ration = 0;
    texbake_allocator hooks = {allocate_limited, nullptr, &ration};
    texbake_baked *atlas = nullptr;
    assert_int_equal(texbake_baked_load(json.text, json.length, &hooks, &atlas, nullptr),
                     TEXBAKE_ERROR_ARGUMENT);
    hooks.release = release_limited;
    for (int allowed = 0; !atlas; allowed++) {
        ration = allowed;
        texbake_status status = texbake_baked_load(json.text, json.length, &hooks, &atlas, nullptr);
        assert_int_equal(status, ration < 0 ? TEXBAKE_ERROR_MEMORY : TEXBAKE_OK);
    }
    lay_out(atlas, "AV AV", (texbake_baked_style){.width = 30});
    assert_int_equal(ration, 0);
    texbake_baked_free(atlas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_the_atlas),
        cmocka_unit_test(kerns_and_orders_by_layer),
        cmocka_unit_test(fills_a_short_buffer_with_the_first_quads),
        cmocka_unit_test(wraps_lines),
        cmocka_unit_test(aligns_without_trailing_spaces),
        cmocka_unit_test(follows_newlines_and_tabs),
        cmocka_unit_test(boxes_what_is_missing_and_hides_what_is_invisible),
        cmocka_unit_test(scales_and_tints),
        cmocka_unit_test(takes_senseless_numbers_as_defaults),
        cmocka_unit_test(leaves_a_field_between_pixels),
        cmocka_unit_test(accepts_any_json_spelling),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(survives_damage_at_any_byte),
        cmocka_unit_test(uses_the_hooks_only_to_load),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
