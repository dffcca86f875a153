/* What must hold for any text and style, tried on seeded random ones. */
#include "fixture.h"

#include <string.h>

#include "api/context.h"

constexpr int CASES = 250;

typedef struct fixture_state {
    texbake_context *context;
    texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    texbake_style style;
    uint64_t seed;
    char text[RANDOM_TEXT_BYTES];
    bool has_typography;
    texbake_span spans[RANDOM_SPAN_COUNT];
} fixture_state;

static void open_fixture_state(fixture_state *opened, uint64_t seed, size_t cache_budget)
{
    opened->context =
        texbake_context_create(&(texbake_context_options){.cache_budget = cache_budget});
    opened->style = create_multiscript_style(opened->context, opened->fallbacks);
    opened->seed = seed;
    opened->has_typography = false;
}

static void next_case(fixture_state *at)
{
    random_text(&at->seed, at->text);
    randomize_style(&at->seed, &at->style);
    if (at->has_typography)
        randomize_typography(&at->seed, at->text, at->spans, &at->style);
}

static uint64_t total_alpha(texbake_image image)
{
    uint64_t total = 0;
    for (size_t i = 0; i < 4 * (size_t)image.width * (size_t)image.height; i++) {
        assert_true(image.pixels[i] <= image.pixels[i | 3]); /* premultiplied */
        total += i % 4 == 3 ? image.pixels[i] : 0;
    }
    return total;
}

static void no_ink_is_clipped(void **state)
{
    constexpr int MARGIN = 20;
    fixture_state at;
    open_fixture_state(&at, 1, 32 << 20);
    at.has_typography = *state;
    for (int i = 0; i < CASES; i++) {
        next_case(&at);
        texbake_style padded_style = at.style;
        padded_style.padding = MARGIN;
        texbake_image tight = render(at.context, at.text, &at.style);
        texbake_image padded = render(at.context, at.text, &padded_style);
        assert_int_equal(padded.metrics.origin_x, tight.metrics.origin_x + MARGIN);
        assert_int_equal(total_alpha(padded), total_alpha(tight));
        for (size_t y = 0; y < (size_t)tight.height; y++)
            assert_memory_equal(tight.pixels + 4 * y * (size_t)tight.width,
                                padded.pixels + 4 * ((y + MARGIN) * (size_t)padded.width + MARGIN),
                                4 * (size_t)tight.width);
        texbake_image_free(&tight);
        texbake_image_free(&padded);
    }
    texbake_context_destroy(at.context);
}

static void assert_same_metrics(texbake_metrics a, texbake_metrics b)
{
    assert_memory_equal(&a, &b, offsetof(texbake_metrics, overflowed) + sizeof a.overflowed);
}

static void measuring_agrees_with_rendering(void **state)
{
    fixture_state at;
    open_fixture_state(&at, 2, 0); /* with no cache, each call works it out afresh */
    at.has_typography = *state;
    for (int i = 0; i < CASES / 4; i++) {
        next_case(&at);
        at.style.height = random_below(&at.seed, 60);
        at.style.overflow = (texbake_overflow)random_below(&at.seed, 3);
        texbake_metrics measured;
        texbake_layout layout;
        assert_ok(at.context,
                  texbake_measure(at.context, at.text, strlen(at.text), &at.style, &measured));
        assert_ok(at.context,
                  texbake_lay_out(at.context, at.text, strlen(at.text), &at.style, &layout));
        texbake_image image = render(at.context, at.text, &at.style);
        assert_int_equal(measured.width, image.width);
        assert_int_equal(measured.height, image.height);
        assert_same_metrics(measured, image.metrics);
        assert_same_metrics(measured, layout.metrics);
        texbake_image_free(&image);
        texbake_layout_free(&layout);
    }
    texbake_context_destroy(at.context);
}

static texbake_layout lay_out(const fixture_state *at, int width)
{
    texbake_style style = at->style;
    style.width = width;
    texbake_layout layout;
    assert_ok(at->context,
              texbake_lay_out(at->context, at->text, strlen(at->text), &style, &layout));
    return layout;
}

static bool starts_blank(const char *text)
{
    const char *const blanks[] = {" ", "\t", "\r", "\n", "\u200d", "\u00ad"};
    for (size_t i = 0; i < TXB_COUNT(blanks); i++) {
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0)
            return true;
    }
    return false;
}

static void wrapping_loses_no_cluster(void **state)
{
    (void)state;
    fixture_state at;
    open_fixture_state(&at, 3, 32 << 20);
    for (int i = 0; i < 2 * CASES; i++) {
        next_case(&at);
        at.style.letter_spacing = 0;
        int width = 1 + random_below(&at.seed, 150);
        texbake_layout wrapped = lay_out(&at, width);
        texbake_layout whole = lay_out(&at, 0);
        assert_int_equal(wrapped.missing_count, whole.missing_count);
        size_t covered = 0;
        for (size_t j = 0; j < wrapped.cluster_count; j++) {
            const texbake_cluster *cluster = &wrapped.clusters[j];
            assert_int_equal(cluster->start, covered);
            assert_true(cluster->box.width > 0 || starts_blank(at.text + cluster->start));
            covered = cluster->end;
        }
        assert_int_equal(covered, strlen(at.text));
        for (size_t j = 0; j < wrapped.line_count;
             j++) { /* none of the clusters is wider than 60 */
            assert_true(wrapped.lines[j].box.width <= TXB_MAX((float)width, 60) + 0.01F);
        }
        texbake_layout_free(&wrapped);
        texbake_layout_free(&whole);
    }
    texbake_context_destroy(at.context);
}

static void bytes_depend_on_neither_cache_nor_instruction_set(void **state)
{
    fixture_state warm;
    fixture_state small_cache;
    open_fixture_state(&warm, 4, 32 << 20);
    open_fixture_state(&small_cache, 4, 300 << 10);
    small_cache.context->env.use_avx2 = false;
    warm.has_typography = small_cache.has_typography = *state;
    for (int i = 0; i < CASES; i++) {
        next_case(&warm);
        next_case(&small_cache);
        warm.style.background = small_cache.style.background =
            (texbake_color){9, 99, 199, (uint8_t)(i % 3 * 127)};
        texbake_metrics warming;
        texbake_measure(warm.context, warm.text, strlen(warm.text), &warm.style, &warming);
        assert_same_image(render(warm.context, warm.text, &warm.style),
                          render(small_cache.context, small_cache.text, &small_cache.style));
    }
    texbake_context_destroy(warm.context);
    texbake_context_destroy(small_cache.context);
}

static void a_caret_is_hit_where_it_stands(void **state)
{
    (void)state;
    fixture_state at;
    open_fixture_state(&at, 5, 32 << 20);
    for (int i = 0; i < CASES; i++) {
        random_text(&at.seed, at.text);
        texbake_layout layout = lay_out(&at, 120);
        for (const texbake_cluster *c = layout.clusters; c < layout.clusters + layout.cluster_count;
             c++) {
            if (c->box.width < 1)
                continue;
            texbake_rect caret = texbake_layout_caret(&layout, c->start);
            float inwards = c->right_to_left ? -c->box.width : c->box.width;
            assert_int_equal(texbake_layout_hit(&layout, caret.x + inwards / 4, caret.y + 1),
                             c->start);
            assert_int_equal(texbake_layout_hit(&layout, caret.x + inwards * 3 / 4, caret.y + 1),
                             c->end);
        }
        texbake_layout_free(&layout);
    }
    texbake_context_destroy(at.context);
}

static size_t count_ruby_glyphs(const texbake_layout *layout)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->glyph_count; i++)
        count += layout->glyphs[i].is_ruby;
    return count;
}

static void wrapping_keeps_each_reading_on_the_line_of_its_whole_base(void **state)
{
    (void)state;
    fixture_state at;
    open_fixture_state(&at, 6, 32 << 20);
    at.has_typography = true;
    for (int i = 0; i < 2 * CASES; i++) {
        next_case(&at);
        int length = at.style.height = 1 + random_below(&at.seed, 150);
        texbake_layout wrapped = lay_out(&at, length);
        at.style.height = 0;
        texbake_layout whole = lay_out(&at, 0);
        assert_int_equal(count_ruby_glyphs(&wrapped), count_ruby_glyphs(&whole));
        for (const texbake_span *span = at.spans; span < at.spans + at.style.span_count; span++) {
            int line = -1;
            for (size_t k = 0; span->ruby && k < wrapped.glyph_count; k++) {
                const texbake_glyph *glyph = &wrapped.glyphs[k];
                if (glyph->cluster < span->start || glyph->cluster >= span->end)
                    continue;
                assert_true(line < 0 || glyph->line == line);
                line = glyph->line;
            }
        }
        texbake_layout_free(&wrapped);
        texbake_layout_free(&whole);
    }
    texbake_context_destroy(at.context);
}

/* Runs a test again with a state that is not NULL. */
#define WITH_TYPOGRAPHY(test)                                    \
    {                                                            \
        #test " with typography", test, nullptr, nullptr, &(int) \
        {                                                        \
        }                                                        \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ink_is_clipped),
        cmocka_unit_test(measuring_agrees_with_rendering),
        cmocka_unit_test(wrapping_loses_no_cluster),
        cmocka_unit_test(wrapping_keeps_each_reading_on_the_line_of_its_whole_base),
        WITH_TYPOGRAPHY(no_ink_is_clipped),
        WITH_TYPOGRAPHY(measuring_agrees_with_rendering),
        WITH_TYPOGRAPHY(bytes_depend_on_neither_cache_nor_instruction_set),
        cmocka_unit_test(bytes_depend_on_neither_cache_nor_instruction_set),
        cmocka_unit_test(a_caret_is_hit_where_it_stands),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
