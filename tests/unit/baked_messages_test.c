/* Variants and nested strings in texbake::baked. */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include <texbake/baked.h>

#include "base/math.h"
#include "base/plural_expression.h"
#include "fixture.h"
#include "platform/file.h"

constexpr int MAX_QUAD_COUNT = 64;
constexpr int MAX_STRING_COUNT = 32;

static cJSON *read_vectors(txb_env *env)
{
    txb_file file;
    assert_true(
        txb_file_open(env, TXB_SOURCE_DIR "/tests/support/message_vectors.json", 1 << 20, &file));
    cJSON *vectors = cJSON_ParseWithLength((const char *)file.bytes, file.size);
    txb_file_close(env, &file);
    assert_non_null(vectors);
    return vectors;
}

static texbake_buffer bake_json(texbake_context *context, const texbake_style *style,
                                const texbake_source_locale *locales, size_t locale_count)
{
    texbake_atlas_options options = texbake_atlas_options_default();
    options.locales = locales;
    options.locale_count = locale_count;
    texbake_atlas atlas;
    assert_ok(context, texbake_atlas_bake(context, style, &options, &atlas));
    texbake_descriptor_options descriptor = {
        .format = TEXBAKE_ATLAS_JSON, .name = "ui", .page_files = &(const char *){"ui.png"}};
    texbake_buffer json;
    assert_ok(context, texbake_encode_atlas(context, &atlas, &descriptor, &json));
    texbake_atlas_free(&atlas);
    return json;
}

static texbake_baked *bake_and_load(texbake_context *context, const texbake_style *style,
                                    const texbake_source_locale *locales, size_t locale_count)
{
    texbake_buffer json = bake_json(context, style, locales, locale_count);
    texbake_baked *baked;
    texbake_baked_error error;
    if (texbake_baked_load(json.bytes, json.size, nullptr, &baked, &error) != TEXBAKE_OK)
        fail_msg("%s", error.message);
    texbake_buffer_free(&json);
    return baked;
}

/* With whole advances and no kerning, a filled string has the quads of its plain text. */
static texbake_style open_pixel_style(texbake_context *context)
{
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_pixel(context, nullptr, &style.font));
    style.size = 8;
    style.features = "-kern,-liga";
    return style;
}

static texbake_baked *bake_vector_strings(texbake_context *context, const cJSON *tables)
{
    static texbake_source_string strings[MAX_STRING_COUNT];
    texbake_source_locale locales[MAX_STRING_COUNT] = {};
    size_t string_count = 0;
    size_t locale_count = 0;
    for (const cJSON *table = tables->child; table; table = table->next) {
        locales[locale_count++] =
            (texbake_source_locale){.name = table->string,
                                    .strings = strings + string_count,
                                    .string_count = (size_t)cJSON_GetArraySize(table)};
        for (const cJSON *item = table->child; item; item = item->next) {
            assert_true(string_count < MAX_STRING_COUNT);
            strings[string_count++] =
                (texbake_source_string){.key = item->string, .text = item->valuestring};
        }
    }
    texbake_style style = open_pixel_style(context);
    return bake_and_load(context, &style, locales, locale_count);
}

static const char *get_text(txb_env *env, const cJSON *item)
{
    return cJSON_IsNumber(item) ? txb_format(env, "%.14g", item->valuedouble)
                                : cJSON_GetStringValue(item);
}

/* NOLINTNEXTLINE(misc-no-recursion): the vectors nest their values */
static texbake_baked_value *convert_values(txb_env *env, const texbake_baked *atlas,
                                           const char *locale, const cJSON *object)
{
    texbake_baked_value *values =
        txb_scratch_allocate(env, (size_t)cJSON_GetArraySize(object), sizeof *values);
    size_t count = 0;
    for (const cJSON *item = object ? object->child : nullptr; item; item = item->next) {
        const cJSON *nested_values = cJSON_GetObjectItem(item, "values");
        values[count++] = (texbake_baked_value){
            .name = item->string,
            .text = get_text(env, cJSON_IsObject(item) ? cJSON_GetObjectItem(item, "text") : item),
            .number = get_text(env, cJSON_GetObjectItem(item, "number")),
            .string = texbake_baked_find_string(atlas, locale,
                                                get_text(env, cJSON_GetObjectItem(item, "key"))),
            .values = convert_values(env, atlas, locale, nested_values),
            .value_count = (size_t)cJSON_GetArraySize(nested_values)};
    }
    return values;
}

static void assert_draws_text(const texbake_baked *atlas, const char *locale, const char *key,
                              const texbake_baked_value *values, size_t value_count,
                              const char *text)
{
    texbake_quad quads[MAX_QUAD_COUNT];
    texbake_quad expected[MAX_QUAD_COUNT];
    size_t count =
        texbake_baked_lay_out_string(atlas, texbake_baked_find_string(atlas, locale, key), values,
                                     value_count, nullptr, quads, MAX_QUAD_COUNT)
            .quad_count;
    bool is_equal =
        count == texbake_baked_lay_out(atlas, text, strlen(text), nullptr, expected, MAX_QUAD_COUNT)
                     .quad_count;
    for (size_t i = 0; is_equal && i < count; i++)
        is_equal = quads[i].x == expected[i].x && quads[i].y == expected[i].y &&
                   quads[i].u0 == expected[i].u0 && quads[i].v0 == expected[i].v0;
    if (!is_equal)
        fail_msg("expected '%s' in %s to draw \"%s\"", key, locale, text);
}

static void test_shared_vectors(void **state)
{
    (void)state;
    txb_env env = {};
    cJSON *vectors = read_vectors(&env);
    for (const cJSON *row = cJSON_GetObjectItem(vectors, "rules")->child; row; row = row->next) {
        txb_plural_operands operands;
        uint64_t form = 0;
        assert_true(txb_parse_plural_operands(row->child->next->valuestring, &operands));
        assert_true(txb_evaluate_plural_expression(row->child->valuestring, operands, &form));
        assert_int_equal(form, cJSON_GetArrayItem(row, 2)->valueint);
    }
    texbake_context *context = texbake_context_create(nullptr);
    texbake_baked *atlas = bake_vector_strings(context, cJSON_GetObjectItem(vectors, "strings"));
    for (const cJSON *row = cJSON_GetObjectItem(vectors, "cases")->child; row; row = row->next) {
        const char *locale = row->child->valuestring;
        const cJSON *values = cJSON_GetArrayItem(row, 2);
        assert_draws_text(atlas, locale, row->child->next->valuestring,
                          convert_values(&env, atlas, locale, values),
                          (size_t)cJSON_GetArraySize(values), values->next->valuestring);
    }
    texbake_baked_free(atlas);
    texbake_context_destroy(context);
    cJSON_Delete(vectors);
    txb_env_deinit(&env);
}

static void test_table_plural_forms_select_on_count(void **state)
{
    (void)state;
    const char *rule = "nplurals=2; plural=n>1;";
    const texbake_source_string strings[] = {
        {.key = "po[0]",
         .text = "a",
         .plural = {TEXBAKE_PLURAL_GETTEXT, 0, "po", rule, nullptr, nullptr}},
        {.key = "po[1]",
         .text = "{g, select, x {b} other {c}}",
         .plural = {TEXBAKE_PLURAL_GETTEXT, 1, "po", rule, nullptr, nullptr}},
        {.key = "adds ASCII", .text = "%s"},
        {.key = "gem", .text = "plain"},
        {.key = "gem_zero",
         .text = "none",
         .plural = {TEXBAKE_PLURAL_CLDR, 0, "gem", nullptr, nullptr, nullptr}},
        {.key = "gem_one",
         .text = "one",
         .plural = {TEXBAKE_PLURAL_CLDR, 1, "gem", nullptr, nullptr, nullptr}},
        {.key = "gem_other",
         .text = "more",
         .plural = {TEXBAKE_PLURAL_CLDR, 5, "gem", nullptr, nullptr, nullptr}}};
    const texbake_source_locale locale = {
        .name = "en", .strings = strings, .string_count = TXB_COUNT(strings)};
    const struct {
        const char *key, *count, *text;
    } cases[] = {{"po", "0", "a"},         {"po", "2", "b"},    {"po[0]", "2", "a"},
                 {"gem", "0", "none"},     {"gem", "1", "one"}, {"gem", "2", "more"},
                 {"gem", nullptr, "plain"}};
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = open_pixel_style(context);
    texbake_baked *atlas = bake_and_load(context, &style, &locale, 1);
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        const texbake_baked_value values[] = {{.name = "count", .text = cases[i].count},
                                              {.name = "g", .text = "x"}};
        assert_draws_text(atlas, "en", cases[i].key, values, 2, cases[i].text);
    }
    const texbake_baked_string *string = texbake_baked_find_string(atlas, "en", "po");
    assert_int_equal(
        texbake_baked_lay_out_string(atlas, string, nullptr, 0, nullptr, nullptr, 0).missing_count,
        2);
    texbake_baked_free(atlas);
    texbake_context_destroy(context);
}

/* The value was baked against the right edge of a box of its own, which must not move it. */
static void test_nested_arabic_string_matches_whole_sentence(void **state)
{
    (void)state;
    const texbake_source_string strings[] = {{.key = "move", .text = "انقل %s الآن"},
                                             {.key = "ace", .text = "الآس"},
                                             {.key = "whole", .text = "انقل الآس الآن"}};
    const texbake_source_locale locale = {
        .name = "ar", .strings = strings, .string_count = TXB_COUNT(strings)};
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    style.width = 300;
    texbake_baked *atlas = bake_and_load(context, &style, &locale, 1);
    const texbake_baked_value value = {.name = "1",
                                       .string = texbake_baked_find_string(atlas, "ar", "ace")};
    texbake_quad quads[MAX_QUAD_COUNT];
    texbake_quad expected[MAX_QUAD_COUNT];
    texbake_baked_metrics metrics =
        texbake_baked_lay_out_string(atlas, texbake_baked_find_string(atlas, "ar", "move"), &value,
                                     1, nullptr, quads, MAX_QUAD_COUNT);
    texbake_baked_metrics whole =
        texbake_baked_lay_out_string(atlas, texbake_baked_find_string(atlas, "ar", "whole"),
                                     nullptr, 0, nullptr, expected, MAX_QUAD_COUNT);
    assert_true(metrics.quad_count == whole.quad_count && metrics.missing_count == 0);
    for (size_t i = 0; i < metrics.quad_count; i++) {
        assert_float_equal(quads[i].x, expected[i].x, 2);
        assert_float_equal(quads[i].y, expected[i].y, 0);
        assert_true(quads[i].x + quads[i].width <= 301);
    }
    texbake_baked_free(atlas);
    texbake_context_destroy(context);
}

static void test_load_rejects_damaged_variants(void **state)
{
    (void)state;
    static const struct {
        const char *from, *to, *message;
    } damages[] = {{"n==1&&", "n==1&?", "\"plural_rule\" is not a valid expression"},
                   {"[null]", "[1, 1]", "\"keys\" has 2 items"},
                   {"[null]", "[true]", "must be"},
                   {"\"string\": \"k[one]", "\"string\": \"k[two]", "the string \"k[two]\""},
                   {"\"selectors\"", "\"selectorz\"", "\"selectors\" is missing"}};
    const texbake_source_string string = {.key = "k", .text = "{n, plural, one {a} other {b}}"};
    const texbake_source_locale locale = {.name = "en", .strings = &string, .string_count = 1};
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = open_pixel_style(context);
    texbake_buffer json = bake_json(context, &style, &locale, 1);
    for (size_t i = 0; i < TXB_COUNT(damages); i++) {
        char text[4096] = {};
        assert_true(json.size < sizeof text);
        char *match = strstr(memcpy(text, json.bytes, json.size), damages[i].from);
        assert_non_null(match);
        memcpy(match, damages[i].to, strlen(damages[i].from));
        texbake_baked *baked;
        texbake_baked_error error;
        assert_int_equal(texbake_baked_load(text, json.size, nullptr, &baked, &error),
                         TEXBAKE_ERROR_DATA);
        if (!strstr(error.message, damages[i].message))
            fail_msg("expected '%s' in '%s'", damages[i].message, error.message);
    }
    texbake_buffer_free(&json);
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shared_vectors),
        cmocka_unit_test(test_table_plural_forms_select_on_count),
        cmocka_unit_test(test_nested_arabic_string_matches_whole_sentence),
        cmocka_unit_test(test_load_rejects_damaged_variants),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
