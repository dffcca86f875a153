#include "layout/layout.h"

#include "layout/align_box.h"
#include "layout/missing.h"
#include "layout/ruby.h"
#include "layout/wrap.h"

constexpr int MAX_COORDINATE = 1 << 28; /* leaves room in an int for ink, effects and padding */

static bool add_paragraphs(txb_layout_pass *pass, txb_layout *layout)
{
    const txb_text *text = pass->text;
    for (size_t start = 0; start <= text->count && !layout->truncated;) {
        size_t end = text->all_flags & TXB_CHAR_NEWLINE ? start : text->count;
        while (end < text->count && !(text->chars[end].flags & TXB_CHAR_NEWLINE))
            end++;
        txb_paragraph paragraph;
        if (!txb_paragraph_shape(pass, start, end, &paragraph) ||
            (text->ruby_count && !txb_paragraph_add_rubies(pass, &paragraph, layout)) ||
            !txb_wrap(pass, &paragraph, layout))
            return false;
        start = end + 1;
    }
    return true;
}

static int snap_to_pixel(double length)
{
    return (int)txb_ceil(length - TXB_FIT_TOLERANCE);
}

/* The span style that gives a line its alignment and height. */
static const txb_span_style *get_line_style(const txb_text *text, const txb_line *line)
{
    size_t index = line->end > line->start ? line->end - 1 : line->start;
    return index < text->count ? txb_text_get_span_style(text, index) : text->span_styles.items;
}

/* Every line is a whole number of pixels high, so that baselines are evenly spaced and sharp.
 * Height that the style adds or takes is shared above and below, as in CSS. A line grows if
 * that leaves too little room for its readings. */
static bool stack_lines(const txb_layout_pass *pass, txb_layout *layout)
{
    layout->advance = 0;
    layout->block_size = 0;
    for (size_t i = 0; i < layout->lines.count; i++) {
        txb_line *line = &layout->lines.items[i];
        const txb_span_style *style = get_line_style(pass->text, line);
        double natural = line->ascent + line->descent + line->leading;
        double height =
            (style->line_height != 0 ? style->line_height * pass->size_scale : natural) *
            style->line_scale;
        if (line->width > MAX_COORDINATE || layout->block_size + height + natural > MAX_COORDINATE)
            return TXB_FAIL(pass->env, TEXBAKE_ERROR_LIMIT,
                            "the text is more than %d pixels across", MAX_COORDINATE);
        line->top = layout->block_size;
        int ascent = (int)txb_round(line->ascent + (height - natural) / 2);
        int ruby_height =
            line->ruby_ascent != 0 ? TXB_MAX(snap_to_pixel(line->ruby_ascent) - ascent, 0) : 0;
        line->height = TXB_MAX(snap_to_pixel(height), 1) + ruby_height;
        line->baseline = line->top + ruby_height + ascent;
        layout->block_size += line->height;
        layout->advance = TXB_MAX(layout->advance, line->width);
    }
    return true;
}

static bool overflows(const texbake_style *style, const txb_layout *layout)
{
    int inline_limit = txb_get_inline_limit(style);
    int block_limit = txb_get_block_limit(style);
    return (inline_limit && snap_to_pixel(layout->advance) > inline_limit) ||
           (block_limit && layout->block_size > block_limit) ||
           (style->max_lines && layout->lines.count > (size_t)style->max_lines);
}

static bool run_pass(txb_layout_pass *pass, txb_layout *layout)
{
    const texbake_style *style = pass->text->style;
    *layout = (txb_layout){.text = layout->text};
    if (!TXB_RESERVE(pass->env, &layout->glyphs, pass->text->count) ||
        !txb_scaled_font_init(style->font, (float)(style->size * pass->size_scale), style->emphasis,
                              style, &pass->primary) ||
        !add_paragraphs(pass, layout) ||
        !txb_font_check_memory(pass->primary.font) /* for tabs */ || !stack_lines(pass, layout) ||
        (style->align_box && !txb_trim_to_align_box(&pass->primary, layout)))
        return false;
    layout->size = pass->primary.nominal_size;
    layout->is_aliased = pass->primary.pixel_grid_size != 0;
    layout->overflowed = overflows(style, layout);
    return true;
}

static bool end_with_ellipsis(txb_layout_pass *pass, txb_layout *layout)
{
    const texbake_style *style = pass->text->style;
    pass->line_limit = style->max_lines;
    if (!run_pass(pass, layout))
        return false;
    /* Filling the last line can pull in something taller, so check again. */
    int block_limit = txb_get_block_limit(style);
    while (block_limit && layout->block_size > block_limit && layout->lines.count > 1) {
        const txb_line *line = &layout->lines.items[layout->lines.count - 1];
        while (line > layout->lines.items + 1 && line->top > block_limit)
            line--;
        pass->line_limit = (int)(line - layout->lines.items);
        if (!run_pass(pass, layout))
            return false;
    }
    return true;
}

/* Searches sizes in quarters of a pixel, or in whole ones for a pixel font. */
static bool shrink_to_fit(txb_layout_pass *pass, txb_layout *layout)
{
    const texbake_style *style = pass->text->style;
    if (!txb_text_find_graphemes(pass->text)) /* now, so that the rewinds keep them */
        return false;
    txb_mark mark = pass->env->scratch.top;
    if (!run_pass(pass, layout))
        return false;
    float min_size = style->min_size != 0 ? style->min_size : style->size / 2;
    if ((!layout->overflowed && !layout->split_word) || min_size >= style->size)
        return true;

    double step = style->font->pixel_grid_units != 0 ? 1 : 0.25;
    int64_t fitting = txb_floor(min_size / step); /* or else the smallest */
    for (int64_t too_large = txb_ceil(style->size / step); too_large - fitting > 1;) {
        int64_t middle = (fitting + too_large) / 2;
        pass->size_scale = (double)middle * step / style->size;
        txb_arena_rewind(&pass->env->scratch, mark);
        if (!run_pass(pass, layout))
            return false;
        *(layout->overflowed || layout->split_word ? &too_large : &fitting) = middle;
    }
    pass->size_scale = TXB_MAX((double)fitting * step, min_size) / style->size;
    txb_arena_rewind(&pass->env->scratch, mark);
    return run_pass(pass, layout);
}

double txb_get_align_factor(const txb_text *text, const txb_line *line)
{
    switch (get_line_style(text, line)->align) {
    case TEXBAKE_ALIGN_LEFT:
        return 0;
    case TEXBAKE_ALIGN_CENTER:
        return 0.5;
    case TEXBAKE_ALIGN_RIGHT:
        return 1;
    case TEXBAKE_ALIGN_END:
        return !line->right_to_left;
    default:
        return line->right_to_left;
    }
}

static void align_in_box(const texbake_style *style, txb_layout *layout)
{
    int extra_height = TXB_MAX(txb_get_block_limit(style) - layout->block_size, 0);
    int y_offset = extra_height * (int)style->valign / TEXBAKE_VALIGN_BOTTOM;
    layout->inline_size =
        TXB_MAX(txb_get_inline_limit(style), TXB_MAX(snap_to_pixel(layout->advance), 1));
    layout->block_size += extra_height;
    layout->width = txb_is_vertical(style) ? layout->block_size : layout->inline_size;
    layout->height = txb_is_vertical(style) ? layout->inline_size : layout->block_size;
    for (size_t i = 0; i < layout->lines.count; i++) {
        txb_line *line = &layout->lines.items[i];
        line->x = (int)((layout->inline_size - snap_to_pixel(line->width)) *
                        txb_get_align_factor(&layout->text, line));
        line->top += y_offset;
        line->baseline += y_offset;
    }
}

bool txb_lay_out_with_objects(txb_layout_engine *engine, txb_slice source,
                              const texbake_style *style, const txb_inline_object *objects,
                              size_t object_count, txb_layout *layout)
{
    txb_env *env = engine->unicode.env;
    txb_layout_pass pass = {
        .env = env, .shape_cache = &engine->shape_cache, .text = &layout->text, .size_scale = 1};
    if (!txb_shape_settings_read(env, style->features, style->language, style->letter_spacing != 0,
                                 &pass.settings) ||
        !txb_text_read(&engine->unicode, &engine->icons, source, style, &layout->text))
        return false;
    for (size_t i = 0; i < object_count; i++) {
        if (!txb_text_add_inline_object(&layout->text, &objects[i]))
            return false;
    }
    if (!txb_text_prepare(&layout->text) ||
        (layout->text.ruby_count && !txb_text_prepare_rubies(&layout->text)))
        return false;

    bool is_done = style->overflow == TEXBAKE_OVERFLOW_SHRINK     ? shrink_to_fit(&pass, layout)
                   : style->overflow == TEXBAKE_OVERFLOW_ELLIPSIS ? end_with_ellipsis(&pass, layout)
                                                                  : run_pass(&pass, layout);
    if (!is_done)
        return false;
    align_in_box(style, layout);
    return txb_layout_list_missing(env, layout);
}
