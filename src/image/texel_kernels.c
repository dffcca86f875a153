#include "image/texel_kernels.h"

#include "base/rgba32.h"

/* The colour at the pixel's alpha differs from the pixel in these bits. */
static inline uint32_t mismatch(uint32_t color, uint32_t pixel)
{
    return txb_rgba32_scale(txb_rgba32_with_alpha(color, UINT32_MAX), txb_rgba32_alpha(pixel)) ^
           pixel;
}

static bool has_color(const uint8_t *rgba, size_t count, texbake_color color)
{
    uint32_t word = txb_rgba32_load(&color);
    uint32_t mismatches = 0;
    for (size_t i = 0; i < count; i++)
        mismatches |= mismatch(word, txb_rgba32_load(rgba + 4 * i));
    return !mismatches;
}

static void recolor(uint8_t *restrict out, const uint8_t *restrict rgba, size_t count,
                    texbake_color color)
{
    uint32_t word = txb_rgba32_load(&color);
    for (size_t i = 0; i < count; i++)
        txb_rgba32_store(out + 4 * i, txb_rgba32_with_alpha(word, txb_rgba32_load(rgba + 4 * i)));
}

static void take_alphas(uint8_t *restrict alphas, const uint8_t *restrict rgba, size_t count)
{
    for (size_t i = 0; i < count; i++)
        alphas[i] = (uint8_t)txb_rgba32_alpha(txb_rgba32_load(rgba + 4 * i));
}

static inline uint32_t more_opaque(uint32_t a, uint32_t b)
{
    return txb_rgba32_alpha(b) > txb_rgba32_alpha(a) ? b : a;
}

static void pick_most_opaque(uint8_t *restrict out, const uint8_t *first, const uint8_t *second,
                             const uint8_t *third, size_t count)
{
    for (size_t i = 0; i < 4 * count; i += 4) {
        uint32_t rest = more_opaque(txb_rgba32_load(second + i), txb_rgba32_load(third + i));
        txb_rgba32_store(out + i, more_opaque(txb_rgba32_load(first + i), rest));
    }
}

/* Each channel is (255 c + a / 2) / a. The half that is added keeps the float's error from
 * crossing a whole number, so this equals the division of integers, which does not vectorise. */
static inline uint32_t unpremultiply_pixel(uint32_t pixel)
{
    int32_t alpha = (int32_t)txb_rgba32_alpha(pixel);
    float inverse = 1 / (float)TXB_MAX(alpha, 1);
    uint32_t straight = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int32_t scaled = (int32_t)(pixel >> shift & 0xFF) * 255 + (alpha >> 1);
        int32_t channel = (int32_t)(((float)scaled + 0.5F) * inverse);
        straight |= (uint32_t)TXB_MIN(channel, 255) << shift;
    }
    return straight;
}

static void unpremultiply(uint8_t *restrict out, const uint8_t *rgba, const uint8_t *neighbors,
                          size_t count)
{
    for (size_t i = 0; i < 4 * count; i += 4) {
        uint32_t pixel = txb_rgba32_load(rgba + i);
        uint32_t own = unpremultiply_pixel(pixel);
        uint32_t borrowed = unpremultiply_pixel(txb_rgba32_load(neighbors + i));
        txb_rgba32_store(out + i,
                         txb_rgba32_with_alpha(mismatch(borrowed, pixel) ? own : borrowed, pixel));
    }
}

const txb_texel_kernels TXB_THIS_BUILD(txb_texel_kernels) = {has_color, recolor, take_alphas,
                                                             pick_most_opaque, unpremultiply};
