/* Lines are filled greedily. A break is first estimated from the paragraph's shaping, and then the
 * line is built as it will really be: reshaped at its edges, and with any hyphen or ellipsis. If
 * that is too wide, the break moves back. */
#include "layout/wrap.h"

#include <math.h>

#include "layout/line.h"

constexpr int MAX_BACKTRACK_COUNT =
    16; /* keeps a line of countless narrow clusters from taking forever */

typedef struct wrapper {
    txb_layout_pass *pass;
    txb_text *text;
    txb_layout *layout;
    const txb_paragraph *paragraph;
    double limit;
    size_t first_run;
    /* These three count from the paragraph's start. */
    double *advances; /* a cluster's is on its first character */
    bool *starts_cluster;
    const bool *starts_line; /* found only if a line overflows */
} wrapper;

static bool measure_clusters(wrapper *wrap)
{
    const txb_paragraph *paragraph = wrap->paragraph;
    size_t count = paragraph->end - paragraph->start;
    wrap->advances = txb_scratch_allocate_zeroed(wrap->pass->env, count, sizeof *wrap->advances);
    wrap->starts_cluster = txb_scratch_allocate_zeroed(wrap->pass->env, count, sizeof(bool));
    if (!wrap->advances || !wrap->starts_cluster)
        return false;
    for (size_t i = 0; i < paragraph->runs.count; i++) {
        const txb_run *run = &paragraph->runs.items[i];
        const txb_shaped_glyph *end = run->shaped.items + run->shaped.count;
        wrap->advances[run->start - paragraph->start] += run->left_padding + run->right_padding;
        for (const txb_shaped_glyph *glyph = run->shaped.items; glyph != end; glyph++) {
            size_t index = glyph->cluster - paragraph->start;
            wrap->starts_cluster[index] =
                !index || !txb_text_shares_ruby(wrap->text, glyph->cluster - 1, glyph->cluster);
            if (txb_run_skips(wrap->text, run, glyph->id))
                continue;
            wrap->advances[index] += txb_run_get_advance(run, glyph);
            if (run->letter_spacing != 0 && txb_run_is_spaced(wrap->text, run, glyph, end))
                wrap->advances[index] += run->letter_spacing;
        }
    }
    return true;
}

static bool is_space(const wrapper *wrap, size_t index)
{
    return wrap->text->chars[index].flags & TXB_CHAR_SPACE;
}

/* The first character that would stick out of a line from `start`, or the paragraph's end. */
static size_t find_overflow(const wrapper *wrap, size_t start, double limit)
{
    txb_line_insets insets = txb_get_line_insets(wrap->pass, wrap->paragraph, start);
    limit -= insets.right;
    double x = insets.left;
    for (size_t i = start; i < wrap->paragraph->end; i++) {
        double advance = wrap->text->code_points[i] == '\t'
                             ? txb_get_tab_advance(wrap->pass, i, x)
                             : wrap->advances[i - wrap->paragraph->start];
        x += advance;
        /* The spacing after a line's last letter does not count. */
        if (x > limit && advance != 0 && !is_space(wrap, i) &&
            x > limit + txb_text_get_span_style(wrap->text, i)->letter_spacing)
            return i;
    }
    return wrap->paragraph->end;
}

static bool can_split(const wrapper *wrap, size_t index)
{
    return index == wrap->paragraph->end || (wrap->starts_cluster[index - wrap->paragraph->start] &&
                                             txb_text_starts_grapheme(wrap->text, index));
}

static bool can_break(const wrapper *wrap, size_t index)
{
    return index == wrap->paragraph->end ||
           (wrap->starts_line[index - wrap->paragraph->start] &&
            !txb_text_shares_ruby(wrap->text, index - 1, index) &&
            !(txb_text_get_span_style(wrap->text, index)->is_unbreakable &&
              txb_text_get_span_style(wrap->text, index - 1)->is_unbreakable));
}

/* The last cluster boundary from `start` up to `latest`. */
static size_t find_last_split(const wrapper *wrap, size_t start, size_t latest)
{
    while (latest > start && !can_split(wrap, latest))
        latest--;
    return latest;
}

/* The best break after `start` and up to `latest`; but a line always gets a cluster. */
static bool choose_break(wrapper *wrap, size_t start, size_t latest, size_t *break_index)
{
    const txb_paragraph *paragraph = wrap->paragraph;
    if (!wrap->starts_line) {
        wrap->starts_line = txb_unicode_find_line_starts(
            wrap->text->unicode, wrap->text->code_points + paragraph->start,
            paragraph->end - paragraph->start, wrap->text->style->language,
            wrap->text->style->word_break);
        if (!wrap->starts_line)
            return false;
    }
    for (*break_index = latest; *break_index > start; --*break_index) {
        if (can_break(wrap, *break_index))
            return true;
    }
    if (!txb_text_find_graphemes(wrap->text))
        return false;
    size_t end = TXB_MAX(find_last_split(wrap, start, latest), start + 1);
    while (end < paragraph->end && (!can_split(wrap, end) || is_space(wrap, end)))
        end++;
    *break_index = end;
    return true;
}

static size_t trim_trailing_spaces(const wrapper *wrap, size_t start, size_t end)
{
    while (end > start && is_space(wrap, end - 1))
        end--;
    return end;
}

static txb_line *get_last_line(const wrapper *wrap)
{
    return &wrap->layout->lines.items[wrap->layout->lines.count - 1];
}

/* Adds a line that stands for the characters up to `end`, and shows them without the spaces. */
static bool add_line(wrapper *wrap, size_t start, size_t end, const txb_run *suffix)
{
    const txb_paragraph *paragraph = wrap->paragraph;
    while (wrap->first_run < paragraph->runs.count &&
           paragraph->runs.items[wrap->first_run].end <= start)
        wrap->first_run++;
    txb_line_request request = {paragraph, wrap->first_run, start,
                                trim_trailing_spaces(wrap, start, end), suffix};
    if (!txb_line_add(wrap->pass, &request, wrap->layout))
        return false;
    txb_line *line = get_last_line(wrap);
    line->end = end;
    if (end == paragraph->end && !suffix) {
        double *advances = wrap->advances + (request.end - paragraph->start);
        line->hanging_advances = advances;
        line->hanging_count = end - request.end;
        double x = line->width;
        for (size_t i = 0; i < line->hanging_count; x += advances[i++]) {
            if (wrap->text->code_points[request.end + i] == '\t')
                advances[i] = txb_get_tab_advance(wrap->pass, i, x);
        }
    }
    return true;
}

static bool add_broken_line(wrapper *wrap, size_t start, size_t end)
{
    const txb_run *hyphen = nullptr;
    if (end < wrap->paragraph->end && wrap->text->code_points[end - 1] == TXB_SOFT_HYPHEN) {
        const txb_run *run = &wrap->paragraph->runs.items[wrap->first_run];
        while (run->end < end)
            run++;
        hyphen = txb_run_for_suffix(wrap->pass, TXB_HYPHEN, end - 1, run->level);
        if (!hyphen)
            return false;
    }
    return add_line(wrap, start, end, hyphen);
}

static bool add_fitting_line(wrapper *wrap, size_t start)
{
    size_t end = find_overflow(wrap, start, wrap->limit);
    if (end < wrap->paragraph->end && !choose_break(wrap, start, end, &end))
        return false;
    for (int backtrack_count = 0;; backtrack_count++) {
        if (!add_broken_line(wrap, start, end))
            return false;
        size_t shown_end = trim_trailing_spaces(wrap, start, end);
        if (get_last_line(wrap)->width <= wrap->limit || shown_end == start ||
            backtrack_count == MAX_BACKTRACK_COUNT)
            return true;
        size_t earlier = 0;
        if (!choose_break(wrap, start, shown_end - 1, &earlier))
            return false;
        if (earlier >= end)
            return true;
        txb_line_remove_last(wrap->layout);
        end = earlier;
    }
}

static bool add_ellipsised_line(wrapper *wrap, size_t start)
{
    if (!txb_text_find_graphemes(wrap->text))
        return false;
    wrap->layout->truncated = true;
    size_t end = find_last_split(wrap, start, find_overflow(wrap, start, wrap->limit));
    for (int backtrack_count = 0;; backtrack_count++) {
        end = trim_trailing_spaces(wrap, start, end);
        const txb_run *ellipsis = txb_run_for_suffix(
            wrap->pass, TXB_ELLIPSIS, end > start ? end - 1 : start, wrap->paragraph->level);
        if (!ellipsis || !add_line(wrap, start, end, ellipsis))
            return false;
        double excess = get_last_line(wrap)->width - wrap->limit;
        if (excess <= 0 || end == start || backtrack_count == MAX_BACKTRACK_COUNT)
            return true;
        txb_line_remove_last(wrap->layout);
        do {
            end = find_last_split(wrap, start, end - 1);
            excess -= wrap->advances[end - wrap->paragraph->start];
        } while (excess > 0 && end > start);
    }
}

/* A word is split only when it has a line to itself, so it starts where the line does. */
static void record_split_word(const wrapper *wrap, size_t start, size_t end)
{
    while (!can_break(wrap, end))
        end++;
    end = trim_trailing_spaces(wrap, start + 1, end);
    wrap->layout->split_word = true;
    wrap->layout->split_start = wrap->text->chars[start].start;
    wrap->layout->split_end = wrap->text->chars[end - 1].end;
}

bool txb_wrap(txb_layout_pass *pass, const txb_paragraph *paragraph, txb_layout *layout)
{
    txb_text *text = pass->text;
    int width = txb_get_inline_limit(text->style);
    if (!width && !pass->line_limit) {
        txb_line_request whole = {paragraph, 0, paragraph->start, paragraph->end, nullptr};
        return txb_line_add(pass, &whole, layout);
    }
    wrapper wrap = {.pass = pass,
                    .text = text,
                    .layout = layout,
                    .paragraph = paragraph,
                    .limit = width ? width + TXB_FIT_TOLERANCE : HUGE_VAL};
    if (!measure_clusters(&wrap))
        return false;
    size_t start = paragraph->start;
    do {
        if (!add_fitting_line(&wrap, start))
            return false;
        size_t end = get_last_line(&wrap)->end;
        if (layout->lines.count == (size_t)pass->line_limit && end < text->count) {
            txb_line_remove_last(layout);
            return add_ellipsised_line(&wrap, start);
        }
        if (wrap.starts_line && !layout->split_word && !can_break(&wrap, end))
            record_split_word(&wrap, start, end);
        if (end < paragraph->end &&
            txb_text_get_span_style(text, end - 1)->align == TEXBAKE_ALIGN_JUSTIFY)
            txb_line_justify_last(layout, width);
        start = end;
    } while (start < paragraph->end);
    return true;
}
