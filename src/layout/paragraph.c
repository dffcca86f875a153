#include "layout/paragraph.h"

#include <math.h>

#include "font/cmap_cache.h"
#include "layout/baseline.h"
#include "layout/bidi_levels.h"
#include "layout/fallback.h"
#include "layout/orientation.h"
#include "layout/tabular_digits.h"

constexpr int SPACES_PER_TAB = 8;
constexpr int MAX_BRACKET_DEPTH = 32;
constexpr int MAX_MARKS =
    128; /* in a row; HarfBuzz takes time in their square, so more start a new run */

bool txb_script_is_cursive(hb_script_t script)
{
    switch (script) {
    case HB_SCRIPT_ADLAM:
    case HB_SCRIPT_ARABIC:
    case HB_SCRIPT_BENGALI:
    case HB_SCRIPT_DEVANAGARI:
    case HB_SCRIPT_GURMUKHI:
    case HB_SCRIPT_HANIFI_ROHINGYA:
    case HB_SCRIPT_MANDAIC:
    case HB_SCRIPT_MONGOLIAN:
    case HB_SCRIPT_NKO:
    case HB_SCRIPT_OGHAM:
    case HB_SCRIPT_PHAGS_PA:
    case HB_SCRIPT_SYLOTI_NAGRI:
    case HB_SCRIPT_SYRIAC:
        return true;
    default:
        return false;
    }
}

double txb_run_measure(const txb_text *text, const txb_run *run)
{
    double width = (double)run->left_padding + run->right_padding;
    const txb_shaped_glyph *end = run->shaped.items + run->shaped.count;
    for (const txb_shaped_glyph *glyph = run->shaped.items; glyph != end; glyph++) {
        if (!txb_run_skips(text, run, glyph->id))
            width += txb_run_get_advance(run, glyph) +
                     (txb_run_is_spaced(text, run, glyph, end) ? run->letter_spacing : 0);
    }
    return width;
}

double txb_get_tab_advance(const txb_layout_pass *pass, size_t index, double x)
{
    const txb_span_style *span_style = txb_text_get_span_style(pass->text, index);
    if (span_style->tab_kind == TXB_TAB_FIXED)
        return span_style->tab_length * pass->size_scale;
    if (span_style->tab_kind == TXB_TAB_TO_POSITION)
        return (span_style->margin_left + span_style->tab_length) * pass->size_scale - x;
    const txb_scaled_font *scaled_font = &pass->primary;
    hb_codepoint_t space = 0;
    hb_position_t units = hb_font_get_nominal_glyph(scaled_font->font->hb_font, ' ', &space)
                              ? hb_font_get_glyph_h_advance(scaled_font->font->hb_font, space)
                              : 0;
    double width = txb_scaled_font_to_pixels(scaled_font, units);
    double interval =
        (double)TXB_MAX(txb_round(SPACES_PER_TAB * (width > 0 ? width : scaled_font->size / 4)), 1);
    return (floor(x / interval) + 1) * interval - x;
}

/* Japanese mixes three scripts in every sentence, and fonts treat them as one. */
static bool is_japanese(hb_script_t script)
{
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

bool txb_script_merge(hb_script_t *script, hb_script_t next)
{
    if (next == *script || next == HB_SCRIPT_COMMON)
        return true;
    if (*script != HB_SCRIPT_COMMON && !(is_japanese(*script) && is_japanese(next)))
        return false;
    *script = *script == HB_SCRIPT_COMMON ? next : HB_SCRIPT_HIRAGANA;
    return true;
}

/* A closing bracket takes the script that was current at its opening one. */
static void match_brackets(txb_text *text, size_t start, size_t end)
{
    hb_script_t open[MAX_BRACKET_DEPTH];
    size_t depth = 0;
    hb_script_t current = HB_SCRIPT_COMMON;
    for (txb_char *c = text->chars + start; c < text->chars + end; c++) {
        if (c->flags & TXB_CHAR_OPENS && depth < MAX_BRACKET_DEPTH)
            open[depth++] = current;
        else if (c->flags & TXB_CHAR_CLOSES && depth)
            c->script = open[--depth];
        current = c->script == HB_SCRIPT_COMMON ? current : c->script;
    }
}

static txb_run_kind get_run_kind(const txb_text *text, size_t index)
{
    if (text->code_points[index] == '\t')
        return TXB_RUN_TAB;
    if (text->code_points[index] != TXB_ICON_CODE)
        return TXB_RUN_TEXT;
    const txb_span_style *span_style = txb_text_get_span_style(text, index);
    if (span_style->inline_object)
        return TXB_RUN_INLINE_OBJECT;
    return span_style->icon ? TXB_RUN_ICON : TXB_RUN_TEXT;
}

static bool has_same_shape_settings(const txb_span_style *a, const txb_span_style *b)
{
    return a->features == b->features && a->language == b->language &&
           a->letter_spacing == b->letter_spacing;
}

static bool has_same_run_style(const txb_text *text, size_t a, size_t b)
{
    if (text->chars[a].font != text->chars[b].font ||
        (text->chars[a].flags ^ text->chars[b].flags) & TXB_CHAR_RUN_FLAGS)
        return false;
    if (text->chars[a].span_style == text->chars[b].span_style)
        return true;
    const txb_span_style *first = txb_text_get_span_style(text, a);
    const txb_span_style *second = txb_text_get_span_style(text, b);
    return first->size == second->size && has_same_shape_settings(first, second) &&
           first->ruby.text == second->ruby.text &&
           first->baseline_shift == second->baseline_shift &&
           first->is_list_marker == second->is_list_marker &&
           !((first->emphasis ^ second->emphasis) &
             (TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC));
}

/* Whether nothing but a change of script can end a run, as in most labels. */
static bool is_uniform(const txb_text *text)
{
    const texbake_style *style = text->style;
    return text->span_styles.count == 1 && !style->fallback_count && !style->digits &&
           !txb_is_vertical(style) &&
           !(text->all_flags &
             (TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_DEFAULT_IGNORABLE | TXB_CHAR_BIDI));
}

/* `levels` counts from the run's start, and is NULL if all are the same. */
static void find_run_end(const txb_text *text, size_t limit, const uint8_t *levels, txb_run *run)
{
    size_t end = run->start + 1;
    if (!levels && run->kind == TXB_RUN_TEXT && is_uniform(text)) {
        while (end < limit && text->code_points[end] != '\t' &&
               txb_script_merge(&run->script, text->chars[end].script))
            end++;
    }
    for (size_t marks = 0; end < limit; end++) {
        const txb_char *next = &text->chars[end];
        bool is_mark = next->flags & TXB_CHAR_GRAPHEME_EXTEND;
        marks =
            next->flags & (TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_DEFAULT_IGNORABLE) ? marks + 1 : 0;
        if (run->kind != TXB_RUN_TEXT) {
            if (!is_mark || !(next->flags & TXB_CHAR_DEFAULT_IGNORABLE))
                break;
        } else if (marks > MAX_MARKS || (levels && levels[end - run->start] != run->level) ||
                   get_run_kind(text, end) != TXB_RUN_TEXT ||
                   !has_same_run_style(text, run->start, end) ||
                   (!txb_script_merge(&run->script, next->script) && !is_mark)) {
            break;
        }
    }
    run->end = end;
}

/* An icon is as high as the text allows without spreading its lines. Beside a pixel font it grows
 * only by whole multiples, so that its pixels stay square. */
static void size_icon(const txb_layout_pass *pass, const txb_span_style *span_style, txb_run *run)
{
    run->icon = span_style->icon;
    const txb_scaled_font *scaled_font = &run->scaled_font;
    double aspect = (double)span_style->icon->width / span_style->icon->height;
    double width = span_style->icon_width * pass->size_scale;
    double height = span_style->icon_height * pass->size_scale;
    if (width == 0 && height == 0) {
        height = floor(TXB_MIN(scaled_font->size,
                               txb_scaled_font_to_pixels(scaled_font, scaled_font->font->ascent)));
        if (scaled_font->pixel_grid_size != 0 && height >= span_style->icon->height)
            height -= fmod(height, span_style->icon->height);
    }
    width = width != 0 ? width : height * aspect;
    height = height != 0 ? height : width / aspect;
    run->icon_width = (int)TXB_CLAMP(txb_round(width), 1, TEXBAKE_MAX_IMAGE_SIDE);
    run->icon_height = (int)TXB_CLAMP(txb_round(height), 1, TEXBAKE_MAX_IMAGE_SIDE);
    run->object_advance = txb_run_is_upright(run) ? run->icon_height : run->icon_width;
}

static bool set_scaled_font(const txb_layout_pass *pass, texbake_font *font,
                            const txb_span_style *span_style, txb_run *run)
{
    const texbake_style *style = pass->text->style;
    if (font == style->font && span_style == pass->text->span_styles.items)
        run->scaled_font = pass->primary;
    else if (!txb_scaled_font_init(font, (float)(span_style->size * pass->size_scale),
                                   span_style->emphasis, style, &run->scaled_font))
        return false;
    run->boldness =
        txb_run_is_upright(run) ? 0 : txb_scaled_font_get_bold_offset(&run->scaled_font);
    run->baseline_shift = (float)txb_round(span_style->baseline_shift * pass->size_scale);
    run->letter_spacing = txb_scaled_font_snap_length(
        &run->scaled_font, span_style->letter_spacing * pass->size_scale);
    run->settings = &pass->settings;
    if (has_same_shape_settings(span_style, pass->text->span_styles.items))
        return true;
    txb_shape_settings *settings = txb_scratch_allocate(pass->env, 1, sizeof *settings);
    run->settings = settings;
    return settings &&
           txb_shape_settings_read(pass->env, span_style->features, span_style->language,
                                   span_style->letter_spacing != 0, settings);
}

static txb_shape_request make_shape_request(const txb_run *run, const uint32_t *code_points,
                                            size_t count)
{
    return (txb_shape_request){.font = run->scaled_font.font,
                               .settings = run->settings,
                               .script = run->script,
                               .right_to_left = run->level & 1,
                               .is_vertical = run->flags & TXB_CHAR_UPRIGHT,
                               .code_points = code_points,
                               .count = count,
                               .end = count};
}

static bool changes_color(const txb_text *text, size_t index)
{
    const txb_span_style *before = txb_text_get_span_style(text, index - 1);
    const txb_span_style *span_style = txb_text_get_span_style(text, index);
    return before->has_color != span_style->has_color ||
           (span_style->has_color && !txb_color_equals(before->color, span_style->color));
}

/* A glyph has one colour, so an optional ligature gives way to a change of colour inside it. */
static bool split_ligatures_at_colors(txb_layout_pass *pass, txb_shape_request request,
                                      txb_shaped *shaped)
{
    constexpr int MAX_FEATURES = 64; /* each costs HarfBuzz a pass over the run */
    bool *starts_glyph =
        txb_scratch_allocate_zeroed(pass->env, request.end - request.start, sizeof(bool));
    if (!starts_glyph)
        return false;
    for (size_t i = 0; i < shaped->count; i++)
        starts_glyph[shaped->items[i].cluster - request.start] = true;

    txb_shape_settings settings = *request.settings;
    size_t feature_count = settings.features.count;
    settings.features.capacity = settings.features.count; /* so that adding makes a copy */
    for (size_t i = request.start + 1, end = 0; i < request.end; i = end) {
        end = i + 1;
        if (starts_glyph[i - request.start] ||
            pass->text->chars[i].flags & TXB_CHAR_GRAPHEME_EXTEND || !changes_color(pass->text, i))
            continue;
        end = settings.features.count < MAX_FEATURES ? end : request.end;
        hb_feature_t standard = {HB_TAG('l', 'i', 'g', 'a'), 0, (unsigned)i, (unsigned)end};
        hb_feature_t contextual = {HB_TAG('c', 'l', 'i', 'g'), 0, (unsigned)i, (unsigned)end};
        if (!TXB_PUSH(pass->env, &settings.features, standard) ||
            !TXB_PUSH(pass->env, &settings.features, contextual))
            return false;
    }
    request.settings = &settings;
    return settings.features.count == feature_count ||
           txb_shape(&pass->shape_cache->shaper, &request, shaped);
}

bool txb_run_reshape(txb_layout_pass *pass, const txb_run *run, size_t start, size_t end,
                     txb_shaped *shaped)
{
    if (run->kind != TXB_RUN_TEXT)
        return TXB_PUSH(pass->env, shaped, (txb_shaped_glyph){.cluster = (uint32_t)start});
    txb_shape_request request = make_shape_request(run, pass->text->code_points, pass->text->count);
    request.start = start;
    request.end = end;
    if (run->flags & TXB_CHAR_TABULAR)
        return txb_shape_tabular_digits(pass->shape_cache, request, shaped);
    return txb_shape_cached(pass->shape_cache, &request, shaped) &&
           (pass->text->span_styles.count == 1 || split_ligatures_at_colors(pass, request, shaped));
}

static bool shape_run(txb_layout_pass *pass, txb_run *run)
{
    const txb_span_style *span_style = txb_text_get_span_style(pass->text, run->start);
    texbake_font *font = pass->text->chars[run->start].font;
    if (run->kind != TXB_RUN_TEXT)
        font = span_style->font ? span_style->font : pass->text->style->font;
    if (!set_scaled_font(pass, font, span_style, run))
        return false;
    if (run->kind == TXB_RUN_ICON)
        size_icon(pass, span_style, run);
    if (run->kind == TXB_RUN_INLINE_OBJECT)
        run->object_advance = span_style->inline_object->width;
    txb_run_align_baseline(pass->text->style, run);
    if (!txb_run_reshape(pass, run, run->start, run->end, &run->shaped))
        return false;
    if (run->flags & TXB_CHAR_COMBINED)
        txb_combine_upright(run);
    return true;
}

bool txb_text_prepare(txb_text *text)
{
    if (!txb_fallback_choose_fonts(text))
        return false;
    if (text->style->digits == TEXBAKE_DIGITS_TABULAR)
        txb_text_find_tabular_digits(text);
    return !txb_is_vertical(text->style) || txb_text_find_orientations(text);
}

bool txb_paragraph_shape(txb_layout_pass *pass, size_t start, size_t end, txb_paragraph *paragraph)
{
    txb_text *text = pass->text;
    texbake_direction direction =
        start < end ? txb_text_get_span_style(text, start)->direction : text->style->direction;
    *paragraph = (txb_paragraph){start, end, direction == TEXBAKE_DIRECTION_RTL, {}};
    const uint8_t *levels = nullptr;
    if (start < end && (text->all_flags & TXB_CHAR_BIDI || paragraph->level)) {
        levels = txb_text_find_bidi_levels(text, start, end, direction, &paragraph->level);
        if (!levels)
            return false;
    }
    if (text->all_flags & TXB_CHAR_CLOSES)
        match_brackets(text, start, end);

    for (size_t next = start; next < end;) {
        const uint8_t *run_levels = levels ? levels + (next - start) : nullptr;
        txb_run run = {.kind = get_run_kind(text, next),
                       .flags = text->chars[next].flags & TXB_CHAR_RUN_FLAGS,
                       .level = run_levels ? *run_levels : 0,
                       .script = text->chars[next].script,
                       .start = next};
        find_run_end(text, end, run_levels, &run);
        if (!shape_run(pass, &run) || !TXB_PUSH(pass->env, &paragraph->runs, run))
            return false;
        next = run.end;
    }
    return true;
}

txb_run *txb_run_for_suffix(txb_layout_pass *pass, uint32_t code_point, size_t index, uint8_t level)
{
    const txb_text *text = pass->text;
    const txb_span_style *span_style = txb_text_get_span_style(text, index);
    uint32_t plain = code_point == TXB_ELLIPSIS ? '.' : '-';
    texbake_font *font = text->chars[index].font;
    if (!txb_font_has_code_point(font, code_point) && !txb_font_has_code_point(font, plain))
        font = txb_fallback_find(text, span_style, plain);
    font = font ? font : text->chars[index].font;

    txb_run *run = txb_scratch_allocate_zeroed(pass->env, 1, sizeof *run);
    if (!run || !set_scaled_font(pass, font, span_style, run))
        return nullptr;
    txb_run_align_baseline(text->style, run);
    run->level = level;
    run->script = HB_SCRIPT_COMMON;
    bool is_dots = code_point == TXB_ELLIPSIS && !txb_font_has_code_point(font, code_point);
    const uint32_t code_points[] = {is_dots ? '.' : code_point, '.', '.'};
    txb_shape_request request = make_shape_request(run, code_points, is_dots ? 3 : 1);
    if (!txb_shape_cached(pass->shape_cache, &request, &run->shaped))
        return nullptr;
    for (size_t i = 0; i < run->shaped.count; i++)
        run->shaped.items[i].cluster = (uint32_t)index;
    return run;
}
