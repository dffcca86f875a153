/* Pixels are handled as 32-bit words. No sum here can carry from one byte into the next: a
 * premultiplied channel is at most its alpha, and the alphas add up to at most 255. */
#include "style/blend_kernels.h"

/* Outlines and shadows are most often opaque black, which needs no multiplying. */
typedef enum paint_case { BLACK, SOLID, PATTERN } paint_case;

static inline void blend_row(uint8_t *restrict rgba, const uint8_t *restrict weights, size_t count,
                             txb_color_span paint, paint_case kind, bool is_behind)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t front = txb_rgba32_load(rgba + 4 * i);
        uint8_t weight = weights ? weights[i] : 255;
        if (is_behind)
            weight = txb_multiply_255(weight, (uint8_t)(255 - txb_rgba32_alpha(front)));
        uint32_t added = kind == BLACK
                             ? txb_rgba32_of_alpha(weight)
                             : txb_rgba32_scale(txb_load_paint(paint, i, kind == SOLID), weight);
        txb_rgba32_store(rgba + 4 * i, front + added);
    }
}

static inline void blend_paint(uint8_t *restrict rgba, const uint8_t *restrict weights,
                               size_t count, txb_color_span paint, bool is_behind)
{
    if (paint.colors && weights)
        blend_row(rgba, weights, count, paint, PATTERN, is_behind);
    else if (paint.colors)
        blend_row(rgba, nullptr, count, paint, PATTERN, is_behind);
    else if (!weights)
        blend_row(rgba, nullptr, count, paint, SOLID, is_behind);
    else if (txb_rgba32_load(&paint.color) == txb_rgba32_of_alpha(255))
        blend_row(rgba, weights, count, paint, BLACK, is_behind);
    else
        blend_row(rgba, weights, count, paint, SOLID, is_behind);
}

[[gnu::flatten]] static void add_paint(uint8_t *restrict rgba, const uint8_t *restrict weights,
                                       size_t count, txb_color_span paint)
{
    blend_paint(rgba, weights, count, paint, false);
}

[[gnu::flatten]] static void blend_destination_over(uint8_t *restrict rgba,
                                                    const uint8_t *restrict weights, size_t count,
                                                    txb_color_span paint)
{
    blend_paint(rgba, weights, count, paint, true);
}

static void subtract_paint(uint8_t *result, const uint8_t *area, const uint8_t *weights,
                           size_t count, txb_color_span paint)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = paint.colors ? (uint8_t)txb_rgba32_alpha(txb_load_paint(paint, i, false))
                                     : paint.color.a;
        result[i] = (uint8_t)(area[i] - (weights ? txb_multiply_255(alpha, weights[i]) : alpha));
    }
}

const txb_blend_kernels TXB_THIS_BUILD(txb_blend_kernels) = {
    .add_paint = add_paint,
    .subtract_paint = subtract_paint,
    .blend_destination_over = blend_destination_over,
};
