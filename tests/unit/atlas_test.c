/* The atlas API's contract, and the packer on random input. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/texbake.h>

#include <cmocka.h>

#include "atlas/pack.h"
#include "base/math.h"

typedef struct memory {
    size_t allowed; /* allocations that succeed before all fail */
    size_t live;
} memory;

static void *allocate(void *user, size_t size)
{
    memory *counts = user;
    if (!counts->allowed)
        return nullptr;
    counts->allowed--;
    counts->live++;
    return malloc(size);
}

static void release(void *user, void *block)
{
    ((memory *)user)->live--;
    free(block);
}

static texbake_context *open_sans(const texbake_context_options *options, texbake_style *style)
{
    texbake_context *context = texbake_context_create(options);
    *style = texbake_style_default();
    assert_int_equal(texbake_font_open_builtin_sans(context, nullptr, &style->font), TEXBAKE_OK);
    return context;
}

static void bakes_ascii_that_outlives_its_context(void **state)
{
    (void)state;
    texbake_style style;
    texbake_atlas atlas;
    texbake_context *context = open_sans(nullptr, &style);
    assert_int_equal(texbake_atlas_bake(context, &style, nullptr, &atlas), TEXBAKE_OK);
    texbake_context_destroy(context);

    assert_int_equal(atlas.glyph_count, 96);
    assert_int_equal(atlas.image_count, 95);
    assert_int_equal(atlas.page_count, 1);
    assert_true(atlas.is_white && atlas.kerning_count > 0);
    const texbake_atlas_image *bar = &atlas.images['|' - ' '];
    assert_int_equal(atlas.glyphs[bar->glyph].code_point, '|');
    const uint8_t *texel = atlas.pages->pixels + 4 * ((bar->y + 2) * atlas.pages->width + bar->x);
    assert_true(texel[3] > 0 && texel[0] == texel[3]);
    texbake_atlas_free(&atlas);
    texbake_atlas_free(&atlas);
}

static void lists_what_no_font_has(void **state)
{
    (void)state;
    texbake_style style;
    texbake_atlas atlas;
    texbake_context *context = open_sans(nullptr, &style);
    texbake_atlas_options options = texbake_atlas_options_default();
    options.characters = "a\xD7\x90";
    options.charsets = "U+5D0-5D2";
    assert_int_equal(texbake_atlas_bake(context, &style, &options, &atlas), TEXBAKE_OK);
    assert_int_equal(atlas.glyph_count, 3);
    assert_int_equal(atlas.missing_count, 1);
    assert_int_equal(atlas.missing[0], 0x5D0);
    assert_int_equal(atlas.omitted_count, 2);
    assert_int_equal(atlas.omitted[0], 0x5D1);
    texbake_atlas_free(&atlas);
    texbake_context_destroy(context);
}

static void expect_refusal(texbake_context *context, texbake_status status, const char *cause)
{
    assert_int_equal(status, TEXBAKE_ERROR_ARGUMENT);
    assert_non_null(strstr(texbake_error(context), cause));
}

static void refuses_bad_arguments(void **state)
{
    (void)state;
    texbake_style style;
    texbake_atlas atlas;
    texbake_context *context = open_sans(nullptr, &style);
    texbake_atlas_options options = texbake_atlas_options_default();
    options.spacing = -1;
    expect_refusal(context, texbake_atlas_bake(context, &style, &options, &atlas), "spacing");
    expect_refusal(context, texbake_atlas_bake(context, nullptr, nullptr, &atlas), "style");
    expect_refusal(context, texbake_atlas_bake(context, &style, nullptr, nullptr), "atlas");
    options = texbake_atlas_options_default();
    options.icons = (const char *[]){"jump"};
    options.icon_count = 1;
    expect_refusal(context, texbake_atlas_bake(context, &style, &options, &atlas), "'jump'");
    assert_null(atlas.glyphs);

    texbake_buffer file;
    texbake_descriptor_options fnt = {
        .format = TEXBAKE_ATLAS_FNT, .name = "ui", .page_files = (const char *[]){"ui.png"}};
    expect_refusal(context, texbake_encode_atlas(context, &atlas, &fnt, &file), "pages");
    assert_int_equal(texbake_atlas_bake(context, &style, nullptr, &atlas), TEXBAKE_OK);
    expect_refusal(context, texbake_encode_atlas(context, &atlas, &fnt, &file), "baked for");
    assert_null(file.bytes);
    texbake_atlas_free(&atlas);
    texbake_context_destroy(context);
}

static texbake_status bake_and_describe(texbake_context *context, const texbake_style *style)
{
    texbake_atlas atlas;
    texbake_atlas_options options = texbake_atlas_options_default();
    options.charsets = "U+41,U+56";
    options.formats = 2 * TEXBAKE_ATLAS_C - 1;
    texbake_status status = texbake_atlas_bake(context, style, &options, &atlas);
    texbake_descriptor_options descriptor = {.name = "ui", .page_files = (const char *[]){"a.png"}};
    for (descriptor.format = TEXBAKE_ATLAS_JSON;
         descriptor.format <= TEXBAKE_ATLAS_C && status == TEXBAKE_OK; descriptor.format *= 2) {
        texbake_buffer file;
        status = texbake_encode_atlas(context, &atlas, &descriptor, &file);
        texbake_buffer_free(&file);
    }
    texbake_atlas_free(&atlas);
    return status;
}

static void survives_running_out_of_memory_anywhere(void **state)
{
    (void)state;
    texbake_status status = TEXBAKE_ERROR_MEMORY;
    for (size_t allowed = 0; status != TEXBAKE_OK; allowed++) {
        memory counts = {.allowed = SIZE_MAX};
        texbake_context_options options = texbake_context_options_default();
        options.allocator = (texbake_allocator){allocate, release, &counts};
        texbake_style style;
        texbake_context *context = open_sans(&options, &style);
        style.outline = 1;
        counts.allowed = allowed;
        status = bake_and_describe(context, &style);
        assert_true(status == TEXBAKE_OK || status == TEXBAKE_ERROR_MEMORY);
        texbake_context_destroy(context);
        assert_int_equal(counts.live, 0);
    }
}

static int random_below(uint64_t *seed, int limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)limit);
}

static void check_packing(txb_pack_options rules, const txb_pack_rect *slots, size_t count,
                          txb_pack_result packing)
{
    assert_in_range(packing.width, 1, rules.max_size);
    assert_in_range(packing.height, 1, rules.max_size);
    assert_true(!rules.power_of_two || (packing.width == txb_power_of_two_above(packing.width) &&
                                        packing.height == txb_power_of_two_above(packing.height)));
    for (const txb_pack_rect *a = slots; a < slots + count; a++) {
        assert_in_range(a->page, 0, packing.page_count - 1);
        assert_in_range(a->x, 0, packing.width - a->width);
        assert_in_range(a->y, 0, packing.height - a->height);
        assert_int_equal((a->x | a->y) % rules.block, 0);
        for (const txb_pack_rect *b = slots; b < a; b++) {
            int across = TXB_MAX(a->x - b->x - b->width, b->x - a->x - a->width);
            int down = TXB_MAX(a->y - b->y - b->height, b->y - a->y - a->height);
            assert_true(a->page != b->page || TXB_MAX(across, down) >= rules.spacing);
        }
    }
}

static void packs_random_slots_apart_and_within_the_pages(void **state)
{
    (void)state;
    txb_env env = {};
    txb_pack_rect slots[120];
    for (uint64_t round = 0, seed = 1; round < 400; round++) {
        txb_pack_options rules = {.max_size = 40 + random_below(&seed, 300)};
        rules.spacing = random_below(&seed, 6);
        rules.block = 1 << random_below(&seed, 4);
        rules.power_of_two = random_below(&seed, 2);
        int longest = 1 + random_below(&seed, txb_pack_get_max_side(rules));
        size_t count = (size_t)random_below(&seed, TXB_COUNT(slots));
        for (size_t i = 0; i < count; i++) {
            slots[i].width = 1 + random_below(&seed, longest);
            slots[i].height = 1 + random_below(&seed, longest);
        }
        txb_pack_result packing;
        assert_true(txb_pack(&env, rules, slots, count, &packing));
        check_packing(rules, slots, count, packing);
    }
    txb_env_deinit(&env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bakes_ascii_that_outlives_its_context),
        cmocka_unit_test(lists_what_no_font_has),
        cmocka_unit_test(refuses_bad_arguments),
        cmocka_unit_test(survives_running_out_of_memory_anywhere),
        cmocka_unit_test(packs_random_slots_apart_and_within_the_pages),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
