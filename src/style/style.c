#include "style/style.h"

#include <string.h>

#include "base/check.h"
#include "style/layer_kinds.h"

constexpr float MIN_FONT_SIZE = 0.01F;
constexpr int ALL_EMPHASIS = TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC |
                             TEXBAKE_EMPHASIS_UNDERLINE | TEXBAKE_EMPHASIS_STRIKE;

static bool check_font_owner(const txb_fonts *fonts, const texbake_font *font)
{
    return !font || font->owner == fonts ||
           TXB_FAIL(fonts->env, TEXBAKE_ERROR_ARGUMENT, "%s belongs to another context",
                    font->name);
}

bool txb_check_style_fonts(const txb_fonts *fonts, const texbake_style *style)
{
    txb_env *env = fonts->env;
    if (!TXB_CHECK_POINTER(env, style->font) ||
        (style->fallback_count && !TXB_CHECK_POINTER(env, style->fallbacks)) ||
        (style->span_count && !TXB_CHECK_POINTER(env, style->spans)))
        return false;
    for (size_t i = 0; i < style->fallback_count; i++) {
        if (!TXB_CHECK_POINTER(env, style->fallbacks[i]) ||
            !check_font_owner(fonts, style->fallbacks[i]))
            return false;
    }
    for (size_t i = 0; i < style->span_count; i++) {
        if (!check_font_owner(fonts, style->spans[i].font))
            return false;
    }
    return check_font_owner(fonts, style->font);
}

bool txb_check_font_files(const txb_style *style)
{
    const texbake_style *options = &style->options;
    for (size_t i = 0; i < options->fallback_count; i++) {
        if (!txb_font_check_file(options->fallbacks[i]))
            return false;
    }
    for (size_t i = 0; i < options->span_count; i++) {
        if (options->spans[i].font && !txb_font_check_file(options->spans[i].font))
            return false;
    }
    return txb_font_check_file(options->font);
}

static bool check_span(txb_env *env, size_t text_length, const texbake_span *span)
{
    if (span->start > span->end || span->end > text_length)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "a span from %zu to %zu does not lie within the text's %zu bytes",
                        span->start, span->end, text_length);
    return (span->size == 0 ||
            TXB_CHECK_RANGE(env, span->size, MIN_FONT_SIZE, TEXBAKE_MAX_FONT_SIZE)) &&
           TXB_CHECK_CHOICE(env, span->emphasis, ALL_EMPHASIS) &&
           TXB_CHECK_RANGE(env, span->baseline_shift, -TEXBAKE_MAX_FONT_SIZE,
                           TEXBAKE_MAX_FONT_SIZE) &&
           (!span->has_outline || TXB_CHECK_RANGE(env, span->outline, 0, TEXBAKE_MAX_OUTLINE));
}

static bool check_layers(txb_env *env, const texbake_style *style)
{
    if (style->layer_count &&
        (!txb_check_range(env, "layer_count", (double)style->layer_count, 0, TEXBAKE_MAX_LAYERS) ||
         !TXB_CHECK_POINTER(env, style->layers)))
        return false;
    for (size_t i = 0; i < style->layer_count; i++) {
        if (!txb_check_layer(env, &style->layers[i]))
            return TXB_FAIL(env, env->status, "in layers[%zu]: %s", i, env->message);
    }
    return true;
}

static bool check_values(txb_env *env, size_t text_length, const texbake_style *style)
{
    const int max_side = TEXBAKE_MAX_IMAGE_SIDE;
    const int max_size = TEXBAKE_MAX_FONT_SIZE;
    for (size_t i = 0; i < style->span_count; i++) {
        if (!check_span(env, text_length, &style->spans[i]))
            return false;
    }
    return TXB_CHECK_RANGE(env, style->size, MIN_FONT_SIZE, max_size) &&
           (style->min_size == 0 ||
            TXB_CHECK_RANGE(env, style->min_size, MIN_FONT_SIZE, max_size)) &&
           TXB_CHECK_RANGE(env, style->width, 0, max_side) &&
           TXB_CHECK_RANGE(env, style->height, 0, max_side) &&
           TXB_CHECK_RANGE(env, style->max_lines, 0, TEXBAKE_MAX_TEXT_BYTES) &&
           TXB_CHECK_RANGE(env, style->line_height, 0, max_side) &&
           TXB_CHECK_RANGE(env, style->line_scale, 0.1F, 10) &&
           TXB_CHECK_RANGE(env, style->letter_spacing, -max_size, max_size) &&
           TXB_CHECK_RANGE(env, style->outline, 0, TEXBAKE_MAX_OUTLINE) &&
           TXB_CHECK_RANGE(env, style->shadow.x, -max_side, max_side) &&
           TXB_CHECK_RANGE(env, style->shadow.y, -max_side, max_side) &&
           TXB_CHECK_RANGE(env, style->shadow.blur, 0, TEXBAKE_MAX_BLUR) &&
           TXB_CHECK_RANGE(env, style->gamma, 0.1F, 10) &&
           TXB_CHECK_RANGE(env, style->padding, 0, max_side) &&
           TXB_CHECK_CHOICE(env, style->emphasis, ALL_EMPHASIS) &&
           TXB_CHECK_CHOICE(env, style->direction, TEXBAKE_DIRECTION_RTL) &&
           TXB_CHECK_CHOICE(env, style->missing, TEXBAKE_MISSING_SKIP) &&
           TXB_CHECK_CHOICE(env, style->align, TEXBAKE_ALIGN_JUSTIFY) &&
           TXB_CHECK_CHOICE(env, style->valign, TEXBAKE_VALIGN_BOTTOM) &&
           TXB_CHECK_CHOICE(env, style->writing_mode, TEXBAKE_WRITING_MODE_VERTICAL_RL) &&
           TXB_CHECK_CHOICE(env, style->align_box, TEXBAKE_ALIGN_BOX_INK) &&
           TXB_CHECK_CHOICE(env, style->word_break, TEXBAKE_WORD_BREAK_KEEP_ALL) &&
           TXB_CHECK_CHOICE(env, style->digits, TEXBAKE_DIGITS_TABULAR) &&
           TXB_CHECK_CHOICE(env, style->overflow, TEXBAKE_OVERFLOW_SHRINK) &&
           TXB_CHECK_CHOICE(env, style->hinting, TEXBAKE_HINTING_FULL) &&
           TXB_CHECK_CHOICE(env, style->pixel, TEXBAKE_PIXEL_ON) &&
           TXB_CHECK_CHOICE(env, style->markup_syntax, TEXBAKE_MARKUP_TMP) &&
           TXB_CHECK_CHOICE(env, style->unknown_tags, TEXBAKE_UNKNOWN_TAGS_TEXT) &&
           TXB_CHECK_CHOICE(env, style->bounds, TEXBAKE_BOUNDS_INK) &&
           TXB_CHECK_CHOICE(env, style->type, TEXBAKE_TYPE_MTSDF) &&
           TXB_CHECK_RANGE(env, style->range, 1, TEXBAKE_MAX_RANGE) &&
           TXB_CHECK_RANGE(env, style->scale, 1 / (float)TEXBAKE_MAX_SCALE, TEXBAKE_MAX_SCALE) &&
           check_layers(env, style);
}

static bool check_distance_field(txb_env *env, const txb_style *style)
{
    const texbake_color white = {255, 255, 255, 255};
    bool has_color = !txb_color_equals(style->stack.text_fill->paint.color, white) ||
                     style->options.background.a;
    bool has_effect = style->stack.count > 1 || style->options.gamma != 1;
    return !(has_color || has_effect) ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                    "a distance field holds only a shape; add %s in the shader",
                    has_color ? "colours" : "outlines, shadows, other layers and gamma");
}

static void *copy_array(txb_env *env, const void *items, size_t count, size_t item_size)
{
    void *copy = txb_scratch_allocate(env, count, item_size);
    return copy ? memcpy(copy, items, count * item_size) : nullptr;
}

static bool copy_fallbacks(txb_env *env, texbake_style *style)
{
    return !style->fallback_count ||
           (style->fallbacks =
                copy_array(env, style->fallbacks, style->fallback_count, sizeof(texbake_font *)));
}

static bool copy_scaled_spans(txb_env *env, texbake_style *style)
{
    if (!style->span_count)
        return true;
    texbake_span *spans = copy_array(env, style->spans, style->span_count, sizeof *spans);
    for (size_t i = 0; spans && i < style->span_count; i++) {
        spans[i].size *= style->scale;
        spans[i].outline *= style->scale;
        spans[i].baseline_shift *= style->scale;
    }
    style->spans = spans;
    return spans;
}

static bool copy_scaled_layers(txb_env *env, texbake_style *style)
{
    if (!style->layer_count)
        return true;
    texbake_style_layer *layers =
        copy_array(env, style->layers, style->layer_count, sizeof *layers);
    for (size_t i = 0; layers && i < style->layer_count; i++) {
        layers[i].width *= style->scale;
        layers[i].blur *= style->scale;
        layers[i].spread *= style->scale;
        if (txb_layer_has_key(layers[i].kind, TXB_LAYER_KEY_OFFSET)) {
            layers[i].offset_x = txb_scale_length(layers[i].offset_x, style->scale);
            layers[i].offset_y = txb_scale_length(layers[i].offset_y, style->scale);
        }
    }
    style->layers = layers;
    return layers;
}

/* The scaled values must be within the limits too. */
static bool apply_scale(txb_env *env, size_t text_length, texbake_style *style)
{
    if (style->scale == 1)
        return true;
    float *const lengths[] = {&style->size,           &style->min_size, &style->line_height,
                              &style->letter_spacing, &style->outline,  &style->shadow.blur};
    int *const whole_lengths[] = {&style->width, &style->height, &style->padding, &style->shadow.x,
                                  &style->shadow.y};
    for (size_t i = 0; i < TXB_COUNT(lengths); i++)
        *lengths[i] *= style->scale;
    for (size_t i = 0; i < TXB_COUNT(whole_lengths); i++)
        *whole_lengths[i] = txb_scale_length(*whole_lengths[i], style->scale);
    style->range = TXB_MAX(style->range * style->scale, 1);
    return check_values(env, text_length, style) ||
           TXB_FAIL(env, env->status, "at a scale of %g, %s", style->scale, env->message);
}

bool txb_resolve_style(const txb_fonts *fonts, const txb_icons *icons, const texbake_style *source,
                       size_t text_length, txb_style *style)
{
    txb_env *env = fonts->env;
    texbake_style *options = &style->options;
    *options = *source;
    return txb_check_style_fonts(fonts, source) && check_values(env, text_length, source) &&
           copy_fallbacks(env, options) && copy_scaled_spans(env, options) &&
           copy_scaled_layers(env, options) && apply_scale(env, text_length, options) &&
           txb_resolve_layer_stack(&(txb_paint_environment){env, icons, options->scale}, options,
                                   &style->stack) &&
           (!txb_is_distance_field(source->type) || check_distance_field(env, style));
}
