#include "layout/markup_property.h"

#include "base/css.h"
#include "base/source_location.h"
#include "font/scaled_font.h"
#include "layout/markup_resources.h"
#include "shaping/shaper.h"
#include "style/distance_field.h"

constexpr int SPACES_PER_INDENT = 4; /* RichTextLabel's default tab_size */
constexpr size_t MAX_FEATURES_LENGTH = 256;
/* The usual proportions of a font's OS/2 table. */
constexpr float SCRIPT_SCALE = 0.65F;
constexpr float SUPERSCRIPT_SHIFT = 0.35F;
constexpr float SUBSCRIPT_SHIFT = -0.15F;

/* One value being applied. */
typedef struct assignment {
    const txb_markup_context *context;
    const txb_tag *tag;
    txb_slice value;
    txb_markup_state *state;
    txb_span_style *span_style; /* of `state` */
} assignment;

bool txb_reject_tag(const txb_markup_context *context, const txb_tag *tag, const char *code,
                    const char *message)
{
    txb_source_location location = txb_get_source_location(context->source.text, tag->start);
    txb_slice rest = {context->source.text + tag->start, tag->end - tag->start};
    txb_slice first_line = txb_slice_split(&rest, "\r\n");
    return TXB_FAIL_CODE(context->env, TEXBAKE_ERROR_TEXT, code,
                         "markup at line %zu, column %zu: %.*s %s", location.line, location.column,
                         TXB_SLICE_ARGS(first_line), message);
}

static bool reject_value(const assignment *input, const char *message)
{
    return txb_reject_tag(input->context, input->tag, "invalid-markup", message);
}

/* Reads a number of pixels, ems or percent, from `min` to TEXBAKE_MAX_FONT_SIZE pixels. A
 * percentage is invalid if `percent_basis` is 0. `em` and `percent_basis` are already scaled. */
static bool parse_length(const assignment *input, txb_slice text, double em, double percent_basis,
                         double min, float *length)
{
    double unit = input->context->style->scale;
    if (txb_remove_css_unit(&text, "em"))
        unit = em;
    else if (txb_remove_css_unit(&text, "%"))
        unit = percent_basis / 100;
    else
        txb_remove_css_unit(&text, "px");
    double number = 0;
    if (unit == 0 || !txb_slice_to_number(text, &number) || !(number * unit >= min) ||
        number * unit > (double)TEXBAKE_MAX_FONT_SIZE)
        return false;
    *length = (float)(number * unit);
    return true;
}

static bool set_length(const assignment *input, txb_slice text, bool allows_negative, float *length)
{
    return parse_length(input, text, input->span_style->size,
                        txb_get_inline_limit(input->context->style),
                        allows_negative ? -TEXBAKE_MAX_FONT_SIZE : 0, length) ||
           reject_value(input, "needs a size up to 4096 pixels, such as 32, 1.5em or, if the text "
                               "has a width, 10%");
}

/* Relative sizes refer to the size of the whole text, as in TextMeshPro. */
static bool set_size(const assignment *input)
{
    txb_slice value = input->value;
    float base_size = input->context->style->size;
    bool is_offset = value.length && txb_is_one_of(value.text[0], "+-");
    float length = 0;
    bool is_valid =
        parse_length(input, value, base_size, base_size, -TEXBAKE_MAX_FONT_SIZE, &length);
    float size = input->span_style->size = length + (is_offset ? base_size : 0);
    return (is_valid && size > 0 && size <= (float)TEXBAKE_MAX_FONT_SIZE) ||
           reject_value(input, "needs a size above 0 and up to 4096");
}

/* A pixel font keeps to whole multiples
 * of its design size, below which it is illegible. */
static void set_script_position(const assignment *input)
{
    txb_span_style *span_style = input->span_style;
    const texbake_style *style = input->context->style;
    float size = span_style->size;
    span_style->baseline_shift +=
        size * (txb_slice_is(input->value, "super") ? SUPERSCRIPT_SHIFT : SUBSCRIPT_SHIFT);
    float snapped =
        txb_font_snap_size(span_style->font ? span_style->font : style->font, size * SCRIPT_SCALE);
    span_style->size =
        style->pixel == TEXBAKE_PIXEL_OFF ? size * SCRIPT_SCALE : TXB_MIN(snapped, size);
}

static bool set_ruby(const assignment *input)
{
    if (input->span_style->ruby.text)
        return reject_value(input, "is inside another ruby");
    input->span_style->ruby = input->value;
    return input->value.length || reject_value(input, "needs a reading, as in ruby=READING");
}

static bool set_line_height(const assignment *input)
{
    txb_span_style *span_style = input->span_style;
    bool is_percentage =
        txb_remove_css_unit(&(txb_slice){input->value.text, input->value.length}, "%");
    float length = 0;
    bool is_valid = parse_length(input, input->value, span_style->size, 1, 0.1, &length);
    span_style->line_height = is_percentage ? 0 : length;
    span_style->line_scale = is_percentage ? length : 1;
    return (is_valid && span_style->line_scale <= 10) ||
           reject_value(input, "needs a height above 0, such as 30 or 1.5em, or from 10% to 1000%");
}

static bool set_weight(const assignment *input)
{
    size_t rank = txb_slice_find_keyword(input->value, "400|700");
    input->span_style->emphasis &= ~(unsigned)TEXBAKE_EMPHASIS_BOLD;
    input->span_style->emphasis |= rank == 2 ? TEXBAKE_EMPHASIS_BOLD : 0;
    return rank || txb_reject_tag(input->context, input->tag, "unsupported-markup",
                                  "cannot be drawn; the weights are 400 and 700");
}

static bool set_color(const assignment *input, texbake_color *color)
{
    return input->context->syntax->parse_color(input->value, color) ||
           reject_value(input, "needs a colour, such as #ff8800 or red");
}

static bool check_coverage_type(const assignment *input)
{
    return !txb_is_distance_field(input->context->style->type) ||
           txb_reject_tag(input->context, input->tag, "unsupported-markup",
                          "cannot be drawn in a distance field");
}

/* With no value it is TextMeshPro's translucent yellow. */
static bool set_foreground(const assignment *input)
{
    input->span_style->foreground = (texbake_color){255, 255, 0, 64};
    return check_coverage_type(input) &&
           (!input->value.length || set_color(input, &input->span_style->foreground));
}

/* Godot's outline reaches a quarter of its size beyond the letters. */
static bool set_outline_size(const assignment *input)
{
    float size = 0;
    bool is_valid = parse_length(input, input->value, 0, 0, 0, &size);
    input->span_style->has_outline = true;
    input->span_style->outline = size / 4;
    return (is_valid && input->span_style->outline <= (float)TEXBAKE_MAX_OUTLINE)
               ? check_coverage_type(input)
               : reject_value(input, "needs a size from 0 to 2048");
}

/* Whether `style->color` alone paints the letters. */
static bool has_solid_fill(const texbake_style *style)
{
    for (size_t i = 0; i < style->layer_count; i++) {
        if (style->layers[i].kind == TEXBAKE_LAYER_KIND_FILL)
            return false;
    }
    return !style->gradient.top.a && !style->gradient.bottom.a;
}

static bool set_alpha(const assignment *input)
{
    const char *text = input->value.text;
    if (input->value.length != 3 || text[0] != '#' || txb_hex_digit(text[1]) < 0 ||
        txb_hex_digit(text[2]) < 0)
        return reject_value(input, "needs an opacity from #00 to #FF");
    txb_span_style *span_style = input->span_style;
    const texbake_style *style = input->context->style;
    if (!span_style->has_color && !has_solid_fill(style))
        return txb_reject_tag(
            input->context, input->tag, "unsupported-markup",
            "cannot be drawn over a gradient or a fill layer; give the text a <color> first");
    if (!span_style->has_color)
        span_style->color = style->color;
    span_style->has_color = true;
    span_style->color.a = (uint8_t)(txb_hex_digit(text[1]) * 16 + txb_hex_digit(text[2]));
    return true;
}

static bool set_font(const assignment *input)
{
    input->span_style->font = txb_find_font_by_name(input->context->style, input->value);
    return input->span_style->font || txb_slice_is(input->value, "default") ||
           reject_value(input, "must give the file name or family of one of the fonts");
}

/* As in Godot, the font stays the same if none is monospaced. */
static void set_monospace_font(const assignment *input)
{
    texbake_font *font = txb_find_monospace_font(input->context->style);
    input->span_style->font = font ? font : input->span_style->font;
}

static void add_indent_level(const assignment *input)
{
    const texbake_style *style = input->context->style;
    double space = TXB_MAX(txb_get_character_advance(style->font, ' '), 0.25) * style->size;
    input->span_style->indent += (float)txb_round(SPACES_PER_INDENT * space);
}

/* Fails unless the shaper accepts the span's features and language. */
static bool check_shape_settings(const assignment *input, const char *message)
{
    txb_env *env = input->context->env;
    txb_shape_settings settings;
    if (input->value.length &&
        txb_shape_settings_read(env, input->span_style->features, input->span_style->language,
                                false, &settings))
        return true;
    return env->status != TEXBAKE_ERROR_MEMORY && reject_value(input, message);
}

static bool set_features(const assignment *input)
{
    const char *outer = input->span_style->features;
    size_t added_length =
        txb_slice_of(outer).length - txb_slice_of(input->context->style->features).length;
    if (added_length + input->value.length > MAX_FEATURES_LENGTH)
        return reject_value(input, "is past the limit of 256 bytes of features");
    input->span_style->features = txb_format(input->context->env, "%s,%.*s", outer ? outer : "",
                                             (int)input->value.length, input->value.text);
    return input->span_style->features &&
           check_shape_settings(input, "needs OpenType features, such as tnum,liga=0");
}

static bool set_language(const assignment *input)
{
    input->span_style->language =
        txb_format(input->context->env, "%.*s", TXB_SLICE_ARGS(input->value));
    return input->span_style->language &&
           check_shape_settings(input, "needs a language tag, such as ja or pt_BR");
}

static bool set_align(const assignment *input)
{
    static const texbake_align alignments[] = {TEXBAKE_ALIGN_LEFT, TEXBAKE_ALIGN_CENTER,
                                               TEXBAKE_ALIGN_RIGHT, TEXBAKE_ALIGN_JUSTIFY};
    size_t rank = txb_slice_find_keyword(
        input->value, "left|center|right|fill|l|c|r|f|left|center|right|justified");
    if (!rank)
        return reject_value(input, "needs left, center, right, fill or justified");
    input->span_style->align = alignments[(rank - 1) % TXB_COUNT(alignments)];
    return true;
}

static bool set_direction(const assignment *input)
{
    size_t rank = txb_slice_find_keyword(input->value, "auto|ltr|rtl|a|l|r");
    if (!rank)
        return reject_value(input, "needs the direction auto, ltr or rtl");
    input->span_style->direction = (texbake_direction)((rank - 1) % 3);
    return true;
}

static bool set_numbering(const assignment *input)
{
    if (input->value.length != 1 || !txb_is_one_of(input->value.text[0], "1aAiI"))
        return reject_value(input, "needs the type 1, a, A, i or I");
    input->state->numbering = input->value.text[0];
    return true;
}

static bool set_code_point(const assignment *input)
{
    uint32_t code_point = 0;
    bool is_valid = input->value.length > 0;
    for (size_t i = 0; is_valid && i < input->value.length; i++) {
        int digit = txb_hex_digit(input->value.text[i]);
        code_point = code_point * 16 + (uint32_t)TXB_MAX(digit, 0);
        is_valid = digit >= 0 && code_point <= 0x10FFFF;
    }
    input->state->code_point = code_point;
    return (is_valid && (code_point < 0xD800 || code_point > 0xDFFF)) ||
           reject_value(input, "needs a hexadecimal code point, such as 2764");
}

static bool set_tab(const assignment *input, txb_tab_kind kind)
{
    input->state->code_point = '\t';
    input->span_style->tab_kind = kind;
    return set_length(input, input->value, kind == TXB_TAB_FIXED, &input->span_style->tab_length);
}

static bool set_icon(const assignment *input)
{
    input->state->code_point = TXB_ICON_CODE;
    input->span_style->icon = txb_find_icon_by_name(input->context->icons, input->value);
    return input->span_style->icon || reject_value(input, "names no icon that was added");
}

static bool set_icon_size(const assignment *input)
{
    txb_slice height = input->value;
    txb_slice width = txb_slice_split(&height, "x");
    return (!width.length || set_length(input, width, false, &input->span_style->icon_width)) &&
           (!height.length || set_length(input, height, false, &input->span_style->icon_height));
}

/* NOLINTNEXTLINE(readability-function-size): one flat case for each property */
bool txb_apply_property(const txb_markup_context *context, const txb_tag *tag,
                        txb_markup_property property, txb_slice value, txb_markup_state *state)
{
    txb_span_style *span_style = &state->span_style;
    const assignment input = {context, tag, value, state, span_style};
    switch (property) {
    case TXB_PROPERTY_NONE:
        break;
    case TXB_PROPERTY_EMPHASIS:
        span_style->emphasis |=
            1U << txb_slice_find_keyword(value, "bold|italic|underline|strike") >> 1;
        break;
    case TXB_PROPERTY_WEIGHT:
        return set_weight(&input);
    case TXB_PROPERTY_COLOR:
        span_style->has_color = true;
        return set_color(&input, &span_style->color);
    case TXB_PROPERTY_ALPHA:
        return set_alpha(&input);
    case TXB_PROPERTY_BACKGROUND:
        return check_coverage_type(&input) && set_color(&input, &span_style->background);
    case TXB_PROPERTY_FOREGROUND:
        return set_foreground(&input);
    case TXB_PROPERTY_OUTLINE_COLOR:
        span_style->has_outline_color = true;
        return set_color(&input, &span_style->outline_color);
    case TXB_PROPERTY_OUTLINE_SIZE:
        return set_outline_size(&input);
    case TXB_PROPERTY_FONT:
        return set_font(&input);
    case TXB_PROPERTY_MONOSPACE_FONT:
        set_monospace_font(&input);
        break;
    case TXB_PROPERTY_SIZE:
        return set_size(&input);
    case TXB_PROPERTY_SCRIPT_POSITION:
        set_script_position(&input);
        break;
    case TXB_PROPERTY_BASELINE_SHIFT:
        return set_length(&input, value, true, &span_style->baseline_shift);
    case TXB_PROPERTY_RUBY:
        return set_ruby(&input);
    case TXB_PROPERTY_LETTER_SPACING:
        return set_length(&input, value, true, &span_style->letter_spacing);
    case TXB_PROPERTY_FEATURES:
        return set_features(&input);
    case TXB_PROPERTY_LANGUAGE:
        return set_language(&input);
    case TXB_PROPERTY_LETTER_CASE:
        state->letter_case =
            (txb_letter_case)txb_slice_find_keyword(value, "upper|lower|small-caps");
        break;
    case TXB_PROPERTY_NO_BREAK:
        span_style->is_unbreakable = true;
        break;
    case TXB_PROPERTY_ALIGN:
        return set_align(&input);
    case TXB_PROPERTY_DIRECTION:
        return set_direction(&input);
    case TXB_PROPERTY_LINE_HEIGHT:
        return set_line_height(&input);
    case TXB_PROPERTY_INDENT:
        return set_length(&input, value, false, &span_style->indent);
    case TXB_PROPERTY_INDENT_LEVEL:
        add_indent_level(&input);
        break;
    case TXB_PROPERTY_FIRST_LINE_INDENT:
        return set_length(&input, value, true, &span_style->first_line_indent);
    case TXB_PROPERTY_MARGINS:
        return set_length(&input, value, false, &span_style->margin_left) &&
               set_length(&input, value, false, &span_style->margin_right);
    case TXB_PROPERTY_MARGIN_LEFT:
        return set_length(&input, value, false, &span_style->margin_left);
    case TXB_PROPERTY_MARGIN_RIGHT:
        return set_length(&input, value, false, &span_style->margin_right);
    case TXB_PROPERTY_BULLET:
        state->bullet = value;
        state->numbering = 0;
        break;
    case TXB_PROPERTY_NUMBERING:
        return set_numbering(&input);
    case TXB_PROPERTY_CODE_POINT:
        return set_code_point(&input);
    case TXB_PROPERTY_SPACE:
        return set_tab(&input, TXB_TAB_FIXED);
    case TXB_PROPERTY_POSITION:
        return set_tab(&input, TXB_TAB_TO_POSITION);
    case TXB_PROPERTY_ICON:
        return set_icon(&input);
    case TXB_PROPERTY_ICON_SIZE:
        return set_icon_size(&input);
    case TXB_PROPERTY_ICON_WIDTH:
        return set_length(&input, value, false, &span_style->icon_width);
    case TXB_PROPERTY_ICON_HEIGHT:
        return set_length(&input, value, false, &span_style->icon_height);
    }
    return true;
}

bool txb_apply_tag(const txb_markup_context *context, const txb_tag *tag, txb_markup_state *state)
{
    const txb_tag_type *type = tag->type;
    if (type->fixed_value && tag->value.length)
        return txb_reject_tag(context, tag, "invalid-markup", "takes no value");
    bool is_overridden = false; /* as "Icons" is in <sprite="Icons" name="a"> */
    txb_slice name;
    txb_slice value;
    for (txb_slice rest = tag->attributes; txb_read_attribute(&rest, &name, &value);) {
        const txb_attribute_type *attribute = type->attributes;
        while (attribute && attribute->names && !txb_slice_find_keyword(name, attribute->names))
            attribute++;
        if (!attribute || !attribute->names) {
            const char *message =
                txb_format(context->env, "has the attribute '%.*s', which cannot be drawn",
                           TXB_SLICE_ARGS(name));
            return message && txb_reject_tag(context, tag, "unsupported-markup", message);
        }
        is_overridden |= attribute->property == type->property;
        if (!txb_apply_property(context, tag, attribute->property, value, state))
            return false;
    }
    if (is_overridden || (tag->attributes.length && !tag->value.length))
        return true;
    value = type->fixed_value ? txb_slice_of(type->fixed_value) : tag->value;
    return txb_apply_property(context, tag, type->property, value, state);
}
