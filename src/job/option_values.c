#include "job/option_values.h"

#include <string.h>

#include "atlas/charset.h"
#include "base/color.h"
#include "base/css.h"
#include "base/utf8.h"
#include "catalog/message.h"
#include "export/registry.h"

static bool reject_value(txb_env *env, const txb_option *option, const char *value,
                         const char *expected)
{
    return TXB_OPTION_ERROR(env, option, "invalid-value", "--%s takes %s, not '%.80s'",
                            option->name, expected, value);
}

static bool reject_number(txb_env *env, const txb_option *option, const char *value,
                          const char *kind)
{
    const char *expected = txb_format(env, "%s from %.7g to %.7g", kind, option->min, option->max);
    return expected && reject_value(env, option, value, expected);
}

static bool parse_in_range(txb_slice text, double min, double max, double *number)
{
    return txb_slice_to_number(text, number) && *number >= min && *number <= max;
}

static bool parse_integer(txb_slice text, double min, double max, int *integer)
{
    double number = 0;
    if (!parse_in_range(text, min, max, &number))
        return false;
    *integer = (int)number;
    return *integer == number;
}

static bool parse_float(txb_env *env, const txb_option *option, const char *value, float *field)
{
    double number = 0;
    if (!parse_in_range(txb_slice_of(value), option->min, option->max, &number))
        return reject_number(env, option, value, "a number");
    *field = (float)number;
    return true;
}

/* `field` is an enum of the size of an int. */
static bool parse_choice(txb_env *env, const txb_option *option, const char *value, void *field)
{
    size_t position = txb_slice_find_keyword(txb_slice_of(value), option->syntax);
    if (!position)
        return reject_value(env, option, value, option->syntax);
    memcpy(field, &(unsigned){option->constant + (unsigned)position - 1}, sizeof(unsigned));
    return true;
}

static bool parse_field(txb_env *env, const txb_option *option, const char *value, void *field)
{
    switch (option->type) {
    case TXB_OPTION_FLAG:
        *(bool *)field = true;
        return true;
    case TXB_OPTION_INTEGER:
        return parse_integer(txb_slice_of(value), option->min, option->max, field) ||
               reject_number(env, option, value, "a whole number");
    case TXB_OPTION_NUMBER:
        return parse_float(env, option, value, field);
    case TXB_OPTION_CHOICE:
        return parse_choice(env, option, value, field);
    case TXB_OPTION_COLOR:
        return texbake_color_parse(value, field) ||
               reject_value(env, option, value, "a colour such as '#ff8800', '#ff880080' or red");
    case TXB_OPTION_STRINGS:
        return TXB_PUSH(env, (txb_string_list *)field, value);
    default:
        *(const char **)field = value;
        return true;
    }
}

bool txb_parse_option(txb_env *env, const txb_option *option, const char *value,
                      txb_job_config *config)
{
    void *owner = config;
    if (option->scope == TXB_SCOPE_FONT) {
        if (!config->fonts.count)
            return TXB_OPTION_ERROR(env, option, "inapplicable-option",
                                    "--%s must follow the --font that it is for", option->name);
        owner = &config->fonts.items[config->fonts.count - 1];
    }
    return option->parse ? option->parse(env, option, value, config)
                         : parse_field(env, option, value, (char *)owner + option->offset);
}

bool txb_parse_mode(txb_env *env, const txb_option *option, const char *value,
                    txb_job_config *config)
{
    (void)env, (void)value;
    config->mode =
        TXB_MAX(config->mode, (txb_job_mode)option->constant); /* so --help always wins */
    return true;
}

bool txb_parse_emphasis(txb_env *env, const txb_option *option, const char *value,
                        txb_job_config *config)
{
    (void)env, (void)value;
    config->style.emphasis |= option->constant;
    return true;
}

bool txb_parse_markup_syntax(txb_env *env, const txb_option *option, const char *value,
                             txb_job_config *config)
{
    config->style.markup = true;
    return parse_choice(env, option, value, &config->style.markup_syntax);
}

bool txb_parse_font(txb_env *env, const txb_option *option, const char *value,
                    txb_job_config *config)
{
    (void)option;
    return TXB_PUSH(env, &config->fonts, (txb_job_font){.path = value});
}

/* Splits a value of the form NAME=FILE. */
static bool split_pair(txb_env *env, const txb_option *option, const char *value, const char **name,
                       const char **path)
{
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return reject_value(env, option, value, option->syntax);
    *name = txb_format(env, "%.*s", (int)(equals - value), value);
    *path = equals + 1;
    return *name;
}

bool txb_parse_locale_font(txb_env *env, const txb_option *option, const char *value,
                           txb_job_config *config)
{
    txb_job_font font = {};
    return split_pair(env, option, value, &font.locale, &font.path) &&
           TXB_PUSH(env, &config->fonts, font);
}

bool txb_parse_column(txb_env *env, const txb_option *option, const char *value,
                      txb_job_config *config)
{
    texbake_table_column column = {};
    return split_pair(env, option, value, &column.header, &column.locale) &&
           TXB_PUSH(env, &config->columns, column);
}

/* Appends `value` to the earlier values of a repeated option. */
static bool concatenate(txb_env *env, const char **list, txb_string *joined, const char *separator,
                        const char *value)
{
    if (!*list)
        *joined = (txb_string){};
    if (!txb_append_format(env, joined, "%s%s", *list ? separator : "", value))
        return false;
    *list = joined->items;
    return true;
}

bool txb_parse_variations(txb_env *env, const txb_option *option, const char *value,
                          txb_job_config *config)
{
    (void)option;
    txb_job_font *font = &config->fonts.items[config->fonts.count - 1];
    return concatenate(env, &font->options.variations, &config->joined.variations, ",", value);
}

bool txb_parse_icon(txb_env *env, const txb_option *option, const char *value,
                    txb_job_config *config)
{
    txb_job_icon icon = {};
    return split_pair(env, option, value, &icon.name, &icon.path) &&
           TXB_PUSH(env, &config->icons, icon);
}

bool txb_parse_glyph(txb_env *env, const txb_option *option, const char *value,
                     txb_job_config *config)
{
    const char *equals = *value ? strchr(value + 1, '=') : nullptr; /* CHAR may be '=' */
    txb_slice name = {value, equals ? (size_t)(equals - value) : 0};
    txb_job_glyph glyph = {};
    if (!equals || !equals[1] ||
        (txb_utf8_decode(name.text, name.length, &glyph.code_point) != name.length &&
         !(strncmp(value, "U+", 2) == 0 && txb_parse_code_point(name, true, &glyph.code_point))))
        return reject_value(
            env, option, value,
            "one character and a PNG file, such as 7=seven.png or U+0037=seven.png");
    glyph.path = equals + 1;
    return TXB_PUSH(env, &config->glyphs, glyph);
}

bool txb_parse_line_height(txb_env *env, const txb_option *option, const char *value,
                           txb_job_config *config)
{
    txb_slice text = txb_slice_of(value);
    bool is_pixels = text.length > 2 && txb_slice_is(txb_slice_of(value + text.length - 2), "px");
    text.length -= is_pixels ? 2 : 0;
    double number = 0;
    if (is_pixels ? !parse_in_range(text, 1, TEXBAKE_MAX_IMAGE_SIDE, &number)
                  : !parse_in_range(text, 0.1, 5, &number))
        return reject_value(env, option, value, "a multiple from 0.1 to 5, or pixels such as 30px");
    config->style.line_height = is_pixels ? (float)number : 0;
    config->style.line_scale = is_pixels ? 1 : (float)number;
    return true;
}

bool txb_parse_gradient(txb_env *env, const txb_option *option, const char *value,
                        txb_job_config *config)
{
    txb_slice rest = txb_slice_of(value);
    return (txb_color_parse(txb_split_css_list(&rest, ","), &config->style.gradient.top) &&
            txb_color_parse(txb_slice_split(&rest, ""), &config->style.gradient.bottom)) ||
           reject_value(env, option, value, "two colours, such as '#ffe680,#ff8800'");
}

bool txb_parse_shadow(txb_env *env, const txb_option *option, const char *value,
                      txb_job_config *config)
{
    const double max_offset = TEXBAKE_MAX_IMAGE_SIDE;
    texbake_shadow *shadow = &config->style.shadow;
    txb_slice rest = txb_slice_of(value);
    double blur = 0;
    if (!parse_integer(txb_slice_split(&rest, ","), -max_offset, max_offset, &shadow->x) ||
        !parse_integer(txb_slice_split(&rest, ","), -max_offset, max_offset, &shadow->y) ||
        (rest.length && !parse_in_range(txb_slice_split(&rest, ""), 0, TEXBAKE_MAX_BLUR, &blur)))
        return reject_value(env, option, value,
                            "whole offsets and a blur up to 255, such as 2,2,4");
    shadow->blur = (float)blur;
    return true;
}

bool txb_parse_chars(txb_env *env, const txb_option *option, const char *value,
                     txb_job_config *config)
{
    (void)option;
    return concatenate(env, &config->chars, &config->joined.chars, "", value);
}

bool txb_parse_charset(txb_env *env, const txb_option *option, const char *value,
                       txb_job_config *config)
{
    (void)option;
    return concatenate(env, &config->atlas.charsets, &config->joined.charsets, ",", value);
}

static bool parse_label_format(const char *value, txb_job_config *config)
{
    static const char *const names[] = {"png", "ktx2", "rgba"}; /* as in texbake_container */
    for (size_t i = 0; i < TXB_COUNT(names); i++) {
        if (txb_slice_is(txb_slice_of(value), names[i])) {
            config->label_format = names[i];
            config->image.container = (texbake_container)i;
            return true;
        }
    }
    return false;
}

static bool reject_format(txb_env *env, const txb_option *option, const char *value)
{
    txb_string expected = {};
    TXB_FOR_EACH_DESCRIPTOR_FORMAT (format, TXB_ANY_DESCRIPTOR_FORMAT) {
        if (format->name && !txb_append_format(env, &expected, "%s%s, ",
                                               expected.count ? "" : "a list of ", format->name))
            return false;
    }
    return txb_append_text(env, &expected, "or for labels png, ktx2 or rgba") &&
           reject_value(env, option, value, expected.items);
}

bool txb_parse_placeholder_syntax(txb_env *env, const txb_option *option, const char *value,
                                  txb_job_config *config)
{
    unsigned syntax = 0;
    if (!txb_parse_syntax_list(env, txb_slice_of(value), &syntax))
        return TXB_OPTION_ERROR(env, option, "invalid-value", "--%s: %s", option->name,
                                env->message);
    config->placeholder_syntax |= syntax;
    return true;
}

bool txb_parse_formats(txb_env *env, const txb_option *option, const char *value,
                       txb_job_config *config)
{
    if (parse_label_format(value, config))
        return true;
    for (txb_slice rest = txb_slice_of(value); rest.length;) {
        const txb_descriptor_format *format =
            txb_find_descriptor_format(txb_slice_split(&rest, ","));
        if (!format)
            return reject_format(env, option, value);
        config->atlas.formats |= format->id;
    }
    return true;
}
