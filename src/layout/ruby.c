#include "layout/ruby.h"

#include "base/map.h"
#include "base/utf8.h"
#include "layout/baseline.h"
#include "layout/line.h"
#include "layout/missing.h"

constexpr double READING_SCALE = 0.5;

static bool reject_ruby(const txb_text *text, txb_slice reading, const char *reason)
{
    return TXB_FAIL_CODE(text->unicode->env, TEXBAKE_ERROR_TEXT, "invalid-ruby",
                         "the ruby '%.*s' %s", TXB_SLICE_ARGS(reading), reason);
}

/* Invalid UTF-8 is left for txb_text_read() to report. */
static bool check_reading(const txb_text *text, txb_slice reading)
{
    for (size_t offset = 0, size = 1; size && offset < reading.length; offset += size) {
        uint32_t code_point = 0;
        size = txb_utf8_decode(reading.text + offset, reading.length - offset, &code_point);
        if (size &&
            txb_unicode_get_properties(text->unicode, code_point).tagged_flags & TXB_CHAR_NEWLINE)
            return reject_ruby(text, (txb_slice){reading.text, offset}, "has a line break");
    }
    return true;
}

bool txb_text_prepare_rubies(txb_text *text)
{
    txb_env *env = text->unicode->env;
    txb_map readings = {};
    for (size_t i = 0; i < text->count; i++) {
        const txb_span_style *span_style = txb_text_get_span_style(text, i);
        txb_slice reading = span_style->ruby;
        if (!reading.text)
            continue;
        if (text->chars[i].flags & TXB_CHAR_NEWLINE || text->code_points[i] == '\t' ||
            span_style->inline_object)
            return reject_ruby(text, reading, "has a line break, tab or placeholder in its base");
        text->chars[i].flags &= ~(unsigned)TXB_CHAR_SPACE;
        if (i && txb_text_shares_ruby(text, i - 1, i))
            continue;
        size_t count = readings.count;
        if (!check_reading(text, reading) ||
            !txb_map_add(env, &readings, txb_hash((const void *)&reading.text, sizeof reading.text),
                         &(size_t){1}))
            return false;
        if (readings.count == count)
            return reject_ruby(text, reading, "has another ruby in its base");
    }
    return readings.count == text->ruby_count ||
           TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "invalid-ruby",
                         "a ruby has no base; each must enclose at least one character of its own");
}

/* The runs of one base, in reading order. */
typedef struct ruby_base {
    txb_run *runs;
    size_t run_count;
} ruby_base;

/* A reading and what its layout points to. */
typedef struct reading_storage {
    txb_ruby ruby;
    texbake_style style;
    texbake_span span;
    txb_layout_pass pass;
} reading_storage;

/* A pixel font keeps to whole multiples of its design size, below which it is illegible. */
static float get_reading_size(const txb_run *base, double base_size)
{
    float size = (float)(base_size * READING_SCALE);
    const txb_scaled_font *scaled_font = &base->scaled_font;
    return scaled_font->pixel_grid_size != 0 ? txb_font_snap_size(scaled_font->font->root, size)
                                             : size;
}

/* The reading has the font, language, features, weight and slant of its base's first character. */
static bool shape_reading(const txb_layout_pass *outer, const txb_run *base,
                          reading_storage *storage, txb_paragraph *paragraph)
{
    const txb_span_style *span_style = txb_text_get_span_style(outer->text, base->start);
    txb_slice reading = span_style->ruby;
    texbake_style *style = &storage->style;
    *style = *outer->text->style;
    storage->span = (texbake_span){.end = reading.length, .font = span_style->font};
    style->spans = &storage->span;
    style->span_count = span_style->font != nullptr;
    style->size = get_reading_size(base, span_style->size * outer->size_scale);
    style->features = span_style->features;
    style->language = span_style->language;
    style->emphasis = span_style->emphasis & (TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC);
    style->direction = TEXBAKE_DIRECTION_AUTO;
    style->letter_spacing = 0;
    style->markup = false;

    txb_text *text = &storage->ruby.layout.text;
    txb_layout_pass *pass = &storage->pass;
    *pass = (txb_layout_pass){
        .env = outer->env, .shape_cache = outer->shape_cache, .text = text, .size_scale = 1};
    if (!txb_text_read(outer->text->unicode, nullptr, reading, style, text))
        return txb_prefix_failure(outer->env, "a ruby's reading");
    return txb_shape_settings_read(pass->env, style->features, style->language, false,
                                   &pass->settings) &&
           txb_scaled_font_init(style->font, style->size, style->emphasis, style, &pass->primary) &&
           txb_text_prepare(text) && txb_paragraph_shape(pass, 0, text->count, paragraph);
}

static txb_em_box unite_em_boxes(const texbake_style *style, const txb_run *runs, size_t count)
{
    txb_em_box total = txb_run_get_em_box(style, runs);
    for (size_t i = 1; i < count; i++) {
        txb_em_box box = txb_run_get_em_box(style, &runs[i]);
        total =
            (txb_em_box){TXB_MAX(total.ascent, box.ascent), TXB_MAX(total.descent, box.descent)};
    }
    return total;
}

/* The em box of the reading stands on that of the base. */
static txb_ruby *lay_out_reading(const txb_layout_pass *pass, ruby_base base)
{
    reading_storage *storage = txb_scratch_allocate_zeroed(pass->env, 1, sizeof *storage);
    txb_paragraph paragraph;
    if (!storage || !shape_reading(pass, base.runs, storage, &paragraph))
        return nullptr;
    const texbake_style *style = &storage->style;
    txb_em_box box = unite_em_boxes(style, paragraph.runs.items, paragraph.runs.count);
    double shift =
        (double)txb_round(unite_em_boxes(style, base.runs, base.run_count).ascent + box.descent);
    for (size_t i = 0; i < paragraph.runs.count; i++)
        paragraph.runs.items[i].y_offset -= (float)shift;
    txb_ruby *ruby = &storage->ruby;
    ruby->ascent = shift + box.ascent;
    txb_line_request whole = {&paragraph, 0, 0, paragraph.end, nullptr};
    return txb_line_add(&storage->pass, &whole, &ruby->layout) &&
                   txb_layout_list_missing(pass->env, &ruby->layout)
               ? ruby
               : nullptr;
}

/* Centres the shorter of the reading and its base on the longer. */
static bool attach_reading(const txb_layout_pass *pass, ruby_base base, txb_ruby *ruby)
{
    const int32_t *order = txb_get_visual_order(pass->env, base.runs, base.run_count, nullptr);
    if (!order)
        return false;
    txb_run *left = &base.runs[order[0]];
    txb_run *right = &base.runs[order[base.run_count - 1]];
    const txb_shaped_glyph *end = right->shaped.items + right->shaped.count;
    bool ends_spaced = right->shaped.count && txb_run_is_spaced(pass->text, right, end - 1, end);
    double width = ends_spaced ? -right->letter_spacing : 0;
    for (size_t i = 0; i < base.run_count; i++)
        width += txb_run_measure(pass->text, &base.runs[i]);

    double excess = ruby->layout.lines.items->width - width;
    double padding = TXB_MAX(excess / 2, 0);
    padding = left->scaled_font.snap_to_pixel ? (double)txb_ceil(padding) : padding;
    left->left_padding = right->right_padding = (float)padding;
    left->ruby = ruby;
    ruby->x = padding - excess / 2;
    return true;
}

static bool add_ruby(const txb_layout_pass *pass, ruby_base base, txb_layout *layout)
{
    txb_ruby *ruby = lay_out_reading(pass, base);
    for (size_t i = 0; ruby && i < ruby->layout.missing.count; i++) {
        texbake_missing_character missing = {ruby->layout.missing.items[i].code_point,
                                             pass->text->chars[base.runs->start].start};
        if (!TXB_PUSH(pass->env, &layout->missing, missing))
            return false;
    }
    return ruby && attach_reading(pass, base, ruby);
}

bool txb_paragraph_add_rubies(const txb_layout_pass *pass, txb_paragraph *paragraph,
                              txb_layout *layout)
{
    txb_run *runs = paragraph->runs.items;
    for (size_t first = 0, end = 0; first < paragraph->runs.count;
         first = TXB_MAX(end, first + 1)) {
        end = first;
        while (end < paragraph->runs.count &&
               txb_text_shares_ruby(pass->text, runs[first].start, runs[end].start))
            end++;
        if (end > first && !add_ruby(pass, (ruby_base){runs + first, end - first}, layout))
            return false;
    }
    return true;
}
