#include "style/layer_parser.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/color.h"
#include "base/css.h"
#include "style/layer_kinds.h"

static bool parse_length(txb_slice text, float *length)
{
    double number = 0;
    txb_remove_css_unit(&text, "px");
    if (!txb_slice_to_number(text, &number))
        return false;
    *length = txb_narrow_css_number(number);
    return true;
}

static bool parse_offset(txb_slice text, texbake_style_layer *layer)
{
    float x = 0;
    float y = 0;
    if (!parse_length(txb_split_css_list(&text, ","), &x) || !parse_length(text, &y) ||
        x != floorf(x) || y != floorf(y))
        return false;
    layer->offset_x = (int)x;
    layer->offset_y = (int)y;
    return true;
}

static bool parse_opacity(txb_slice text, float *opacity)
{
    double divisor = txb_remove_css_unit(&text, "%") ? 100 : 1;
    double number = 0;
    bool is_number = txb_slice_to_number(text, &number);
    *opacity = txb_narrow_css_number(number / divisor);
    return is_number;
}

static bool parse_value(txb_env *env, txb_layer_key key, txb_slice value,
                        texbake_style_layer *layer)
{
    switch (key) {
    case TXB_LAYER_KEY_PAINT:
        return txb_parse_paint(env, value, &layer->paint);
    case TXB_LAYER_KEY_WIDTH:
        return parse_length(value, &layer->width) ||
               TXB_FAIL_SYNTAX(env, "a width in pixels", value);
    case TXB_LAYER_KEY_OFFSET:
        return parse_offset(value, layer) ||
               TXB_FAIL_SYNTAX(env, "an offset X,Y in whole pixels", value);
    case TXB_LAYER_KEY_BLUR:
        return parse_length(value, &layer->blur) || TXB_FAIL_SYNTAX(env, "a blur in pixels", value);
    case TXB_LAYER_KEY_SPREAD:
        return parse_length(value, &layer->spread) ||
               TXB_FAIL_SYNTAX(env, "a spread in pixels", value);
    case TXB_LAYER_KEY_JOIN: {
        size_t number = txb_slice_find_keyword(value, "round|miter|bevel");
        layer->join = number ? (texbake_join)(number - 1) : layer->join;
        return number || TXB_FAIL_SYNTAX(env, "the join round, miter or bevel", value);
    }
    case TXB_LAYER_KEY_ANGLE: {
        double degrees = 0;
        bool is_angle = txb_parse_css_angle(value, &degrees);
        layer->angle = (float)fmod(degrees, 360);
        return is_angle || TXB_FAIL_SYNTAX(env, "an angle in degrees", value);
    }
    case TXB_LAYER_KEY_SHADE:
        return txb_color_parse(value, &layer->shade) ||
               TXB_FAIL_SYNTAX(env, "a colour for the shade", value);
    default:
        return parse_opacity(value, &layer->opacity) ||
               TXB_FAIL_SYNTAX(env, "an opacity from 0 to 1, or a percentage", value);
    }
}

static bool append_choice(txb_env *env, txb_string *list, txb_slice name, bool is_last)
{
    const char *separator = is_last ? " or " : ", ";
    return txb_append_format(env, list, "%s%.*s", list->count ? separator : "",
                             TXB_SLICE_ARGS(name));
}

static bool reject_key(txb_env *env, texbake_layer_kind kind, txb_slice key)
{
    txb_string keys = {};
    txb_slice names = txb_slice_of(TXB_LAYER_KEY_NAMES);
    for (txb_layer_key candidate = 0; names.length; candidate++) {
        txb_slice name = txb_slice_split(&names, "|");
        if (txb_layer_has_key(kind, candidate) && !append_choice(env, &keys, name, !names.length))
            return false;
    }
    return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "expected key=value with the key %s, not '%.*s'",
                    keys.items, TXB_SLICE_ARGS(key));
}

static bool parse_kind(txb_env *env, txb_slice name, texbake_style_layer *layer)
{
    for (texbake_layer_kind kind = 0; kind < TXB_LAYER_KIND_COUNT; kind++) {
        if (txb_slice_is(name, txb_layer_kinds[kind].name)) {
            *layer = txb_get_default_layer(kind);
            return true;
        }
    }
    txb_string kinds = {};
    for (int i = 0; i < TXB_LAYER_KIND_COUNT; i++) {
        if (!append_choice(env, &kinds, txb_slice_of(txb_layer_kinds[i].name),
                           i + 1 == TXB_LAYER_KIND_COUNT))
            return false;
    }
    return TXB_FAIL_SYNTAX(env, kinds.items, name);
}

static bool parse_words(txb_env *env, txb_slice rest, texbake_style_layer *layer)
{
    if (!parse_kind(env, txb_split_css_list(&rest, TXB_CSS_WHITE_SPACE), layer))
        return false;
    unsigned seen_keys = 0;
    while (rest.length) {
        txb_slice word = txb_split_css_list(&rest, TXB_CSS_WHITE_SPACE);
        txb_slice value = word;
        txb_slice name = txb_slice_split(&value, "=");
        size_t number = txb_slice_find_keyword(name, TXB_LAYER_KEY_NAMES);
        txb_layer_key key = (txb_layer_key)(number ? number - 1 : TXB_LAYER_KEY_COUNT);
        if (name.length == word.length || !txb_layer_has_key(layer->kind, key))
            return reject_key(env, layer->kind, word);
        if (seen_keys >> key & 1)
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "%.*s is given twice",
                            TXB_SLICE_ARGS(name));
        seen_keys |= 1U << key;
        if (!parse_value(env, key, value, layer))
            return false;
    }
    return true;
}

bool txb_parse_layer(txb_env *env, txb_slice text, texbake_style_layer *layer)
{
    constexpr int MAX_QUOTED_LENGTH = 400;
    if (parse_words(env, text, layer) && txb_check_layer(env, layer))
        return true;
    return env->status != TEXBAKE_ERROR_MEMORY &&
           TXB_FAIL_CODE(env, env->status, "invalid-layer", "in the layer '%.*s': %s",
                         (int)TXB_MIN(text.length, (size_t)MAX_QUOTED_LENGTH), text.text,
                         env->message);
}
