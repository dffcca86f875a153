#include "style/blend_mode.h"

#include <math.h>

#include "base/rgba32.h"

/* A Porter-Duff operator weights each image by a function of the other image's alpha. */
typedef enum weight { ZERO, ONE, ALPHA, INVERSE_ALPHA } weight;

typedef struct operator_weights {
    weight source, destination;
} operator_weights;

static const operator_weights operators[] = {
    [TXB_BLEND_CLEAR] = {ZERO, ZERO},
    [TXB_BLEND_SOURCE] = {ONE, ZERO},
    [TXB_BLEND_DESTINATION] = {ZERO, ONE},
    [TXB_BLEND_SOURCE_OVER] = {ONE, INVERSE_ALPHA},
    [TXB_BLEND_DESTINATION_OVER] = {INVERSE_ALPHA, ONE},
    [TXB_BLEND_SOURCE_IN] = {ALPHA, ZERO},
    [TXB_BLEND_DESTINATION_IN] = {ZERO, ALPHA},
    [TXB_BLEND_SOURCE_OUT] = {INVERSE_ALPHA, ZERO},
    [TXB_BLEND_DESTINATION_OUT] = {ZERO, INVERSE_ALPHA},
    [TXB_BLEND_SOURCE_ATOP] = {ALPHA, INVERSE_ALPHA},
    [TXB_BLEND_DESTINATION_ATOP] = {INVERSE_ALPHA, ALPHA},
    [TXB_BLEND_XOR] = {INVERSE_ALPHA, INVERSE_ALPHA},
    [TXB_BLEND_PLUS] = {ONE, ONE},
};

static txb_box get_weighted_box(weight kind, txb_box own, txb_box other)
{
    return kind == ZERO ? (txb_box){} : kind == ALPHA ? txb_box_intersect(own, other) : own;
}

txb_box txb_get_blended_box(txb_blend_mode mode, txb_box source, txb_box destination)
{
    operator_weights weights = operators[TXB_MIN(mode, TXB_BLEND_PLUS)];
    return txb_box_union(get_weighted_box(weights.source, source, destination),
                         get_weighted_box(weights.destination, destination, source));
}

static uint8_t evaluate_weight(weight kind, uint8_t other_alpha)
{
    const uint8_t values[] = {0, 255, other_alpha, (uint8_t)(255 - other_alpha)};
    return values[kind];
}

static txb_pixel apply_operator(operator_weights weights, txb_pixel source, txb_pixel destination)
{
    uint8_t source_weight = evaluate_weight(weights.source, destination.a);
    uint8_t destination_weight = evaluate_weight(weights.destination, source.a);
    int sums[] = {source.r * source_weight + destination.r * destination_weight,
                  source.g * source_weight + destination.g * destination_weight,
                  source.b * source_weight + destination.b * destination_weight,
                  source.a * source_weight + destination.a * destination_weight};
    uint8_t result[4];
    for (size_t i = 0; i < 4; i++)
        result[i] = txb_divide_255((uint16_t)TXB_MIN(sums[i], 255 * 255));
    return (txb_pixel){result[0], result[1], result[2], result[3]};
}

static float blend_hard_light(float source, float backdrop)
{
    return source <= 0.5F ? 2 * source * backdrop : 1 - 2 * (1 - source) * (1 - backdrop);
}

static float blend_soft_light(float source, float backdrop)
{
    if (source <= 0.5F)
        return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop);
    float lightest =
        backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    return backdrop + (2 * source - 1) * (lightest - backdrop);
}

static float blend_color_dodge(float source, float backdrop)
{
    return backdrop == 0 ? 0 : backdrop >= 1 - source ? 1 : backdrop / (1 - source);
}

static float blend_channel(txb_blend_mode mode, float source, float backdrop)
{
    switch (mode) {
    case TXB_BLEND_SCREEN:
        return source + backdrop - source * backdrop;
    case TXB_BLEND_OVERLAY: /* NOLINTNEXTLINE(readability-suspicious-call-argument) */
        return blend_hard_light(backdrop, source);
    case TXB_BLEND_DARKEN:
        return TXB_MIN(source, backdrop);
    case TXB_BLEND_LIGHTEN:
        return TXB_MAX(source, backdrop);
    case TXB_BLEND_COLOR_DODGE:
        return blend_color_dodge(source, backdrop);
    case TXB_BLEND_COLOR_BURN:
        return 1 - blend_color_dodge(1 - source, 1 - backdrop);
    case TXB_BLEND_HARD_LIGHT:
        return blend_hard_light(source, backdrop);
    case TXB_BLEND_SOFT_LIGHT:
        return blend_soft_light(source, backdrop);
    case TXB_BLEND_DIFFERENCE:
        return fabsf(source - backdrop);
    case TXB_BLEND_EXCLUSION:
        return source + backdrop - 2 * source * backdrop;
    default:
        return source * backdrop;
    }
}

/* With straight alpha, from 0 to 1. */
typedef struct rgb_color {
    float r, g, b;
} rgb_color;

static float get_min_channel(rgb_color color)
{
    return fminf(color.r, fminf(color.g, color.b));
}

static float get_max_channel(rgb_color color)
{
    return fmaxf(color.r, fmaxf(color.g, color.b));
}

static float get_saturation(rgb_color color)
{
    return get_max_channel(color) - get_min_channel(color);
}

static float get_luminosity(rgb_color color)
{
    return 0.3F * color.r + 0.59F * color.g + 0.11F * color.b;
}

/* Scales each channel's difference from `from` by `factor`, and adds it to `to`. */
static rgb_color remap_color(rgb_color color, float from, float to, float factor)
{
    return (rgb_color){to + (color.r - from) * factor, to + (color.g - from) * factor,
                       to + (color.b - from) * factor};
}

static rgb_color set_saturation(rgb_color color, float saturation)
{
    float current = get_saturation(color);
    return remap_color(color, get_min_channel(color), 0, current > 0 ? saturation / current : 0);
}

/* Reduces the saturation as far as is needed to keep every channel in range. */
static rgb_color set_luminosity(rgb_color color, float luminosity)
{
    float current = get_luminosity(color);
    float below = current - get_min_channel(color);
    float above = get_max_channel(color) - current;
    float factor = below > luminosity ? luminosity / below : 1;
    if (above > 0 && above * factor > 1 - luminosity)
        factor = (1 - luminosity) / above;
    return remap_color(color, current, luminosity, factor);
}

static rgb_color blend_colors(txb_blend_mode mode, rgb_color source, rgb_color backdrop)
{
    switch (mode) {
    case TXB_BLEND_HUE:
        return set_luminosity(set_saturation(source, get_saturation(backdrop)),
                              get_luminosity(backdrop));
    case TXB_BLEND_SATURATION:
        return set_luminosity(set_saturation(backdrop, get_saturation(source)),
                              get_luminosity(backdrop));
    case TXB_BLEND_COLOR:
        return set_luminosity(source, get_luminosity(backdrop));
    case TXB_BLEND_LUMINOSITY:
        return set_luminosity(backdrop, get_luminosity(source));
    default:
        return (rgb_color){blend_channel(mode, source.r, backdrop.r),
                           blend_channel(mode, source.g, backdrop.g),
                           blend_channel(mode, source.b, backdrop.b)};
    }
}

static rgb_color unpremultiply_pixel(txb_pixel pixel)
{
    float alpha = pixel.a;
    return (rgb_color){(float)pixel.r / alpha, (float)pixel.g / alpha, (float)pixel.b / alpha};
}

static uint8_t add_overlap(uint8_t channel, float blended, uint8_t overlap)
{
    return (uint8_t)(channel + (int)(TXB_CLAMP(blended, 0, 1) * (float)overlap + 0.5F));
}

/* Each image shows where the other is absent, and the blended colour where they overlap. */
static txb_pixel apply_blend_mode(txb_blend_mode mode, txb_pixel source, txb_pixel backdrop)
{
    if (!source.a || !backdrop.a)
        return source.a ? source : backdrop;
    txb_pixel result = apply_operator(operators[TXB_BLEND_XOR], source, backdrop);
    uint8_t overlap = txb_multiply_255(source.a, backdrop.a);
    overlap = TXB_MIN(overlap, (uint8_t)(255 - result.a));
    rgb_color color =
        blend_colors(mode, unpremultiply_pixel(source), unpremultiply_pixel(backdrop));
    return (txb_pixel){add_overlap(result.r, color.r, overlap),
                       add_overlap(result.g, color.g, overlap),
                       add_overlap(result.b, color.b, overlap), (uint8_t)(result.a + overlap)};
}

void txb_blend_pixels(txb_blend_mode mode, const txb_pixel *source, txb_pixel *destination,
                      size_t count)
{
    /* Most pixels repeat the one before, and two clear pixels give a clear one in every mode. */
    uint64_t previous_operands = 0;
    txb_pixel result = {};
    for (size_t i = 0; i < count; i++) {
        uint64_t operands =
            (uint64_t)txb_rgba32_load(&source[i]) << 32 | txb_rgba32_load(&destination[i]);
        if (operands != previous_operands)
            result = mode <= TXB_BLEND_PLUS
                         ? apply_operator(operators[mode], source[i], destination[i])
                         : apply_blend_mode(mode, source[i], destination[i]);
        previous_operands = operands;
        destination[i] = result;
    }
}
