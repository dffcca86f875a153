/* An atlas's kerning must be exactly what shaping each pair of its characters gives. */
#include "installed_fonts.h"

#include <math.h>
#include <stdio.h>

#include "api/context.h"
#include "layout/paragraph.h"

constexpr int MAX_CHARACTER_COUNT = 400;
constexpr float SIZE = 6;

typedef struct reference_shaper {
    txb_shaper *shaper;
    txb_shape_request request;
    txb_shaped pair;
} reference_shaper;

typedef struct character {
    uint32_t code_point;
    hb_script_t script;
    txb_shaped isolated;
} character;

/* In font units. It is 0 unless the pair has the glyphs of its two characters. */
static int shape_pair(reference_shaper *reference, const character *first, const character *second)
{
    reference->request.script = first->script;
    if (!txb_script_merge(&reference->request.script, second->script))
        return 0;
    const uint32_t code_points[] = {first->code_point, second->code_point};
    assert_true(
        txb_shape_alone(reference->shaper, reference->request, code_points, 2, &reference->pair));
    const txb_shaped_glyph *pair = reference->pair.items;
    size_t split = first->isolated.count;
    if (reference->pair.count != split + second->isolated.count)
        return 0;
    int amount = pair[split].x_offset - second->isolated.items->x_offset - pair->x_offset +
                 first->isolated.items->x_offset;
    for (size_t i = 0; i < reference->pair.count; i++) {
        const txb_shaped_glyph *isolated =
            i < split ? &first->isolated.items[i] : &second->isolated.items[i - split];
        if (pair[i].id != isolated->id)
            return 0;
        amount += i < split ? pair[i].advance - isolated->advance : 0;
    }
    return amount;
}

static size_t list_characters(reference_shaper *reference, const texbake_atlas *atlas,
                              character *characters)
{
    size_t count = 0;
    for (size_t i = 0; i < atlas->glyph_count; i++) {
        const texbake_atlas_glyph *glyph = &atlas->glyphs[i];
        txb_properties properties = txb_unicode_look_up(glyph->code_point);
        if (!glyph->id || glyph->advance == 0 ||
            properties.tagged_flags & TXB_CHAR_DEFAULT_IGNORABLE)
            continue;
        assert_true(count < MAX_CHARACTER_COUNT);
        characters[count] = (character){glyph->code_point, properties.script, {}};
        reference->request.script = properties.script;
        assert_true(txb_shape_alone(reference->shaper, reference->request, &glyph->code_point, 1,
                                    &characters[count].isolated));
        count += characters[count].isolated.count > 0;
    }
    return count;
}

/* Returns the number of kerned pairs. */
static size_t compare_kerning(texbake_context *context, texbake_font *font, const char *path,
                              const char *charsets, const char *features)
{
    texbake_style style = texbake_style_default();
    style.font = font;
    style.size = SIZE;
    style.pixel = TEXBAKE_PIXEL_OFF;
    style.features = features;
    texbake_atlas_options options = texbake_atlas_options_default();
    options.charsets = charsets;
    options.threads = 1;
    texbake_atlas atlas;
    assert_ok(context, texbake_atlas_bake(context, &style, &options, &atlas));

    txb_shape_settings settings;
    const char *all_features = txb_format(&context->env, "%s,-liga,-clig,-dlig,-calt", features);
    assert_true(txb_shape_settings_read(&context->env, all_features, nullptr, false, &settings));
    reference_shaper reference = {
        &context->engine.shape_cache.shaper, {.font = font, .settings = &settings}, {}};
    character characters[MAX_CHARACTER_COUNT];
    size_t count = list_characters(&reference, &atlas, characters);
    size_t pair_count = 0;
    for (size_t i = 0; i < count * count; i++) {
        const character *first = &characters[i / count];
        const character *second = &characters[i % count];
        const texbake_kerning *next = &atlas.kerning[pair_count];
        bool is_listed = pair_count < atlas.kerning_count && next->first == first->code_point &&
                         next->second == second->code_point;
        double actual = is_listed ? next->amount / SIZE * (double)font->units_per_em : 0;
        int expected = shape_pair(&reference, first, second);
        if (fabs(actual - expected) > 0.01)
            fail_msg("U+%04X U+%04X is kerned by %g units, not %d, in %s", first->code_point,
                     second->code_point, actual, expected, path);
        pair_count += is_listed;
    }
    assert_int_equal(pair_count, atlas.kerning_count);
    texbake_atlas_free(&atlas);
    return pair_count;
}

static void compare_installed_font(texbake_context *context, texbake_font *font, const char *path)
{
    constexpr int SAMPLE_SIZE = 56;
    uint32_t code_points[SAMPLE_SIZE];
    size_t count = sample_code_points(font, &(uint64_t){font->size}, code_points, SAMPLE_SIZE);
    txb_string charsets = {};
    txb_env env = {};
    assert_true(txb_append_text(&env, &charsets, "U+20,U+2C-2E,U+41,U+54,U+56,U+6F"));
    for (size_t i = 0; i < count; i++)
        assert_true(txb_append_format(&env, &charsets, ",U+%X", code_points[i]));
    compare_kerning(context, font, path, charsets.items, "");
    txb_env_deinit(&env);
}

static void every_installed_font_has_the_pairs_of_shaping(void **state)
{
    (void)state;
    visit_installed_fonts(compare_installed_font);
}

static void features_and_scripts_have_the_pairs_of_shaping(void **state)
{
    (void)state;
    static const struct {
        const char *path, *charsets, *features, *variations;
    } samples[] = {
        {NOTO("Sans-Regular"), "latin1,U+2044,U+410-42F", "", nullptr},
        {NOTO("Serif-Italic"), "ascii,U+2044", "smcp,onum,frac", nullptr},
        {TXB_TEST_FONTS "/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
         "ascii,U+2DE,U+358", "", nullptr},
        {INTER_FONT, "latin1", "cpsp,case", "wght=650"},
        {TXB_TEST_FONTS "/truetype/open-sans/OpenSans-Regular.ttf", "latin1", "", nullptr},
        {TXB_TEST_FONTS "/opentype/fonts-hosny-amiri/Amiri-Bold.ttf",
         "ascii,U+1EC6-1EC7,U+621-64A,U+660-669", "", nullptr},
        {CJK_FONT, "U+41-5A,U+3001-3002,U+3041-3060,U+30A1-30D0,U+4E00-4E08", "palt", nullptr},
        {NOTO("SansHebrew-Regular"), "ascii,U+5D0-5EA", "", nullptr},
        {NOTO("SansTamil-Regular"), "U+B80-BFF", "", nullptr},
    };
    texbake_context *context = texbake_context_create(nullptr);
    for (size_t i = 0; i < TXB_COUNT(samples); i++) {
        texbake_font *font = nullptr;
        texbake_font_options options = {.variations = samples[i].variations};
        assert_ok(context, texbake_font_open_file(context, samples[i].path, &options, &font));
        if (!compare_kerning(context, font, samples[i].path, samples[i].charsets,
                             samples[i].features))
            fail_msg("no pair is kerned in %s", samples[i].path);
    }
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(features_and_scripts_have_the_pairs_of_shaping),
        cmocka_unit_test(every_installed_font_has_the_pairs_of_shaping)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
