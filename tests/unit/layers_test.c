/* Seeded properties of layer stacks, and the parts of their C API that the command does not reach.
 */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/live.h>

#include "api/style.h"
#include "style/layer_kinds.h"

constexpr int LAYER_TEXT_SIZE = 200;
constexpr int MAX_RANDOM_LAYERS = 6;
constexpr int PAGE_SIZE = 512;
constexpr int MAX_QUADS = 64;

/* Two or more values for each key, in the order of txb_layer_key. */
static const char *const key_values[TXB_LAYER_KEY_COUNT][16] = {
    {"paint=red", "paint=#0f08", "paint=url(tile)", "paint=url(other)",
     "paint=linear-gradient(red, blue)", "paint=linear-gradient(red, #00f8)",
     "paint=linear-gradient(red 30%, blue)", "paint=linear-gradient(45deg, red, blue)",
     "paint=linear-gradient(to top right, red, blue)", "paint=linear-gradient(red 0, blue 5px)",
     "paint=repeating-linear-gradient(red 0, blue 5px)", "paint=radial-gradient(red, blue)",
     "paint=radial-gradient(circle, red, blue)", "paint=radial-gradient(closest-side, red, blue)",
     "paint=radial-gradient(at 20% 50%, red, blue)",
     "paint=radial-gradient(at 50% 20%, red, blue)"},
    {"width=1", "width=0.5", "width=3.25"},
    {"offset=2,3", "offset=-2,3", "offset=2,-3", "offset=7,1", "offset=0,4", "offset=-9,-9"},
    {"blur=0", "blur=2", "blur=7"},
    {"spread=0", "spread=0.75", "spread=2"},
    {"join=round", "join=miter", "join=bevel"},
    {"angle=315", "angle=20", "angle=180"},
    {"shade=black", "shade=#00f8"},
    {"opacity=1", "opacity=0.4"},
};

typedef struct fixture {
    texbake_context *context;
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style;
    texbake_layer_list list;
} fixture;

static void open_fixture(fixture *state)
{
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 99};
    *state = (fixture){.context = texbake_context_create(nullptr)};
    state->style = create_multiscript_style(state->context, state->fallbacks);
    assert_ok(state->context, texbake_icon_add_pixels(state->context, "tile", pixels, 2, 2));
    assert_ok(state->context, texbake_icon_add_pixels(state->context, "other", pixels, 3, 1));
}

static void close_fixture(fixture *state)
{
    texbake_context_destroy(state->context);
    texbake_layer_list_free(&state->list);
}

static void set_layers(fixture *state, const char *const *texts, size_t count)
{
    texbake_layer_list_free(&state->list);
    assert_ok(state->context, texbake_parse_layers(state->context, texts, count, &state->list));
    state->style.layers = state->list.layers;
    state->style.layer_count = state->list.count;
}

static int count_values(txb_layer_key key)
{
    int count = 0;
    while (count < (int)TXB_COUNT(key_values[key]) && key_values[key][count])
        count++;
    return count;
}

/* `choices` has the index of a value for each key. */
static const char *format_layer(char *text, texbake_layer_kind kind, const int *choices)
{
    int length = snprintf(text, LAYER_TEXT_SIZE, "%s", txb_layer_kinds[kind].name);
    for (txb_layer_key key = 0; key < TXB_LAYER_KEY_COUNT; key++) {
        if (txb_layer_has_key(kind, key))
            length += snprintf(text + length, (size_t)(LAYER_TEXT_SIZE - length), " %s",
                               key_values[key][choices[key]]);
    }
    return text;
}

/* The stack starts with `first` unless that is NULL. */
static void set_random_layers(fixture *state, uint64_t seed, const char *first)
{
    char buffers[MAX_RANDOM_LAYERS][LAYER_TEXT_SIZE];
    const char *texts[MAX_RANDOM_LAYERS + 1] = {first};
    size_t count = first != nullptr;
    for (int i = random_below(&seed, MAX_RANDOM_LAYERS); i >= 0; i--) {
        int choices[TXB_LAYER_KEY_COUNT];
        for (txb_layer_key key = 0; key < TXB_LAYER_KEY_COUNT; key++)
            choices[key] = random_below(&seed, count_values(key));
        texts[count++] = format_layer(
            buffers[i], (texbake_layer_kind)random_below(&seed, TXB_LAYER_KIND_COUNT), choices);
    }
    set_layers(state, texts, count);
}

static uint32_t get_pixel(const texbake_image *image, int x, int y)
{
    uint32_t pixel = 0;
    x += image->metrics.origin_x;
    y += image->metrics.origin_y;
    if (x >= 0 && x < image->width && y >= 0 && y < image->height)
        memcpy(&pixel, image->pixels + 4 * ((ptrdiff_t)y * image->width + x), sizeof pixel);
    return pixel;
}

/* An invisible glow enlarges the image and every mask, and so shows any ink that was cut off. */
static void no_stack_clips_its_ink(void **)
{
    fixture state;
    open_fixture(&state);
    const texbake_style plain = state.style;
    uint64_t seed = 1;
    for (int round = 0; round < 150; round++) {
        char text[RANDOM_TEXT_BYTES];
        random_text(&seed, text);
        state.style = plain;
        randomize_style(&seed, &state.style);
        set_random_layers(&state, seed, nullptr);
        texbake_image tight = render(state.context, text, &state.style);
        set_random_layers(&state, seed, "shadow paint=transparent blur=24");
        texbake_image padded = render(state.context, text, &state.style);
        for (int y = -padded.metrics.origin_y; y < padded.height - padded.metrics.origin_y; y++) {
            for (int x = -padded.metrics.origin_x; x < padded.width - padded.metrics.origin_x;
                 x++) {
                if (get_pixel(&tight, x, y) != get_pixel(&padded, x, y))
                    fail_msg("round %d has %08X at (%d, %d), not %08X", round,
                             get_pixel(&tight, x, y), x, y, get_pixel(&padded, x, y));
            }
        }
        texbake_image_free(&tight);
        texbake_image_free(&padded);
    }
    close_fixture(&state);
}

static void random_stacks_are_premultiplied_and_equal_on_every_build(void **)
{
    fixture state;
    open_fixture(&state);
    bool has_avx2 = state.context->env.use_avx2;
    state.style.markup = true;
    state.style.line_scale = 0.7F;
    const char text[] = "W[color=#f808]a[/color][outline_size=9]v[/outline_size]e 🎯\n[u]مرحلة[/u] "
                        "[outline_color=lime]i[/outline_color]";
    for (uint64_t seed = 1; seed <= 100; seed++) {
        set_random_layers(&state, seed, nullptr);
        state.context->env.use_avx2 = has_avx2;
        texbake_image image = render(state.context, text, &state.style);
        for (size_t i = 0; i < 4 * (size_t)image.width * (size_t)image.height; i++)
            assert_true(image.pixels[i] <= image.pixels[i | 3]);
        state.context->env.use_avx2 = false;
        assert_same_image(image, render(state.context, text, &state.style));
    }
    close_fixture(&state);
}

typedef struct live_renderer {
    texbake_live *live;
    uint8_t *page;
} live_renderer;

static live_renderer create_live_renderer(const fixture *state)
{
    live_renderer renderer = {.page = test_malloc((size_t)4 * PAGE_SIZE * PAGE_SIZE)};
    assert_ok(state->context,
              texbake_live_create(state->context, &(texbake_live_options){PAGE_SIZE, 1, 1},
                                  &renderer.live));
    return renderer;
}

static void destroy_live_renderer(live_renderer renderer)
{
    texbake_live_destroy(renderer.live);
    test_free(renderer.page);
}

static void blend_quad(const texbake_quad *quad, const uint8_t *page, texbake_rect bounds,
                       texbake_image *image)
{
    const float tint[] = {quad->color.r, quad->color.g, quad->color.b, 255};
    float alpha = (float)quad->color.a / 255;
    for (ptrdiff_t y = 0; y < (int)quad->height; y++) {
        const uint8_t *texels = page + 4 * (((int)(quad->v0 * PAGE_SIZE) + y) * PAGE_SIZE +
                                            (int)(quad->u0 * PAGE_SIZE));
        uint8_t *row = image->pixels + 4 * (((int)(quad->y - bounds.y) + y) * image->width +
                                            (int)(quad->x - bounds.x));
        for (int i = 0; i < 4 * (int)quad->width; i++)
            row[i] = (uint8_t)txb_round((float)texels[i] * tint[i % 4] / 255 * alpha +
                                        (float)row[i] * (1 - (float)texels[i | 3] * alpha / 255));
    }
}

/* Returns the live atlas's quads, drawn in order, in an image that is as large as the texture. */
static texbake_image render_live(const fixture *state, live_renderer renderer, const char *text)
{
    texbake_quad quads[MAX_QUADS];
    texbake_live_text result;
    texbake_live_begin_frame(renderer.live);
    assert_ok(state->context, texbake_live_lay_out(renderer.live, text, strlen(text), &state->style,
                                                   quads, MAX_QUADS, &result));
    for (texbake_live_upload upload; texbake_live_next_upload(renderer.live, &upload);) {
        for (ptrdiff_t y = 0; y < upload.height; y++)
            memcpy(renderer.page + 4 * ((upload.y + y) * PAGE_SIZE + upload.x),
                   upload.pixels + y * upload.stride, 4 * (size_t)upload.width);
    }
    texbake_image image = render(state->context, text, &state->style);
    memset(image.pixels, 0, 4 * (size_t)image.width * (size_t)image.height);
    assert_in_range(result.quad_count, 1, MAX_QUADS);
    for (size_t i = 0; i < result.quad_count; i++) {
        assert_true(i == 0 || quads[i].layer_index >= quads[i - 1].layer_index);
        blend_quad(&quads[i], renderer.page, result.image, &image);
    }
    return image;
}

static txb_hash128 hash_and_free_image(texbake_image image)
{
    txb_hash128 hash = txb_hash(image.pixels, 4 * (size_t)image.width * (size_t)image.height);
    texbake_image_free(&image);
    return hash;
}

static txb_hash128 hash_cache_key(const fixture *state)
{
    txb_style style;
    txb_slice key = {};
    assert_true(txb_resolve_arguments(state->context, nullptr, 0, &state->style, &style) &&
                txb_serialize_cache_key(&state->context->env, txb_slice_of(""), &style, &key));
    return txb_hash(key.text, key.length);
}

/* All styles share one context and one live atlas, so a key that missed a value would give the same
 * picture twice. */
static void check_values_are_distinct(fixture *state, live_renderer renderer,
                                      texbake_layer_kind kind, txb_layer_key key)
{
    txb_hash128 hashes[TXB_COUNT(key_values[key])][3];
    int choices[TXB_LAYER_KEY_COUNT] = {[TXB_LAYER_KEY_WIDTH] = 2};
    for (choices[key] = 0; choices[key] < count_values(key); choices[key]++) {
        char text[LAYER_TEXT_SIZE];
        set_layers(state, &(const char *){format_layer(text, kind, choices)}, 1);
        txb_hash128 *current = hashes[choices[key]];
        current[0] = hash_cache_key(state);
        current[1] = hash_and_free_image(render(state->context, "K", &state->style));
        current[2] = hash_and_free_image(render_live(state, renderer, "K"));
        for (int i = 0; i < 3 * choices[key]; i++) {
            if (txb_hash128_equals(hashes[i / 3][i % 3], current[i % 3]))
                fail_msg("'%s' has hash %d of %s", text, i % 3, key_values[key][i / 3]);
        }
    }
}

static void every_key_of_every_kind_changes_each_cache_key(void **)
{
    fixture state;
    open_fixture(&state);
    state.style.size = 60;
    live_renderer renderer = create_live_renderer(&state);
    for (texbake_layer_kind kind = 0; kind < TXB_LAYER_KIND_COUNT; kind++) {
        for (txb_layer_key key = 0; key < TXB_LAYER_KEY_COUNT; key++) {
            if (txb_layer_has_key(kind, key))
                check_values_are_distinct(&state, renderer, kind, key);
        }
    }
    destroy_live_renderer(renderer);
    close_fixture(&state);
}

/* With hard edges, blending quads loses nothing but rounding. */
static void live_quads_of_a_pixel_font_equal_the_texture(void **)
{
    const char *const layers[] = {"shadow offset=-3,2 blur=2 paint=#0008",
                                  "extrude offset=3,5 paint=linear-gradient(red, blue)",
                                  "outline width=4 paint=navy",
                                  "outline width=2 paint=#fff8",
                                  "fill paint=linear-gradient(gold, red)",
                                  "fill paint=linear-gradient(#fff8, transparent)",
                                  "inner-shadow offset=0,2 opacity=0.5",
                                  "inner-outline width=1 paint=lime",
                                  "bevel width=2 opacity=0.5 shade=brown"};
    fixture state;
    open_fixture(&state);
    assert_ok(state.context,
              texbake_font_open_builtin_pixel(state.context, nullptr, &state.style.font));
    state.style.size = 48;
    state.style.letter_spacing = 24;
    state.style.spans = &(texbake_span){.start = 1,
                                        .end = 2,
                                        .has_color = true,
                                        .color = {0, 99, 99, 255},
                                        .has_outline = true,
                                        .outline = 3,
                                        .has_outline_color = true,
                                        .outline_color = {255, 0, 255, 255}};
    state.style.span_count = 1;
    set_layers(&state, layers, TXB_COUNT(layers));
    live_renderer renderer = create_live_renderer(&state);
    texbake_image actual = render_live(&state, renderer, "AgB");
    texbake_image expected = render(state.context, "AgB", &state.style);
    for (size_t i = 0; i < 4 * (size_t)actual.width * (size_t)actual.height; i++)
        assert_in_range(abs(actual.pixels[i] - expected.pixels[i]), 0, 2);
    texbake_image_free(&actual);
    texbake_image_free(&expected);
    destroy_live_renderer(renderer);
    close_fixture(&state);
}

static void layers_built_in_c_equal_parsed_ones(void **)
{
    const texbake_color_stop stops[] = {
        {0, {255, 0, 0, 255}}, {0.25F, {0, 0, 0, 0}}, {1, {0, 0, 255, 255}}};
    texbake_style_layer layers[] = {texbake_style_layer_default(TEXBAKE_LAYER_KIND_OUTLINE),
                                    texbake_style_layer_default(TEXBAKE_LAYER_KIND_BEVEL)};
    layers[0].paint = (texbake_paint){
        .kind = TEXBAKE_PAINT_LINEAR_GRADIENT, .stops = stops, .stop_count = 3, .angle = 90};
    layers[0].blur = -1; /* an outline does not read it */
    fixture state;
    open_fixture(&state);
    state.style.layers = layers;
    state.style.layer_count = TXB_COUNT(layers);
    texbake_image image = render(state.context, "Level", &state.style);
    set_layers(&state,
               (const char *[]){
                   "outline paint=linear-gradient(to right, red, transparent 25%, blue)", "bevel"},
               2);
    assert_same_image(image, render(state.context, "Level", &state.style));
    close_fixture(&state);
}

static void assert_layer_fails(const fixture *state, texbake_style_layer layer,
                               texbake_status status, const char *cause)
{
    texbake_style style = state->style;
    style.layers = &layer;
    style.layer_count = 1;
    texbake_metrics metrics;
    assert_int_equal(texbake_measure(state->context, "A", 1, &style, &metrics), status);
    if (!strstr(texbake_error(state->context), cause))
        fail_msg("'%s' does not name '%s'", texbake_error(state->context), cause);
}

static void invalid_layers_are_named(void **)
{
    fixture state;
    open_fixture(&state);
    const texbake_style_layer outline = texbake_style_layer_default(TEXBAKE_LAYER_KIND_OUTLINE);
    texbake_style_layer layer = outline;
    layer.kind = 99; /* NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange) */
    assert_layer_fails(&state, layer, TEXBAKE_ERROR_ARGUMENT, "layers[0]: kind is 99");
    layer = outline;
    layer.width = 513;
    assert_layer_fails(&state, layer, TEXBAKE_ERROR_LIMIT, "width is 513");
    layer = outline;
    layer.paint = (texbake_paint){.kind = TEXBAKE_PAINT_RADIAL_GRADIENT, .stop_count = 2};
    assert_layer_fails(&state, layer, TEXBAKE_ERROR_ARGUMENT, "stops is NULL");
    layer.paint.stops = (texbake_color_stop[]){{.position = 1}, {.position = 0.5F}};
    assert_layer_fails(&state, layer, TEXBAKE_ERROR_ARGUMENT, "position is 0.5");
    layer.paint = (texbake_paint){.kind = TEXBAKE_PAINT_IMAGE, .image = "stone"};
    assert_layer_fails(&state, layer, TEXBAKE_ERROR_ARGUMENT, "no icon named 'stone'");

    assert_int_equal(
        texbake_parse_layers(state.context, (const char *[]){"fill", "glow"}, 2, &state.list),
        TEXBAKE_ERROR_ARGUMENT);
    assert_string_equal(texbake_error_code(state.context), "invalid-layer");
    assert_null(state.list.layers);
    close_fixture(&state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_stack_clips_its_ink),
        cmocka_unit_test(random_stacks_are_premultiplied_and_equal_on_every_build),
        cmocka_unit_test(every_key_of_every_kind_changes_each_cache_key),
        cmocka_unit_test(live_quads_of_a_pixel_font_equal_the_texture),
        cmocka_unit_test(layers_built_in_c_equal_parsed_ones),
        cmocka_unit_test(invalid_layers_are_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
