/* Paint trees, built directly so that they are tested with any HarfBuzz. test_colr.py compares the
 * same operations with Cairo. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include "glyph/paint_builder.h"

static texbake_context *context;
static const txb_color_stop black_to_white[] = {{1, {255, 255, 255, 255}}, {0, {0, 0, 0, 255}}};

static int open_context_and_font(void **state)
{
    context = texbake_context_create(nullptr);
    texbake_font *font = nullptr;
    texbake_status status = texbake_font_open_builtin_sans(context, nullptr, &font);
    *state = font;
    return (int)status;
}

static int destroy_context(void **)
{
    texbake_context_destroy(context);
    return 0;
}

/* A unit is a pixel, and the clip is the `width` pixels above the origin and to its right. */
static txb_paint_builder create_row_builder(texbake_font *font, float width)
{
    txb_paint_builder builder = txb_paint_builder_create(font, 1, 0);
    txb_paint_push_rectangle_clip(&builder, (txb_point){0, 0}, (txb_point){width, 1});
    return builder;
}

static const txb_glyph_image *draw_tree(txb_paint_builder *builder)
{
    txb_paint_list tree = {};
    assert_true(txb_paint_builder_finish(builder, &tree));
    const txb_glyph_image *image = txb_paint_tree_draw(builder->font, &tree);
    assert_non_null(image);
    return image;
}

static void assert_red_channel(txb_paint_builder *builder, const uint8_t expected[4])
{
    const txb_glyph_image *image = draw_tree(builder);
    assert_true(txb_box_equals(image->box, (txb_box){0, -1, 4, 0}));
    for (size_t x = 0; x < 4; x++)
        assert_true(abs(image->pixels[4 * x] - expected[x]) <= 1);
}

static void test_gradients_have_computed_values(void **state)
{
    const uint8_t expected[][4] = {[TXB_EXTEND_PAD] = {64, 191, 255, 255},
                                   [TXB_EXTEND_REPEAT] = {64, 191, 64, 191},
                                   [TXB_EXTEND_REFLECT] = {64, 191, 191, 64}};
    for (size_t mode = 0; mode < TXB_COUNT(expected); mode++) {
        txb_color_line line = {black_to_white, 2, (txb_extend_mode)mode};
        txb_paint_builder builder = create_row_builder(*state, 4);
        txb_paint_fill_linear(&builder, line, (txb_point){0, 0}, (txb_point){2, 9},
                              (txb_point){0, 1});
        assert_red_channel(&builder, expected[mode]);
        builder = create_row_builder(*state, 4);
        txb_paint_fill_radial(&builder, line, (txb_point){-1, 0.5F}, 1, (txb_point){-2, 0.5F}, 4);
        assert_red_channel(&builder, expected[mode]);
    }
    txb_paint_builder builder = create_row_builder(*state, 4);
    txb_paint_fill_sweep(&builder, (txb_color_line){black_to_white, 2, TXB_EXTEND_PAD},
                         (txb_point){1.5F, -0.5F}, (txb_gradient_sweep){0, 3.14159265});
    assert_red_channel(&builder, (uint8_t[]){191, 128, 64, 38}); /* 135, 90, 45 and 26.6 degrees */
}

static void test_composite_blends_only_with_its_backdrop(void **state)
{
    txb_paint_builder builder = create_row_builder(*state, 4);
    txb_paint_fill_solid(&builder, (texbake_color){10, 0, 0, 255});
    txb_paint_push_group(&builder);
    txb_paint_push_rectangle_clip(&builder, (txb_point){1, 0}, (txb_point){3, 1});
    txb_paint_fill_solid(&builder, (texbake_color){200, 0, 0, 255});
    txb_paint_pop_state(&builder);
    txb_paint_push_group(&builder);
    txb_paint_push_rectangle_clip(&builder, (txb_point){2, 0}, (txb_point){4, 1});
    txb_paint_fill_solid(&builder, (texbake_color){51, 0, 0, 255});
    txb_paint_pop_state(&builder);
    txb_paint_pop_group(&builder, TXB_BLEND_MULTIPLY);
    txb_paint_pop_group(&builder, TXB_BLEND_SOURCE_OVER);
    assert_red_channel(&builder, (uint8_t[]){10, 200, 40, 51});
}

static void assert_limit_error(txb_paint_builder *builder, const char *unit)
{
    assert_false(txb_paint_builder_finish(builder, &(txb_paint_list){}));
    assert_int_equal(builder->env->status, TEXBAKE_ERROR_LIMIT);
    assert_non_null(strstr(builder->env->message, unit));
}

static void test_limits_are_checked_before_drawing(void **state)
{
    const texbake_color color = {0, 0, 0, 255};
    txb_paint_builder builder = txb_paint_builder_create(*state, 0.01, 0);
    txb_paint_fill_solid(&builder, color); /* with no clip */
    assert_limit_error(&builder, "4096 em squares");
    builder = txb_paint_builder_create(*state, 4, 0);
    txb_paint_fill_solid(&builder, color);
    assert_limit_error(&builder, "1073741824 painted pixels");
    builder = txb_paint_builder_create(*state, 0.01, 0);
    for (int i = 0; i < 2000; i++) {
        txb_paint_push_glyph_clip(&builder, 0);
        txb_paint_fill_solid(&builder, color);
    }
    assert_limit_error(&builder, "1048576 outline points");
}

/* Often 0, so that gradients and transforms are degenerate. */
static float get_random_coordinate(uint64_t *seed)
{
    return random_below(seed, 3) ? (float)(random_below(seed, 1200) - 200) : 0;
}

static txb_point get_random_point(uint64_t *seed)
{
    float x = get_random_coordinate(seed);
    return (txb_point){x, get_random_coordinate(seed)};
}

static void add_random_fill(txb_paint_builder *builder, uint64_t *seed)
{
    txb_color_stop stops[3];
    txb_point points[3];
    for (size_t i = 0; i < 3; i++) {
        stops[i].position = get_random_coordinate(seed) / 1000;
        for (size_t channel = 0; channel < 4; channel++)
            ((uint8_t *)&stops[i].color)[channel] = (uint8_t)random_below(seed, 256);
        points[i] = get_random_point(seed);
    }
    txb_color_line line = {stops, (size_t)random_below(seed, 4), TXB_EXTEND_PAD};
    line.extend_mode = (txb_extend_mode)random_below(seed, 3);
    int shape = random_below(seed, 3);
    if (shape == 0)
        txb_paint_fill_linear(builder, line, points[0], points[1], points[2]);
    else if (shape == 1)
        txb_paint_fill_radial(builder, line, points[0], points[2].x, points[1], points[2].y);
    else
        txb_paint_fill_sweep(builder, line, points[0],
                             (txb_gradient_sweep){points[1].x / 100, points[1].y / 100});
}

/* The blend kernels rely on no channel exceeding its alpha. */
static void test_random_trees_give_premultiplied_pixels(void **state)
{
    uint64_t seed = 1;
    size_t inked_count = 0;
    for (int round = 0; round < 500; round++) {
        txb_paint_builder builder = txb_paint_builder_create(*state, 0.02, 0.25);
        for (int layer = 0; layer < 4; layer++) {
            txb_point column = get_random_point(&seed);
            txb_paint_push_group(&builder);
            txb_paint_push_transform(&builder,
                                     (txb_transform){column.x / 500, column.y / 500, 0, 1, 0, 0});
            txb_paint_push_rectangle_clip(&builder, (txb_point){-100, -100}, (txb_point){600, 600});
            txb_paint_push_glyph_clip(&builder, (uint32_t)random_below(&seed, 90));
            add_random_fill(&builder, &seed);
            for (int i = 0; i < 3; i++)
                txb_paint_pop_state(&builder);
            txb_paint_pop_group(&builder, (txb_blend_mode)random_below(&seed, 29));
        }
        const txb_glyph_image *image = draw_tree(&builder);
        inked_count += !txb_box_is_empty(image->box);
        for (size_t i = 0; i < txb_glyph_image_bytes(image) - sizeof *image; i++)
            assert_true(image->pixels[i] <= image->pixels[i | 3]);
    }
    assert_in_range(inked_count, 200, 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gradients_have_computed_values),
        cmocka_unit_test(test_composite_blends_only_with_its_backdrop),
        cmocka_unit_test(test_limits_are_checked_before_drawing),
        cmocka_unit_test(test_random_trees_give_premultiplied_pixels),
    };
    return cmocka_run_group_tests(tests, open_context_and_font, destroy_context);
}
