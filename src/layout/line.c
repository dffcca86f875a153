#include "layout/line.h"

#include "layout/baseline.h"

/* The part of a run that lies on the line. */
typedef struct run_slice {
    const txb_run *run;
    const txb_shaped_glyph *glyphs;
    size_t count;
} run_slice;

/* The index of the first glyph to the right of the boundary before a character. */
static size_t find_glyph_after_boundary(const txb_run *run, size_t boundary)
{
    size_t low = 0;
    for (size_t high = run->shaped.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((run->shaped.items[middle].cluster < boundary) != (run->level & 1))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool can_cut(const txb_run *run, size_t boundary, size_t glyph_index)
{
    if (boundary == run->start || boundary == run->end)
        return true;
    size_t following = glyph_index - (run->level & 1); /* wraps past the end if there is none */
    return following < run->shaped.count && run->shaped.items[following].cluster == boundary &&
           !run->shaped.items[following].unsafe_to_break;
}

static bool slice_run(txb_layout_pass *pass, const txb_run *run, size_t start, size_t end,
                      run_slice *cut)
{
    *cut = (run_slice){run, run->shaped.items, run->shaped.count};
    if (start <= run->start && end >= run->end)
        return true;
    start = TXB_MAX(start, run->start);
    end = TXB_MIN(end, run->end);
    size_t from = find_glyph_after_boundary(run, start);
    size_t to = find_glyph_after_boundary(run, end);
    if (can_cut(run, start, from) && can_cut(run, end, to)) {
        cut->glyphs += TXB_MIN(from, to);
        cut->count = TXB_MAX(from, to) - TXB_MIN(from, to);
        return true;
    }
    txb_shaped reshaped = {};
    if (!txb_run_reshape(pass, run, start, end, &reshaped))
        return false;
    *cut = (run_slice){run, reshaped.items, reshaped.count};
    return true;
}

typedef struct pen {
    double x;
    double last_spacing; /* which the line's width leaves out */
    size_t last_spaced;  /* the glyph that it follows */
} pen;

/* The glyphs of a reading are like marks on the first cluster of its base. */
static bool add_ruby_glyphs(txb_env *env, const txb_ruby *ruby, uint32_t cluster, double x,
                            txb_layout *layout)
{
    if (!TXB_RESERVE(env, &layout->glyphs, ruby->layout.glyphs.count))
        return false;
    for (size_t i = 0; i < ruby->layout.glyphs.count; i++) {
        txb_glyph glyph = ruby->layout.glyphs.items[i];
        glyph.x_offset += (float)(ruby->x + glyph.pen);
        glyph.pen = x;
        glyph.advance = 0;
        glyph.cluster = cluster;
        glyph.is_ruby = true;
        layout->glyphs.items[layout->glyphs.count++] = glyph;
    }
    return true;
}

/* Gives a run's padding to the glyphs at its two ends. */
static void absorb_padding(const txb_run *run, txb_glyph *first, txb_glyph *last)
{
    first->pen -= run->left_padding;
    first->x_offset += run->left_padding;
    first->advance += run->left_padding;
    last->advance += run->right_padding;
}

static bool position_slice(txb_layout_pass *pass, run_slice slice, bool is_suffix, pen *at,
                           txb_layout *layout)
{
    const txb_run *run = slice.run;
    if ((run->ruby &&
         !add_ruby_glyphs(pass->env, run->ruby, (uint32_t)run->start, at->x, layout)) ||
        !TXB_RESERVE(pass->env, &layout->glyphs, slice.count))
        return false;
    const txb_shaped_glyph *end = slice.glyphs + slice.count;
    txb_glyph *next = layout->glyphs.items + layout->glyphs.count;
    double x = at->x + run->left_padding;
    for (const txb_shaped_glyph *glyph = slice.glyphs; glyph != end; glyph++) {
        double advance = run->kind == TXB_RUN_TAB ? txb_get_tab_advance(pass, glyph->cluster, x)
                                                  : txb_run_get_advance(run, glyph);
        if (txb_run_skips(pass->text, run, glyph->id)) {
            advance = 0;
        } else if (run->letter_spacing != 0 && txb_run_is_spaced(pass->text, run, glyph, end)) {
            at->last_spacing = run->letter_spacing;
            at->last_spaced = (size_t)(next - layout->glyphs.items);
            advance += run->letter_spacing;
        } else if (run->letter_spacing != 0 && advance != 0) {
            at->last_spacing = 0;
        }
        *next = (txb_glyph){.run = run,
                            .pen = x,
                            .advance = (float)advance,
                            .x_offset = run->x_offset,
                            .y_offset = run->y_offset,
                            .id = glyph->id,
                            .cluster = glyph->cluster,
                            .is_suffix = is_suffix};
        if (glyph->x_offset || glyph->y_offset) {
            next->x_offset += (float)txb_scaled_font_to_pixels(&run->scaled_font, glyph->x_offset);
            next->y_offset -= (float)txb_scaled_font_to_pixels(&run->scaled_font, glyph->y_offset);
        }
        next++;
        x += advance;
    }
    if (slice.count && run->left_padding + run->right_padding != 0)
        absorb_padding(run, next - slice.count, next - 1);
    at->x = x + run->right_padding;
    layout->glyphs.count += slice.count;
    return true;
}

static size_t count_runs(const txb_line_request *request)
{
    const txb_paragraph *paragraph = request->paragraph;
    size_t end = request->first_run;
    while (request->start < request->end && end < paragraph->runs.count &&
           paragraph->runs.items[end].start < request->end)
        end++;
    return end - request->first_run;
}

static double measure_list_marker(const txb_text *text, const txb_paragraph *paragraph)
{
    double width = 0;
    for (const txb_run *run = paragraph->runs.items;
         run < paragraph->runs.items + paragraph->runs.count &&
         txb_text_get_span_style(text, run->start)->is_list_marker;
         run++)
        width += txb_run_measure(text, run);
    return width;
}

txb_line_insets txb_get_line_insets(const txb_layout_pass *pass, const txb_paragraph *paragraph,
                                    size_t start)
{
    if (start == paragraph->end)
        return (txb_line_insets){};
    const txb_span_style *span_style = txb_text_get_span_style(pass->text, start);
    double indent = span_style->indent * pass->size_scale;
    if (start == paragraph->start)
        indent += span_style->first_line_indent * pass->size_scale -
                  measure_list_marker(pass->text, paragraph);
    txb_line_insets insets = {span_style->margin_left * pass->size_scale,
                              span_style->margin_right * pass->size_scale};
    double *start_inset = paragraph->level & 1 ? &insets.right : &insets.left;
    *start_inset = TXB_MAX(*start_inset + indent, 0);
    return insets;
}

const int32_t *txb_get_visual_order(txb_env *env, const txb_run *runs, size_t count,
                                    const txb_run *suffix)
{
    static const int32_t only_index = 0;
    size_t total = count + (suffix != nullptr);
    if (total <= 1)
        return &only_index;
    uint8_t *levels = txb_scratch_allocate(env, total, sizeof *levels);
    int32_t *order = txb_scratch_allocate(env, total, sizeof *order);
    if (!levels || !order)
        return nullptr;
    for (size_t i = 0; i < total; i++)
        levels[i] = i < count ? runs[i].level : suffix->level;
    txb_unicode_get_visual_order(levels, total, order);
    return order;
}

bool txb_line_add(txb_layout_pass *pass, const txb_line_request *request, txb_layout *layout)
{
    size_t run_count = count_runs(request);
    const txb_run *runs = run_count ? &request->paragraph->runs.items[request->first_run] : nullptr;
    size_t count = run_count + (request->suffix != nullptr);
    const int32_t *order = txb_get_visual_order(pass->env, runs, run_count, request->suffix);
    if (!order)
        return false;

    txb_line line = {.start = request->start,
                     .end = request->end,
                     .first_glyph = layout->glyphs.count,
                     .right_to_left = request->paragraph->level & 1};
    const texbake_style *style = pass->text->style;
    txb_line_expand_metrics(style, &(txb_run){.scaled_font = pass->primary}, &line);
    txb_line_insets insets = txb_get_line_insets(pass, request->paragraph, request->start);
    pen at = {.x = insets.left};
    for (size_t i = 0; i < count; i++) {
        size_t index = (size_t)order[i];
        bool is_suffix = request->suffix && index == run_count;
        const txb_run *run = is_suffix
                                 ? request->suffix
                                 : &request->paragraph->runs.items[request->first_run + index];
        run_slice cut = {run, run->shaped.items, run->shaped.count};
        if ((!is_suffix && !slice_run(pass, run, request->start, request->end, &cut)) ||
            !position_slice(pass, cut, is_suffix, &at, layout))
            return false;
        txb_line_expand_metrics(style, run, &line);
        line.ruby_ascent = TXB_MAX(line.ruby_ascent, run->ruby ? run->ruby->ascent : 0);
    }
    line.glyph_count = layout->glyphs.count - line.first_glyph;
    line.width = TXB_MAX(at.x - at.last_spacing, 0) + insets.right;
    if (at.last_spacing != 0)
        layout->glyphs.items[at.last_spaced].advance -= (float)at.last_spacing;
    return TXB_PUSH(pass->env, &layout->lines, line);
}

void txb_line_remove_last(txb_layout *layout)
{
    layout->glyphs.count = layout->lines.items[--layout->lines.count].first_glyph;
}

/* Whether the gap to the right of a glyph, which is not the line's last, may grow. */
static bool is_stretchable(const txb_text *text, const txb_glyph *glyph, bool at_spaces)
{
    if (glyph[1].cluster == glyph->cluster ||
        txb_text_shares_ruby(text, glyph->cluster, glyph[1].cluster))
        return false;
    if (at_spaces)
        return text->code_points[glyph->cluster] == ' ';
    return glyph->run->script != HB_SCRIPT_LATIN && !txb_script_is_cursive(glyph->run->script) &&
           !(text->chars[glyph->cluster].flags & TXB_CHAR_DEFAULT_IGNORABLE);
}

static size_t count_gaps(const txb_layout *layout, const txb_line *line, bool at_spaces)
{
    size_t gaps = 0;
    for (size_t i = 0; i + 1 < line->glyph_count; i++)
        gaps +=
            is_stretchable(&layout->text, &layout->glyphs.items[line->first_glyph + i], at_spaces);
    return gaps;
}

void txb_line_justify_last(txb_layout *layout, double width)
{
    txb_line *line = &layout->lines.items[layout->lines.count - 1];
    bool at_spaces = count_gaps(layout, line, true) > 0;
    size_t gaps = count_gaps(layout, line, at_spaces);
    if (!gaps || line->width >= width)
        return;
    double extra = (width - line->width) / (double)gaps;
    double shift = 0;
    for (size_t i = 0; i < line->glyph_count; i++) {
        txb_glyph *glyph = &layout->glyphs.items[line->first_glyph + i];
        glyph->pen += shift;
        if (i + 1 < line->glyph_count && is_stretchable(&layout->text, glyph, at_spaces)) {
            glyph->advance += (float)extra;
            shift += extra;
        }
    }
    line->width = width;
}
