/* Carets, selections and words, in horizontal and vertical text. */
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/math.h"

constexpr float TOLERANCE = 0.02F;
constexpr int RANDOM_LAYOUT_COUNT = 400;

static texbake_context *context;
static texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
static texbake_style base_style;

static texbake_layout lay_out(const char *text, const texbake_style *style)
{
    texbake_layout layout;
    assert_ok(context, texbake_lay_out_with_words(context, text, strlen(text), style, &layout));
    return layout;
}

static bool is_vertical(const texbake_layout *layout)
{
    return layout->metrics.writing_mode == TEXBAKE_WRITING_MODE_VERTICAL_RL;
}

/* Swaps the axes of a vertical layout's box, so that x and width are along the line. */
static texbake_rect transpose_box(const texbake_layout *layout, texbake_rect box)
{
    return is_vertical(layout) ? (texbake_rect){box.y, box.x, box.height, box.width} : box;
}

static texbake_rect get_caret(const texbake_layout *layout, texbake_position position)
{
    return transpose_box(layout, texbake_layout_get_caret(layout, position));
}

static texbake_position click_line(const texbake_layout *layout, size_t line, float coordinate)
{
    texbake_rect box = transpose_box(layout, layout->lines[line].box);
    texbake_rect point =
        transpose_box(layout, (texbake_rect){.x = coordinate, .y = box.y + box.height / 2});
    texbake_position position = texbake_layout_find_position(layout, point.x, point.y);
    assert_int_equal(texbake_layout_hit(layout, point.x, point.y), position.offset);
    return position;
}

static bool is_on_line(const texbake_layout *layout, texbake_position position, size_t line)
{
    return get_caret(layout, position).y == transpose_box(layout, layout->lines[line].box).y;
}

/* Calls `check` with seeded layouts, of which every other is vertical. */
static void check_random_layouts(void (*check)(const texbake_layout *, const char *, uint64_t *))
{
    uint64_t seed = 18;
    for (int i = 0; i < RANDOM_LAYOUT_COUNT; i++) {
        char text[RANDOM_TEXT_BYTES];
        random_text(&seed, text);
        texbake_style style = base_style;
        style.writing_mode =
            i % 2 ? TEXBAKE_WRITING_MODE_VERTICAL_RL : TEXBAKE_WRITING_MODE_HORIZONTAL;
        style.direction = (texbake_direction)random_below(&seed, 3);
        style.align = (texbake_align)random_below(&seed, 6);
        style.letter_spacing = (float)random_below(&seed, 4) - 1;
        *(i % 2 ? &style.height : &style.width) = random_below(&seed, 4) * 70;
        texbake_layout layout = lay_out(text, &style);
        check(&layout, text, &seed);
        texbake_layout_free(&layout);
    }
}

/* The reference is a search of every offset with both affinities. */
static float find_min_caret_distance(const texbake_layout *layout, const char *text, size_t line,
                                     float coordinate, int direction)
{
    float min_distance = INFINITY;
    for (size_t i = 0; i < 2 * (strlen(text) + 1); i++) {
        texbake_position position = {i / 2, .affinity = (texbake_affinity)(i % 2)};
        float delta = get_caret(layout, position).x - coordinate;
        if (is_on_line(layout, position, line) &&
            (!direction || delta * (float)direction > TOLERANCE))
            min_distance = fminf(min_distance, fabsf(delta));
    }
    return min_distance;
}

static void assert_nearest(const texbake_layout *layout, const char *text, size_t line,
                           float coordinate, texbake_position position)
{
    assert_true(is_on_line(layout, position, line));
    assert_float_equal(fabsf(get_caret(layout, position).x - coordinate),
                       find_min_caret_distance(layout, text, line, coordinate, 0), TOLERANCE);
}

static void check_hit_tests(const texbake_layout *layout, const char *text, uint64_t *seed)
{
    for (size_t i = 0; i < 6 * layout->line_count; i++) {
        texbake_rect box = transpose_box(layout, layout->lines[i / 6].box);
        float coordinate = box.x - 20 + (float)random_below(seed, 8 * ((int)box.width + 40)) / 8;
        texbake_position position = click_line(layout, i / 6, coordinate);
        assert_nearest(layout, text, i / 6, coordinate, position);
        assert_true(get_caret(layout, position).width == 0);
    }
}

static void test_hit_test_gives_nearest_caret(void **)
{
    check_random_layouts(check_hit_tests);
}

static void check_visual_motions(const texbake_layout *layout, const char *text, uint64_t *seed)
{
    /* Backwards and forwards along a line, and then across the lines. */
    static const texbake_motion motions[2][4] = {
        {TEXBAKE_MOTION_LEFT, TEXBAKE_MOTION_RIGHT, TEXBAKE_MOTION_UP, TEXBAKE_MOTION_DOWN},
        {TEXBAKE_MOTION_UP, TEXBAKE_MOTION_DOWN, TEXBAKE_MOTION_RIGHT, TEXBAKE_MOTION_LEFT}};
    for (size_t i = 0; i < 8 * layout->line_count; i++) {
        size_t line = i / 8;
        int direction = i % 2 ? 1 : -1;
        bool is_across = i % 4 >= 2;
        texbake_position from = click_line(layout, line, (float)random_below(seed, 240) - 10);
        texbake_position to =
            texbake_layout_move_position(layout, from, motions[is_vertical(layout)][i % 4]);
        float start = get_caret(layout, from).x;
        float step =
            is_across ? INFINITY : find_min_caret_distance(layout, text, line, start, direction);
        size_t next_line =
            line +
            (size_t)(!is_across && layout->lines[line].right_to_left ? -direction : direction);
        if (step != INFINITY) {
            assert_true(is_on_line(layout, to, line));
            assert_float_equal(get_caret(layout, to).x, start + step * (float)direction, TOLERANCE);
        } else if (next_line >= layout->line_count) {
            assert_true(to.offset == from.offset && to.affinity == from.affinity);
        } else {
            bool enters_at_left = (next_line > line) != layout->lines[next_line].right_to_left;
            float entry = enters_at_left ? -2000 : 4000;
            assert_nearest(layout, text, next_line, is_across ? start : entry, to);
        }
    }
}

static void test_arrows_move_to_adjacent_caret(void **)
{
    check_random_layouts(check_visual_motions);
}

static void check_selection(const texbake_layout *layout, const char *text, uint64_t *seed)
{
    size_t first = (size_t)random_below(seed, (int)strlen(text) + 1);
    size_t second = (size_t)random_below(seed, (int)strlen(text) + 1);
    texbake_rect boxes[RANDOM_TEXT_BYTES];
    size_t count = texbake_layout_get_selection(layout, first, second, boxes, TXB_COUNT(boxes));
    assert_int_equal(texbake_layout_get_selection(layout, second, first, nullptr, 0), count);
    for (const texbake_cluster *cluster = layout->clusters;
         cluster < layout->clusters + layout->cluster_count; cluster++) {
        float x = cluster->box.x + cluster->box.width / 2;
        float y = cluster->box.y + cluster->box.height / 2;
        size_t cover_count = 0;
        for (size_t i = 0; i < count; i++)
            cover_count += x > boxes[i].x && x < boxes[i].x + boxes[i].width && y > boxes[i].y &&
                           y < boxes[i].y + boxes[i].height;
        bool is_selected = first != second && cluster->start < TXB_MAX(first, second) &&
                           cluster->end > TXB_MIN(first, second);
        if (transpose_box(layout, cluster->box).width > 2)
            assert_int_equal(cover_count, is_selected);
    }
}

static void test_selection_covers_exactly_its_clusters(void **)
{
    check_random_layouts(check_selection);
}

static void check_cluster_motions(const texbake_layout *layout, const char *, uint64_t *)
{
    texbake_position position = {};
    for (size_t i = 0; i < layout->cluster_count; i++) {
        position = texbake_layout_move_position(layout, position, TEXBAKE_MOTION_NEXT_CLUSTER);
        assert_int_equal(position.offset, layout->clusters[i].end);
        texbake_position previous =
            texbake_layout_move_position(layout, position, TEXBAKE_MOTION_PREVIOUS_CLUSTER);
        assert_int_equal(previous.offset, layout->clusters[i].start);
    }
}

static void test_cluster_motions_visit_every_cluster(void **)
{
    check_random_layouts(check_cluster_motions);
}

static void test_caret_stays_at_click_on_bidi_boundary(void **)
{
    texbake_layout layout = lay_out("abc مرحبا def", &base_style);
    texbake_position position = click_line(&layout, 0, 43);
    assert_true(fabsf(get_caret(&layout, position).x - 43) < 4);
    assert_true(position.offset == 4 && position.affinity == TEXBAKE_AFFINITY_UPSTREAM);
    assert_true(texbake_layout_caret(&layout, 4).x > 90);

    texbake_rect boxes[2] = {};
    assert_int_equal(texbake_layout_get_selection(&layout, 1, 8, boxes, 1), 2);
    assert_true(boxes[0].x == layout.clusters[1].box.x && boxes[1].width == 0);
    assert_int_equal(texbake_layout_get_selection(&layout, 0, 4, boxes, 2), 1);
    texbake_layout_free(&layout);
}

static void test_caret_stays_at_end_of_wrapped_line(void **)
{
    texbake_style style = base_style;
    style.width = style.height = 100;
    for (; style.writing_mode <= TEXBAKE_WRITING_MODE_VERTICAL_RL; style.writing_mode++) {
        texbake_layout layout = lay_out("今日は晴れです", &style);
        texbake_position clicked = click_line(&layout, 0, INFINITY);
        texbake_position end =
            texbake_layout_move_position(&layout, (texbake_position){}, TEXBAKE_MOTION_LINE_END);
        assert_true(clicked.offset == 12 && is_on_line(&layout, clicked, 0));
        assert_true(end.offset == 12 && is_on_line(&layout, end, 0));
        assert_true(is_on_line(&layout, (texbake_position){.offset = 12}, 1));
        assert_int_equal(
            texbake_layout_move_position(&layout, end, TEXBAKE_MOTION_LINE_START).offset, 0);
        texbake_layout_free(&layout);
    }
}

static void test_goal_survives_short_lines(void **)
{
    texbake_layout layout = lay_out("0123456\n0\n\n0123456", &base_style);
    texbake_position position = {.offset = 5};
    const size_t expected[] = {9, 10, 16, 16};
    for (size_t i = 0; i < TXB_COUNT(expected); i++) {
        position = texbake_layout_move_position(&layout, position, TEXBAKE_MOTION_DOWN);
        assert_int_equal(position.offset, expected[i]);
    }
    assert_false(texbake_layout_move_position(&layout, position, TEXBAKE_MOTION_LEFT).has_goal);
    texbake_layout_free(&layout);
}

/* Lists the words of `text` by each word function, with a bar after each word. */
static void assert_words(const char *text, const texbake_style *style, const char *expected)
{
    texbake_layout layout = lay_out(text, style);
    char actual[256] = "";
    for (texbake_position end = {};;) {
        texbake_position next =
            texbake_layout_move_position(&layout, end, TEXBAKE_MOTION_NEXT_WORD);
        size_t start =
            texbake_layout_move_position(&layout, next, TEXBAKE_MOTION_PREVIOUS_WORD).offset;
        if (start < end.offset)
            break;
        texbake_text_range word =
            texbake_layout_find_word(&layout, (texbake_position){.offset = start});
        assert_true(word.start == start && word.end == next.offset);
        size_t length = strlen(actual);
        (void)snprintf(actual + length, sizeof actual - length, "%.*s|", (int)(word.end - start),
                       text + start);
        end = next;
    }
    assert_string_equal(actual, expected);
    texbake_layout_free(&layout);
}

static void test_words_follow_unicode_rules(void **)
{
    texbake_style style = base_style;
    assert_words("  Don't pay 3.50, (ok)?\nnew_line 👨\u200d👩\u200d👧!", &style,
                 "Don't|pay|3.50|ok|new_line|👨\u200d👩\u200d👧|");
    assert_words("abc مرحبا بك", &style, "abc|مرحبا|بك|");
    assert_words("ภาษาไทยง่าย", &style, "ภาษา|ไทย|ง่าย|");
    assert_words("今日は晴れ。", &style, "今日|は|晴れ|");
    style.markup = true;
    assert_words("[b]a[/b]b [color=red]c[/color] [ruby=きょう]今日[/ruby]", &style,
                 "a[/b]b|c|今日|");
    assert_words("[ol]one\ntwo[/ol]", &style, "one|two|");
}

static void test_double_click_between_words_selects_gap(void **)
{
    texbake_layout layout = lay_out("a,  b \n c", &base_style);
    texbake_text_range gap = texbake_layout_find_word(&layout, (texbake_position){.offset = 2});
    assert_true(gap.start == 1 && gap.end == 4);
    gap = texbake_layout_find_word(&layout, (texbake_position){.offset = 5});
    assert_true(gap.start == 5 && gap.end == 6);
    texbake_layout_free(&layout);
}

static void test_carets_skip_markup_and_readings(void **)
{
    static const char *const texts[] = {"[ul]one\n[b]two[/b]\n\nשלב[/ul]end",
                                        "a[br][br][center]b[/center][center]c[/center]",
                                        "[ruby=かんじ]漢字[/ruby]12[sup]a[/sup] [b][/b]"};
    texbake_style style = base_style;
    style.markup = true;
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * TXB_COUNT(texts); i++) {
        style.writing_mode = (texbake_writing_mode)(i % 2);
        texbake_layout layout = lay_out(texts[i / 2], &style);
        check_hit_tests(&layout, texts[i / 2], &seed);
        check_visual_motions(&layout, texts[i / 2], &seed);
        texbake_layout_free(&layout);
    }
}

static void test_empty_layouts_have_one_position(void **)
{
    texbake_layout empty = lay_out("", &base_style);
    const texbake_layout *layouts[] = {&empty, &(texbake_layout){}, nullptr};
    for (size_t i = 0; i < TXB_COUNT(layouts); i++) {
        texbake_position position = texbake_layout_find_position(layouts[i], NAN, NAN);
        for (texbake_motion motion = 0; motion <= TEXBAKE_MOTION_LINE_END; motion++)
            assert_int_equal(texbake_layout_move_position(layouts[i], position, motion).offset, 0);
        assert_int_equal(texbake_layout_get_selection(layouts[i], 0, 9, nullptr, 0), 0);
        assert_int_equal(texbake_layout_find_word(layouts[i], position).end, 0);
        assert_int_equal(texbake_layout_get_caret(layouts[i], position).height > 0, i == 0);
    }
    texbake_layout_free(&empty);
}

static void assert_sanitized(const char *input, texbake_sanitize_options options, size_t capacity,
                             const char *expected)
{
    char text[64];
    assert_int_equal(texbake_sanitize_text(input, strlen(input), &options, text, capacity),
                     strlen(expected));
    assert_string_equal(text, expected);
}

static void test_sanitize_replaces_and_truncates(void **)
{
    const texbake_sanitize_options plain = {};
    /* The example of maximal subparts in section 3.9 of the Unicode Standard. */
    assert_sanitized("a\xF1\x80\x80\xE1\x80\xC2"
                     "b\x80"
                     "c\x80\xBF"
                     "d",
                     plain, 64, "a\uFFFD\uFFFD\uFFFDb\uFFFDc\uFFFD\uFFFDd");
    assert_sanitized("a\r\nb\tc\x1B\u202E\u202C\u2069\u200F[", plain, 64, "a b c\u200F[");
    assert_sanitized("a\r\nb\u2028", (texbake_sanitize_options){.keep_lines = true}, 64, "a\nb\n");
    assert_sanitized("a\u0301\u0301\u0301\u0301\u0301\u200D\u0301\u0301\u0301\u0301e\u0301", plain,
                     64, "a\u0301\u0301\u0301\u0301\u0301\u200D\u0301\u0301\u0301e\u0301");
    assert_sanitized("ab日本", plain, 8, "ab日");
    assert_sanitized("[[", (texbake_sanitize_options){.escape_markup = true}, 8, "[lb]");
    assert_sanitized("a", plain, 1, "");
    assert_int_equal(texbake_sanitize_text(nullptr, 1, nullptr, nullptr, 0), 0);
}

static void test_escaped_bytes_draw_as_plain_text(void **)
{
    static const char *const pieces[] = {
        "[",       "]",    "<",   ">",         "[b]",        "[/color]",
        "[img]",   "[lb]", "<b>", "<noparse>", "</noparse>", "\\n",
        "\\u003c", "&lt;", "=\"", "\xFF",      "\xE2\x80",   "\u202E\u202C",
        "\u0301",  "\n",   "a",   "שלב",       "\uFFFC"};
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        char bytes[128] = "";
        for (int count = random_below(&seed, 9), length = 0; count > 0; count--)
            length += snprintf(bytes + length, sizeof bytes - (size_t)length, "%s",
                               pieces[random_below(&seed, TXB_COUNT(pieces))]);
        texbake_style style = base_style;
        style.markup = true;
        style.markup_syntax = (texbake_markup_syntax)(i % 2);
        texbake_sanitize_options options = {.escape_markup = true,
                                            .markup_syntax = style.markup_syntax};
        char plain[256];
        char escaped[1024];
        texbake_sanitize_text(bytes, sizeof bytes, nullptr, plain, sizeof plain);
        texbake_sanitize_text(bytes, sizeof bytes, &options, escaped, sizeof escaped);
        assert_same_image(render(context, escaped, &style), render(context, plain, &base_style));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hit_test_gives_nearest_caret),
        cmocka_unit_test(test_arrows_move_to_adjacent_caret),
        cmocka_unit_test(test_selection_covers_exactly_its_clusters),
        cmocka_unit_test(test_cluster_motions_visit_every_cluster),
        cmocka_unit_test(test_caret_stays_at_click_on_bidi_boundary),
        cmocka_unit_test(test_caret_stays_at_end_of_wrapped_line),
        cmocka_unit_test(test_goal_survives_short_lines),
        cmocka_unit_test(test_words_follow_unicode_rules),
        cmocka_unit_test(test_double_click_between_words_selects_gap),
        cmocka_unit_test(test_carets_skip_markup_and_readings),
        cmocka_unit_test(test_empty_layouts_have_one_position),
        cmocka_unit_test(test_sanitize_replaces_and_truncates),
        cmocka_unit_test(test_escaped_bytes_draw_as_plain_text),
    };
    context = texbake_context_create(nullptr);
    base_style = create_multiscript_style(context, fallbacks);
    int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    texbake_context_destroy(context);
    return failure_count;
}
