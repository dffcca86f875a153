/* The live atlas, drawn by a GPU in software that sees only what is uploaded to it. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hb.h>

#include <texbake/live.h>

#include "base/math.h"
#include "base/utf8.h"

constexpr int MAX_QUADS = 1024;
constexpr int ROUNDING = 1;
constexpr int QUARTER =
    64 + ROUNDING; /* the most by which a + b - ab falls short of a + b, capped at one */

static const texbake_color gold = {255, 200, 40, 255};
static const texbake_color navy = {10, 20, 120, 255};

typedef struct game {
    heap counted;
    texbake_context *context;
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style;
    texbake_live *live;
    int side;
    uint8_t *textures; /* page after page */
    size_t texture_bytes;
} game;

typedef struct label {
    texbake_live_text text;
    texbake_quad quads[MAX_QUADS];
} label;

static void lose_textures(game *g)
{
    memset(g->textures, 0xA5, g->texture_bytes);
}

static void start(game *g, texbake_live_options options, size_t cache_budget)
{
    size_t side = (size_t)options.page_size;
    *g = (game){.side = options.page_size,
                .texture_bytes = 4 * side * side * (size_t)options.page_count};
    g->context = create_counted_context(&g->counted, cache_budget);
    g->style = create_multiscript_style(g->context, g->fallbacks);
    assert_ok(g->context, texbake_live_create(g->context, &options, &g->live));
    g->textures = test_malloc(g->texture_bytes);
    lose_textures(g);
}

static void start_with_default(game *g)
{
    start(g, texbake_live_options_default(), 32 << 20);
}

static void finish(game *g)
{
    test_free(g->textures);
    texbake_context_destroy(g->context);
    texbake_live_destroy(g->live);
    assert_int_equal(g->counted.live_blocks, 0);
}

static uint8_t *texel(const game *g, int page, int x, int y)
{
    return g->textures + 4 * (((ptrdiff_t)page * g->side + y) * g->side + x);
}

static int upload(game *g)
{
    int count = 0;
    for (texbake_live_upload part; texbake_live_next_upload(g->live, &part); count++) {
        assert_in_range(part.x + part.width, 1, g->side);
        assert_in_range(part.y + part.height, 1, g->side);
        for (int y = 0; y < part.height; y++)
            memcpy(texel(g, part.page, part.x, part.y + y), part.pixels + y * part.stride,
                   4 * (size_t)part.width);
    }
    return count;
}

static texbake_status try_lay_out(game *g, const char *text, label *out)
{
    return texbake_live_lay_out(g->live, text, strlen(text), &g->style, out->quads, MAX_QUADS,
                                &out->text);
}

/* Gives the number of uploads. */
static int lay_out(game *g, const char *text, label *out)
{
    assert_ok(g->context, try_lay_out(g, text, out));
    assert_in_range(out->text.quad_count, 0, MAX_QUADS);
    return upload(g);
}

static txb_box get_texel_box(const game *g, const texbake_quad *quad)
{
    double side = g->side;
    return (txb_box){(int)txb_round(quad->u0 * side), (int)txb_round(quad->v0 * side),
                     (int)txb_round(quad->u1 * side), (int)txb_round(quad->v1 * side)};
}

typedef enum blending {
    OVER,   /* as a GPU does */
    ADD,    /* as texbake_render() does within a layer */
    GREATER /* for fields */
} blending;

static void blend(float *pixel, const uint8_t *source, texbake_color color, blending mode)
{
    float alpha = (float)color.a / 255;
    const float tint[] = {color.r, color.g, color.b, 255};
    float kept = mode == ADD ? 1 : 1 - (float)source[3] * alpha / 255;
    for (int c = 0; c < 4; c++) {
        float value = (float)source[c] * tint[c] / 255 * alpha;
        pixel[c] = mode == GREATER ? TXB_MAX(value, pixel[c]) : value + pixel[c] * kept;
    }
}

static void draw_quad(const game *g, const texbake_quad *quad, texbake_rect image, float *pixels,
                      blending mode)
{
    txb_box from = get_texel_box(g, quad);
    txb_box to = txb_box_move(from, (int)(quad->x - image.x) - from.left,
                              (int)(quad->y - image.y) - from.top);
    assert_int_equal(txb_box_width(from), (int)quad->width);
    assert_int_equal(txb_box_height(from), (int)quad->height);
    assert_true(to.left >= 0 && to.right <= (int)image.width);
    assert_true(to.top >= 0 && to.bottom <= (int)image.height);
    for (int y = -1; y <= txb_box_height(to); y++) {
        for (int x = -1; x <= txb_box_width(to); x++) {
            const uint8_t *source = texel(g, quad->page, from.left + x, from.top + y);
            if (x < 0 || y < 0 || x == txb_box_width(to) || y == txb_box_height(to))
                assert_memory_equal(source, "\0\0\0", 4); /* what filtering would read */
            else
                blend(pixels + 4 * ((to.top + y) * (ptrdiff_t)image.width + to.left + x), source,
                      quad->color, mode);
        }
    }
}

typedef struct error {
    int worst;
    double mean; /* of each inked pixel's worst channel */
} error;

static error compare(game *g, const char *text, const label *drawn, blending mode)
{
    texbake_image expected = render(g->context, text, &g->style);
    assert_int_equal(drawn->text.metrics.width, expected.width);
    assert_int_equal(drawn->text.metrics.height, expected.height);
    size_t area = (size_t)expected.width * (size_t)expected.height;
    float *pixels = test_calloc(4 * area, sizeof *pixels);
    for (size_t i = 0; i < drawn->text.quad_count; i++)
        draw_quad(g, &drawn->quads[i], drawn->text.image, pixels, mode);
    error found = {};
    int inked = 0;
    for (size_t i = 0; i < area; i++) {
        int worst = 0;
        for (size_t c = 4 * i; c < 4 * i + 4; c++)
            worst =
                TXB_MAX(worst, abs((int)txb_round(TXB_MIN(pixels[c], 255)) - expected.pixels[c]));
        found.worst = TXB_MAX(found.worst, worst);
        found.mean += worst;
        inked += expected.pixels[4 * i + 3] != 0;
    }
    found.mean /= TXB_MAX(inked, 1);
    test_free(pixels);
    texbake_image_free(&expected);
    return found;
}

static error show(game *g, const char *text, blending mode)
{
    label drawn;
    texbake_live_begin_frame(g->live);
    lay_out(g, text, &drawn);
    return compare(g, text, &drawn, mode);
}

static void random_layouts_give_the_coverage_of_a_string_texture(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){256, 4, 1}, 32 << 20);
    const texbake_style plain = g.style;
    uint64_t seed = 1;
    for (int i = 0; i < 450; i++) {
        char text[RANDOM_TEXT_BYTES];
        texbake_span spans[RANDOM_SPAN_COUNT];
        random_text(&seed, text);
        g.style = plain;
        randomize_style(&seed, &g.style);
        if (i >= 300)
            randomize_typography(&seed, text, spans, &g.style);
        g.style.color = plain.color;
        g.style.gradient = plain.gradient;
        g.style.outline = 0;
        g.style.shadow = plain.shadow;
        g.style.fallback_count--; /* the last is of emoji, which are not added */
        assert_in_range(show(&g, text, ADD).worst, 0, 0);
    }
    finish(&g);
}

static void fills_agree_to_within_rounding(void **state)
{
    (void)state;
    const char text[] = "Tap [img]a[/img] [color=#20ff4080]to [b]win[/b][/color] 🎯\n关卡 "
                        "[font_size=40]2[/font_size]";
    game g;
    start_with_default(&g);
    const uint8_t icon[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 9, 9, 9, 0};
    assert_ok(g.context, texbake_icon_add_pixels(g.context, "a", icon, 2, 2));
    g.style.markup = true;
    g.style.letter_spacing = 2.3F; /* so that no two glyphs share a pixel */
    g.style.color = (texbake_color){250, 90, 30, 200};
    assert_in_range(show(&g, text, OVER).worst, 0, ROUNDING);
    g.style.gradient = (texbake_gradient){gold, {0, 0, 255, 100}};
    g.style.padding = 3;
    assert_in_range(show(&g, text, OVER).worst, 0, ROUNDING);

    assert_ok(g.context, texbake_icon_add_pixels(g.context, "a", icon + 4, 1, 1));
    assert_in_range(show(&g, text, OVER).worst, 0, ROUNDING);
    g.style.writing_mode = TEXBAKE_WRITING_MODE_VERTICAL_RL;
    assert_in_range(show(&g, text, OVER).worst, 0, ROUNDING);
    finish(&g);
}

static void opaque_effects_agree_within_the_stated_tolerance(void **state)
{
    (void)state;
    const char *const texts[] = {"Waffle office, AVATAR 1234", "مرحلة جديدة", "第三关卡 🎯 खेल"};
    const struct {
        float outline, blur;
        int offset;
        double mean;
    } span_styles[] = {{0, 0, 0, 3}, {1, 0, 0, 3}, {3, 0, 3, 3}, {0, 0, 2, 3},
                       {0, 4, 2, 3}, {2, 6, 0, 3}, {8, 0, 0, 3}, {4, 16, 0, 6}};
    game g;
    start(&g, (texbake_live_options){2048, 1, 1}, 32 << 20); /* the widest glows are 110 px high */
    g.style.color = gold;
    g.style.outline_color = navy;
    for (size_t i = 0; i < 3 * TXB_COUNT(texts) * TXB_COUNT(span_styles); i++) {
        size_t span_style = i % TXB_COUNT(span_styles);
        size_t rest = i / TXB_COUNT(span_styles);
        g.style.size = (float)(16 << rest % 3);
        g.style.outline = span_styles[span_style].outline;
        g.style.shadow.blur = span_styles[span_style].blur;
        g.style.shadow.x = -(g.style.shadow.y = span_styles[span_style].offset);
        error found = show(&g, texts[rest / 3], OVER);
        assert_in_range(found.worst, 0, QUARTER);
        assert_true(found.mean <= span_styles[span_style].mean);
    }
    finish(&g);
}

static void a_pixel_font_is_exact_with_effects(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    assert_ok(g.context, texbake_font_open_builtin_pixel(g.context, nullptr, &g.style.font));
    g.style.emphasis = TEXBAKE_EMPHASIS_UNDERLINE;
    g.style.outline = 3;
    g.style.shadow = (texbake_shadow){2, -4, 2, navy};
    assert_int_equal(show(&g, "Game over", OVER).worst, 0);
    finish(&g);
}

static void colrv1_glyphs_agree_to_within_rounding(void **state)
{
    (void)state;
    if (!HB_VERSION_ATLEAST(7, 0, 0))
        skip();
    game g;
    start_with_default(&g);
    g.style.font = open_font(g.context, TXB_SOURCE_DIR "/examples/emoji/NotoColorEmoji-subset.ttf");
    g.style.letter_spacing = 2;
    assert_in_range(show(&g, "🐉🔥💎", OVER).worst, 0, ROUNDING);
    g.style.writing_mode = TEXBAKE_WRITING_MODE_VERTICAL_RL;
    assert_in_range(show(&g, "🐉🔥💎", OVER).worst, 0, ROUNDING);
    finish(&g);
}

static void an_outline_does_not_shine_through_its_letter(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    g.style.size = 96;
    g.style.outline = 3;
    g.style.color.a = 64;
    assert_in_range(show(&g, "H", OVER).worst, 0, 64 / 4 + ROUNDING);
    finish(&g);
}

static void fields_agree_where_glyphs_stand_apart(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    g.style.letter_spacing = 12.3F;
    for (int range = 4; range <= 8; range += 4) {
        g.style.range = (float)range;
        g.style.type = TEXBAKE_TYPE_SDF;
        assert_in_range(show(&g, "Sog 4", GREATER).worst, 0, ROUNDING);
        g.style.type = TEXBAKE_TYPE_MSDF;
        g.style.bounds = TEXBAKE_BOUNDS_INK;
        assert_int_equal(show(&g, "R", GREATER).worst, 0);
        g.style.type = TEXBAKE_TYPE_MTSDF;
        assert_int_equal(show(&g, "R", GREATER).worst, 0);
    }
    g.style.type = TEXBAKE_TYPE_SDF;
    g.style.writing_mode = TEXBAKE_WRITING_MODE_VERTICAL_RL;
    assert_in_range(show(&g, "Sog 关卡", GREATER).worst, 0, ROUNDING);
    finish(&g);
}

static void test_color_glyphs_are_stored_beside_fields(void **)
{
    const char text[] = "B🎯[img]a[/img]";
    game g;
    start_with_default(&g);
    const uint8_t icon[] = {255, 0, 0, 128};
    assert_ok(g.context, texbake_icon_add_pixels(g.context, "a", icon, 1, 1));
    g.style.markup = true;
    label coverage;
    lay_out(&g, text, &coverage);
    assert_int_equal(coverage.quads[0].kind, TEXBAKE_QUAD_COVERAGE);
    for (g.style.type = TEXBAKE_TYPE_SDF; g.style.type <= TEXBAKE_TYPE_MTSDF; g.style.type++) {
        label mixed;
        lay_out(&g, text, &mixed);
        assert_int_equal(mixed.text.quad_count, 3);
        assert_int_equal(mixed.quads[0].kind, TEXBAKE_QUAD_FIELD);
        for (size_t i = 1; i < 3; i++) {
            const texbake_quad *actual = &mixed.quads[i];
            const texbake_quad *expected = &coverage.quads[i];
            assert_int_equal(actual->kind, TEXBAKE_QUAD_COLOR);
            assert_int_equal(expected->kind, TEXBAKE_QUAD_COLOR);
            assert_true(actual->x == expected->x && actual->y == expected->y);
            assert_true(actual->width == expected->width && actual->height == expected->height);
            txb_box a = get_texel_box(&g, actual);
            txb_box b = get_texel_box(&g, expected);
            for (int y = 0; y < txb_box_height(a); y++)
                assert_memory_equal(texel(&g, actual->page, a.left, a.top + y),
                                    texel(&g, expected->page, b.left, b.top + y),
                                    4 * (size_t)txb_box_width(a));
        }
        /* The display list is now cached, and a single image must still reject it. */
        texbake_image image;
        assert_int_equal(texbake_render(g.context, text, strlen(text), &g.style, &image),
                         TEXBAKE_ERROR_UNSUPPORTED);
    }
    finish(&g);
}

static void quads_come_by_layer_and_page_with_their_clusters(void **state)
{
    (void)state;
    const char text[] = "é [b]ABCDEFGH[/b]x";
    const unsigned offsets = 1 | 0xFF << 6 | 1 << 18;
    game g;
    start(&g, (texbake_live_options){64, 16, 2}, 32 << 20);
    g.style.markup = true;
    g.style.outline = 1;
    g.style.shadow.blur = 2;
    label drawn;
    lay_out(&g, text, &drawn);
    assert_int_equal(drawn.text.quad_count, 30);
    assert_true(drawn.quads[29].page > 1);
    unsigned seen[3] = {};
    for (size_t i = 0; i < 30; i++) {
        assert_int_equal(drawn.quads[i].layer, i / 10);
        assert_true(i % 10 == 0 || drawn.quads[i].page >= drawn.quads[i - 1].page);
        seen[i / 10] |= 1U << drawn.quads[i].cluster;
    }
    assert_memory_equal(seen, ((unsigned[]){offsets, offsets, offsets}), sizeof seen);

    texbake_quad few[13] = {[12].page = -1};
    assert_ok(g.context,
              texbake_live_lay_out(g.live, text, strlen(text), &g.style, few, 12, &drawn.text));
    assert_int_equal(drawn.text.quad_count, 30);
    assert_int_equal(few[11].cluster, drawn.quads[11].cluster);
    assert_int_equal(few[12].page, -1);
    finish(&g);
}

static void quads_are_placed_in_the_typographic_box(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    label plain;
    label padded;
    g.style.width = 90;
    lay_out(&g, "H", &plain);
    g.style.padding = 7;
    lay_out(&g, "H", &padded);
    assert_true(padded.text.width == 90 && padded.text.height == plain.text.image.height);
    assert_true(padded.text.image.x == -7 && padded.text.image.y == -7);
    assert_true(padded.quads->x == plain.quads->x && padded.quads->y == plain.quads->y);
    assert_int_equal(lay_out(&g, " ", &plain), 0);
    assert_int_equal(plain.text.quad_count, 0);
    finish(&g);
}

static void steady_frames_colours_and_warmed_text_upload_nothing(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    g.style.outline = 2;
    g.style.shadow.blur = 3;
    assert_ok(g.context, texbake_live_warm(g.live, "0123456789", 10, &g.style));
    assert_in_range(upload(&g), 1, 10); /* for 120 images */
    label drawn;
    assert_int_equal(lay_out(&g, "9081726354", &drawn), 0);

    size_t allocations = g.counted.allocations;
    for (int frame = 0; frame < 5; frame++) {
        texbake_live_begin_frame(g.live);
        assert_int_equal(lay_out(&g, "9081726354", &drawn), 0);
    }
    assert_int_equal(g.counted.allocations, allocations);

    g.style.color = gold;
    g.style.outline_color = navy;
    g.style.shadow = (texbake_shadow){5, 1, 3, {9, 9, 9, 99}};
    assert_int_equal(lay_out(&g, "777", &drawn), 0);
    finish(&g);
}

static void lost_textures_are_uploaded_again(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    show(&g, "Resume", ADD);
    lose_textures(&g);
    texbake_live_upload_again(g.live);
    assert_int_equal(show(&g, "Resume", ADD).worst, 0);
    finish(&g);
}

static void random_han(uint64_t *seed, int count, char *text)
{
    for (int i = 0; i < count; i++)
        text += txb_utf8_encode(0x4E00 + (uint32_t)random_below(seed, 1500), text);
    *text = 0;
}

static void frames_in_flight_never_show_a_stale_glyph(void **state)
{
    (void)state;
    constexpr int IN_FLIGHT = 3;
    constexpr int FRAMES = 1500;
    constexpr int MAX_CHARACTERS = 40;
    static struct {
        char text[3 * MAX_CHARACTERS + 1];
        float size;
        label drawn;
    } frames[IN_FLIGHT];
    game g;
    start(&g, (texbake_live_options){128, 3, IN_FLIGHT}, 0); /* so only the atlas could grow */
    uint64_t seed = 2;
    size_t settled_bytes = 0;
    int refused = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        int now = frame % IN_FLIGHT;
        random_han(&seed, 1 + random_below(&seed, frame % 50 < 3 ? MAX_CHARACTERS : 8),
                   frames[now].text);
        g.style.size = frames[now].size = (float)(12 + 5 * random_below(&seed, 5));
        texbake_live_begin_frame(g.live);
        texbake_status status = try_lay_out(&g, frames[now].text, &frames[now].drawn);
        assert_true(status == TEXBAKE_OK || status == TEXBAKE_ERROR_LIMIT);
        refused += status != TEXBAKE_OK;
        upload(&g);
        for (int i = 0; i < IN_FLIGHT; i++) {
            g.style.size = frames[i].size;
            if (frames[i].drawn.text.quad_count)
                assert_int_equal(compare(&g, frames[i].text, &frames[i].drawn, ADD).worst, 0);
        }
        if (frame < FRAMES / 2)
            settled_bytes = TXB_MAX(settled_bytes, g.counted.live_bytes);
        assert_in_range(g.counted.live_bytes, 0, settled_bytes);
    }
    assert_in_range(refused, 1, FRAMES / 20);
    finish(&g);
}

static void the_least_recently_used_glyph_goes_first(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){32, 3, 1}, 32 << 20); /* a page holds one of these */
    const char *const sequence[] = {"国", "園", "圓", "国", "團", "圓", "国", "園"};
    const int uploads[] = {1, 1, 1, 0, 1, 0, 0, 1};
    for (size_t i = 0; i < TXB_COUNT(sequence); i++) {
        label drawn;
        texbake_live_begin_frame(g.live);
        assert_int_equal(lay_out(&g, sequence[i], &drawn), uploads[i]);
    }
    finish(&g);
}

static void a_full_atlas_says_so_until_a_frame_lands(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){32, 1, 3}, 32 << 20);
    label drawn;
    lay_out(&g, "国", &drawn);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(try_lay_out(&g, "園", &drawn), TEXBAKE_ERROR_LIMIT);
        assert_non_null(strstr(texbake_error(g.context), "the live atlas is full"));
        assert_int_equal(drawn.text.quad_count, 0);
        texbake_live_begin_frame(g.live);
    }
    assert_int_equal(lay_out(&g, "園", &drawn), 1);
    g.style.size = 64;
    assert_int_equal(try_lay_out(&g, "園", &drawn), TEXBAKE_ERROR_LIMIT);
    assert_non_null(strstr(texbake_error(g.context), "page_size is 32"));
    finish(&g);
}

static void scattered_glyphs_make_way_for_a_tall_one(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){128, 1, 2}, 32 << 20);
    char kept[3 * 24 + 1] = "";
    label drawn;
    uint64_t seed = 3;
    for (size_t frame = 0; frame < 24; frame++) {
        char passing[3 * 5 + 1];
        random_han(&seed, 1, kept + 3 * frame);
        random_han(&seed, 5, passing);
        g.style.size = 10;
        show(&g, kept, ADD);
        lay_out(&g, passing, &drawn);
    }
    for (int frame = 0; frame < 4; frame++) {
        g.style.size = 10;
        assert_int_equal(show(&g, kept, ADD).worst, 0);
        g.style.size = 60;
        assert_int_equal(try_lay_out(&g, "国", &drawn),
                         frame < 2 ? TEXBAKE_ERROR_LIMIT : TEXBAKE_OK);
    }
    finish(&g);
}

static void tiny_glyphs_are_evicted_when_the_tables_fill(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){64, 1, 1}, 32 << 20);
    g.style.size = 3;
    uint64_t seed = 4;
    for (int frame = 0; frame < 100; frame++) {
        char text[3 * 8 + 1];
        random_han(&seed, 8, text);
        assert_int_equal(show(&g, text, ADD).worst, 0);
    }
    finish(&g);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    game g;
    start_with_default(&g);
    const texbake_live_options wrong[] = {{15, 1, 1}, {64, 0, 1}, {64, 1, 0}};
    const char *const names[] = {"page_size", "page_count", "frames_in_flight"};
    for (size_t i = 0; i < TXB_COUNT(wrong); i++) {
        texbake_live *live = g.live;
        assert_int_equal(texbake_live_create(g.context, &wrong[i], &live), TEXBAKE_ERROR_ARGUMENT);
        assert_non_null(strstr(texbake_error(g.context), names[i]));
        assert_null(live);
    }
    label drawn;
    assert_int_equal(texbake_live_lay_out(g.live, "a", 1, &g.style, nullptr, 1, &drawn.text),
                     TEXBAKE_ERROR_ARGUMENT);
    assert_int_equal(texbake_live_warm(nullptr, "a", 1, &g.style), TEXBAKE_ERROR_ARGUMENT);
    assert_int_equal(try_lay_out(&g, "\xFF", &drawn), TEXBAKE_ERROR_TEXT);
    g.style.background = navy;
    assert_int_equal(try_lay_out(&g, "a", &drawn), TEXBAKE_ERROR_ARGUMENT);
    assert_non_null(strstr(texbake_error(g.context), "background"));
    finish(&g);
}

static void running_out_of_memory_leaves_no_half_drawn_glyph(void **state)
{
    (void)state;
    game g;
    start(&g, (texbake_live_options){512, 1, 1}, 0);
    texbake_status status = TEXBAKE_ERROR_MEMORY;
    for (size_t step = 1; status != TEXBAKE_OK; step++) {
        texbake_live *other = nullptr;
        g.counted.fail_at = g.counted.allocations + step;
        status = texbake_live_create(g.context, nullptr, &other);
        assert_int_equal(status, other ? TEXBAKE_OK : TEXBAKE_ERROR_MEMORY);
        texbake_live_destroy(other);
    }
    for (size_t step = 1; g.counted.fail_at; step++) {
        label drawn;
        g.style.size = 300 + (float)step;
        texbake_live_begin_frame(g.live);
        g.counted.fail_at = g.counted.allocations + step;
        status = try_lay_out(&g, "W", &drawn);
        assert_true(status == TEXBAKE_OK || status == TEXBAKE_ERROR_MEMORY);
        if (g.counted.allocations < g.counted.fail_at)
            g.counted.fail_at = 0;
        assert_int_equal(show(&g, "W", OVER).worst, 0);
    }
    finish(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_layouts_give_the_coverage_of_a_string_texture),
        cmocka_unit_test(fills_agree_to_within_rounding),
        cmocka_unit_test(opaque_effects_agree_within_the_stated_tolerance),
        cmocka_unit_test(a_pixel_font_is_exact_with_effects),
        cmocka_unit_test(colrv1_glyphs_agree_to_within_rounding),
        cmocka_unit_test(an_outline_does_not_shine_through_its_letter),
        cmocka_unit_test(fields_agree_where_glyphs_stand_apart),
        cmocka_unit_test(test_color_glyphs_are_stored_beside_fields),
        cmocka_unit_test(quads_come_by_layer_and_page_with_their_clusters),
        cmocka_unit_test(quads_are_placed_in_the_typographic_box),
        cmocka_unit_test(steady_frames_colours_and_warmed_text_upload_nothing),
        cmocka_unit_test(lost_textures_are_uploaded_again),
        cmocka_unit_test(frames_in_flight_never_show_a_stale_glyph),
        cmocka_unit_test(the_least_recently_used_glyph_goes_first),
        cmocka_unit_test(a_full_atlas_says_so_until_a_frame_lands),
        cmocka_unit_test(scattered_glyphs_make_way_for_a_tall_one),
        cmocka_unit_test(tiny_glyphs_are_evicted_when_the_tables_fill),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(running_out_of_memory_leaves_no_half_drawn_glyph),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
