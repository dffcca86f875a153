/* The allocator hooks and the cache budget. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#include "base/cache.h"

static void cached_text_allocates_nothing(void **state)
{
    (void)state;
    constexpr int SIDE = 600;
    static uint8_t pixels[4 * SIDE * SIDE];
    const texbake_surface surface = {pixels, SIDE, SIDE, 4 * SIDE};
    const char text[] = "Level [b]关卡[/b] مرحلة 🎯 and some more";
    heap counted = {};
    texbake_context *context = create_counted_context(&counted, 32 << 20);
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style = create_multiscript_style(context, fallbacks);
    style.markup = true;
    style.width = 200;
    style.outline = 2;
    style.shadow.blur = 4;
    assert_ok(context, texbake_render_into(context, text, strlen(text), &style, &surface, nullptr));

    size_t before = counted.allocations;
    texbake_metrics metrics;
    assert_ok(context, texbake_measure(context, text, strlen(text), &style, &metrics));
    assert_ok(context, texbake_render_into(context, text, strlen(text), &style, &surface, nullptr));
    assert_int_equal(counted.allocations, before);
    texbake_context_destroy(context);
    assert_int_equal(counted.live_blocks, 0);
}

static void the_budget_holds(void **state)
{
    (void)state;
    constexpr int BUDGET = 1 << 20;
    constexpr int FONT_WORKING_MEMORY = 100 << 10;
    heap counted = {};
    texbake_context *context = create_counted_context(&counted, BUDGET);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
    size_t opened = counted.live_bytes - texbake_context_cache_bytes(context);
    size_t most = 0;
    for (int i = 0; i < 6000; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "Score %d", i);
        style.size = i % 1000 ? 10 + (float)(i / 10 % 60) : 900;
        texbake_image image = render(context, text, &style);
        texbake_image_free(&image);
        size_t held = texbake_context_cache_bytes(context);
        assert_in_range(held, 0, BUDGET);
        assert_in_range(counted.live_bytes - opened - held, 0, FONT_WORKING_MEMORY);
        most = held > most ? held : most;
    }
    assert_true(most > BUDGET / 2);
    texbake_context_destroy(context);
}

static void the_cache_keeps_what_is_in_use(void **state)
{
    (void)state;
    const texbake_allocator standard = {};
    txb_cache cache = {.allocator = &standard, .budget = 128 << 10};
    for (uint64_t i = 0; i < 20000; i++) {
        txb_cache_store(&cache, (txb_hash128){i, 7}, &i, sizeof i);
        const uint64_t *first = txb_cache_find(&cache, (txb_hash128){0, 7});
        assert_true(first && *first == 0);
        assert_in_range(txb_cache_bytes(&cache), 0, cache.budget);
    }
    assert_null(txb_cache_find(&cache, (txb_hash128){1, 7}));
    txb_cache_clear(&cache);
}

static void results_outlive_their_context(void **state)
{
    (void)state;
    heap counted = {};
    texbake_context *context = create_counted_context(&counted, 1 << 20);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_pixel(context, nullptr, &style.font));
    texbake_image image = render(context, "Hi", &style);
    texbake_layout layout;
    texbake_buffer png;
    assert_ok(context, texbake_lay_out(context, "Hi", 2, &style, &layout));
    assert_ok(context, texbake_encode_image(context, &image, nullptr, &png));
    texbake_context_destroy(context);
    assert_int_equal(counted.live_blocks, 3);
    texbake_image_free(&image);
    texbake_layout_free(&layout);
    texbake_buffer_free(&png);
    assert_int_equal(counted.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cached_text_allocates_nothing),
        cmocka_unit_test(the_budget_holds),
        cmocka_unit_test(the_cache_keeps_what_is_in_use),
        cmocka_unit_test(results_outlive_their_context),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
