#include "layout/text.h"

#include "layout/markup.h"
#include "layout/text_append.h"

/* The index of the first character that stands for source bytes at or after `offset`. */
static size_t find_character(const txb_text *text, size_t offset)
{
    size_t low = 0;
    for (size_t high = text->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (text->chars[middle].start < offset || text->chars[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static txb_span_style merge_span(txb_span_style span_style, const texbake_span *span,
                                 const txb_icon *icon, txb_slice ruby)
{
    span_style.ruby = ruby.text ? ruby : span_style.ruby;
    span_style.baseline_shift =
        span->baseline_shift != 0 ? span->baseline_shift : span_style.baseline_shift;
    span_style.font = span->font ? span->font : span_style.font;
    span_style.icon = icon ? icon : span_style.icon;
    span_style.size = span->size != 0 ? span->size : span_style.size;
    span_style.emphasis |= span->emphasis;
    span_style.color = span->has_color ? span->color : span_style.color;
    span_style.has_color |= span->has_color;
    span_style.outline_color =
        span->has_outline_color ? span->outline_color : span_style.outline_color;
    span_style.has_outline_color |= span->has_outline_color;
    span_style.outline = span->has_outline ? span->outline : span_style.outline;
    span_style.has_outline |= span->has_outline;
    return span_style;
}

/* The first character becomes the icon, and the rest become invisible parts of it. */
static void replace_with_icon(txb_text *text, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        text->code_points[i] =
            i == first ? TXB_ICON_CODE : 0x034F; /* the combining grapheme joiner */
        text->chars[i].flags =
            i == first ? 0 : TXB_CHAR_DEFAULT_IGNORABLE | TXB_CHAR_GRAPHEME_EXTEND;
        text->chars[i].script = HB_SCRIPT_COMMON;
        text->all_flags |= text->chars[i].flags;
    }
}

static bool apply_span(txb_text *text, const txb_icons *icons, const texbake_span *span)
{
    txb_env *env = text->unicode->env;
    size_t first = find_character(text, span->start);
    size_t end = find_character(text, span->end);
    const txb_icon *icon = span->icon ? txb_icons_find(icons, txb_slice_of(span->icon)) : nullptr;
    if (span->icon && !icon)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "there is no icon named '%s'", span->icon);
    if (icon && first == end)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the span for the icon '%s' must cover at least one character", span->icon);
    if (icon)
        replace_with_icon(text, first, end);
    txb_slice ruby = {};
    if (span->ruby && *span->ruby) { /* copied, since two spans may share one string */
        const char *copy = txb_format(env, "%s", span->ruby);
        if (!copy)
            return false;
        ruby = txb_slice_of(copy);
        text->ruby_count++;
    }

    for (size_t i = first; i < end;) {
        uint32_t old_index = text->chars[i].span_style;
        txb_span_style span_style =
            merge_span(text->span_styles.items[old_index], span, icon, ruby);
        if (!TXB_PUSH(env, &text->span_styles, span_style))
            return false;
        for (; i < end && text->chars[i].span_style == old_index; i++)
            text->chars[i].span_style = (uint32_t)text->span_styles.count - 1;
    }
    return true;
}

bool txb_text_read(txb_unicode *unicode, const txb_icons *icons, txb_slice source,
                   const texbake_style *style, txb_text *text)
{
    txb_env *env = unicode->env;
    *text = (txb_text){.unicode = unicode,
                       .style = style,
                       .source = source.text,
                       .source_length = source.length,
                       .capacity = source.length};
    text->code_points = txb_scratch_allocate(env, source.length, sizeof *text->code_points);
    text->chars = txb_scratch_allocate(env, source.length, sizeof *text->chars);
    txb_span_style base_style = {.features = style->features,
                                 .language = style->language,
                                 .size = style->size,
                                 .letter_spacing = style->letter_spacing,
                                 .emphasis = style->emphasis,
                                 .align = style->align,
                                 .direction = style->direction,
                                 .line_height = style->line_height,
                                 .line_scale = style->line_scale};
    if (!text->code_points || !text->chars || !TXB_PUSH(env, &text->span_styles, base_style) ||
        !txb_unicode_check_properties(unicode))
        return false;

    if (style->markup ? !txb_markup_read(text, icons, source)
                      : !txb_text_append_source(text, source.text, 0, source.length, 0))
        return false;
    for (size_t i = 0; i < style->span_count; i++) {
        if (!apply_span(text, icons, &style->spans[i]))
            return false;
    }
    return true;
}

/* `next` is the first character after the object. */
static bool is_in_reading(const txb_text *text, const txb_inline_object *object, size_t next)
{
    txb_slice reading =
        next < text->count ? txb_text_get_span_style(text, next)->ruby : (txb_slice){};
    const char *start = text->source + object->start;
    return reading.text && start >= reading.text && start < reading.text + reading.length;
}

bool txb_text_add_inline_object(txb_text *text, const txb_inline_object *object)
{
    size_t first = find_character(text, object->start);
    size_t end = find_character(text, object->end);
    if (first == end)
        return !is_in_reading(text, object, first) ||
               TXB_FAIL_CODE(text->unicode->env, TEXBAKE_ERROR_TEXT, "invalid-ruby",
                             "a ruby has a placeholder in its reading");
    replace_with_icon(text, first, end);
    txb_span_style span_style = *txb_text_get_span_style(text, first);
    span_style.inline_object = object;
    for (size_t i = first; i < end; i++)
        text->chars[i].span_style = (uint32_t)text->span_styles.count;
    text->has_inline_objects = true;
    return TXB_PUSH(text->unicode->env, &text->span_styles, span_style);
}

bool txb_text_find_graphemes(txb_text *text)
{
    if (text->grapheme_starts ||
        !(text->all_flags & (TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_GRAPHEME_PREPEND)))
        return true;
    text->grapheme_starts =
        txb_unicode_find_grapheme_starts(text->unicode, text->code_points, text->count);
    return text->grapheme_starts;
}
