#include "style/key_writer.h"
#include "style/style.h"

/* Field by field, no struct takes more than its own size, apart from its strings. A font's serial
 * number takes the place of its pointer. */
constexpr int SERIAL_SIZE = sizeof(uint64_t);

static size_t get_string_size(const char *string)
{
    return string ? strlen(string) + 1 : 1;
}

static char *write_string(char *cursor, const char *string)
{
    return txb_write_key_bytes(cursor, string ? string : "", get_string_size(string));
}

static char *write_font(char *cursor, const texbake_font *font)
{
    uint64_t serial = font ? font->serial : 0;
    return TXB_WRITE_KEY_FIELD(cursor, serial);
}

static char *write_span(char *cursor, const texbake_span *span)
{
    TXB_ASSERT_SERIALIZED_SIZE(texbake_span, 72);
    TXB_WRITE_KEY_FIELD(cursor, span->start);
    TXB_WRITE_KEY_FIELD(cursor, span->end);
    TXB_WRITE_KEY_FIELD(cursor, span->size);
    TXB_WRITE_KEY_FIELD(cursor, span->emphasis);
    TXB_WRITE_KEY_FIELD(cursor, span->has_color);
    TXB_WRITE_KEY_FIELD(cursor, span->color);
    TXB_WRITE_KEY_FIELD(cursor, span->has_outline_color);
    TXB_WRITE_KEY_FIELD(cursor, span->outline_color);
    TXB_WRITE_KEY_FIELD(cursor, span->has_outline);
    TXB_WRITE_KEY_FIELD(cursor, span->outline);
    TXB_WRITE_KEY_FIELD(cursor, span->baseline_shift);
    return write_string(write_string(write_font(cursor, span->font), span->icon), span->ruby);
}

/* The gradient, outline, shadow and layers are written with the stack. `color` is written here too,
 * since colour glyphs use it under any paint. */
static char *write_options(char *cursor, const texbake_style *style)
{
    TXB_ASSERT_SERIALIZED_SIZE(texbake_style, 232);
    TXB_WRITE_KEY_FIELD(cursor, style->fallback_count);
    TXB_WRITE_KEY_FIELD(cursor, style->span_count);
    TXB_WRITE_KEY_FIELD(cursor, style->size);
    TXB_WRITE_KEY_FIELD(cursor, style->emphasis);
    TXB_WRITE_KEY_FIELD(cursor, style->direction);
    TXB_WRITE_KEY_FIELD(cursor, style->missing);
    TXB_WRITE_KEY_FIELD(cursor, style->width);
    TXB_WRITE_KEY_FIELD(cursor, style->height);
    TXB_WRITE_KEY_FIELD(cursor, style->max_lines);
    TXB_WRITE_KEY_FIELD(cursor, style->align);
    TXB_WRITE_KEY_FIELD(cursor, style->valign);
    TXB_WRITE_KEY_FIELD(cursor, style->overflow);
    TXB_WRITE_KEY_FIELD(cursor, style->min_size);
    TXB_WRITE_KEY_FIELD(cursor, style->line_height);
    TXB_WRITE_KEY_FIELD(cursor, style->line_scale);
    TXB_WRITE_KEY_FIELD(cursor, style->letter_spacing);
    TXB_WRITE_KEY_FIELD(cursor, style->color);
    TXB_WRITE_KEY_FIELD(cursor, style->background);
    TXB_WRITE_KEY_FIELD(cursor, style->hinting);
    TXB_WRITE_KEY_FIELD(cursor, style->pixel);
    TXB_WRITE_KEY_FIELD(cursor, style->gamma);
    TXB_WRITE_KEY_FIELD(cursor, style->type);
    TXB_WRITE_KEY_FIELD(cursor, style->range);
    TXB_WRITE_KEY_FIELD(cursor, style->bounds);
    TXB_WRITE_KEY_FIELD(cursor, style->padding);
    TXB_WRITE_KEY_FIELD(cursor, style->power_of_two);
    TXB_WRITE_KEY_FIELD(cursor, style->markup);
    TXB_WRITE_KEY_FIELD(cursor, style->scale);
    TXB_WRITE_KEY_FIELD(cursor, style->markup_syntax);
    TXB_WRITE_KEY_FIELD(cursor, style->unknown_tags);
    TXB_WRITE_KEY_FIELD(cursor, style->writing_mode);
    TXB_WRITE_KEY_FIELD(cursor, style->align_box);
    TXB_WRITE_KEY_FIELD(cursor, style->word_break);
    TXB_WRITE_KEY_FIELD(cursor, style->digits);
    cursor = write_font(cursor, style->font);
    for (size_t i = 0; i < style->fallback_count; i++)
        cursor = write_font(cursor, style->fallbacks[i]);
    for (size_t i = 0; i < style->span_count; i++)
        cursor = write_span(cursor, &style->spans[i]);
    return write_string(write_string(cursor, style->features), style->language);
}

static size_t get_max_key_size(const txb_style *style)
{
    const texbake_style *options = &style->options;
    size_t size = sizeof *style + (options->fallback_count + 1) * SERIAL_SIZE +
                  get_string_size(options->features) + get_string_size(options->language) +
                  style->stack.count * TXB_LAYER_KEY_SIZE;
    for (size_t i = 0; i < options->span_count; i++)
        size += sizeof *options->spans + SERIAL_SIZE + get_string_size(options->spans[i].icon) +
                get_string_size(options->spans[i].ruby);
    return size;
}

bool txb_serialize_cache_key(txb_env *env, txb_slice text, const txb_style *style, txb_slice *key)
{
    char *start = txb_scratch_allocate(env, get_max_key_size(style) + text.length, 1);
    if (!start)
        return false;
    char *cursor = write_options(start, &style->options);
    TXB_WRITE_KEY_FIELD(cursor, style->stack.count);
    for (size_t i = 0; i < style->stack.count; i++)
        cursor = txb_write_layer_key(cursor, &style->stack.layers[i]);
    cursor = txb_write_key_bytes(cursor, text.text, text.length);
    *key = (txb_slice){start, (size_t)(cursor - start)};
    return true;
}
