/* RGBA pixels as 32-bit words, which vectorise far better than their bytes do. */
#ifndef TXB_BASE_RGBA32_H
#define TXB_BASE_RGBA32_H

#include <string.h>

#include "base/color.h"

static inline uint32_t txb_rgba32_load(const void *pixel)
{
    uint32_t word = 0;
    memcpy(&word, pixel, sizeof word);
    return word;
}

static inline void txb_rgba32_store(void *pixel, uint32_t word)
{
    memcpy(pixel, &word, sizeof word);
}

static inline int txb_rgba32_alpha_shift(void)
{
    bool is_little_endian = txb_rgba32_load(&(txb_pixel){.r = 1}) == 1;
    return is_little_endian ? 24 : 0;
}

static inline uint32_t txb_rgba32_alpha(uint32_t word)
{
    return word >> txb_rgba32_alpha_shift() & 0xFF;
}

/* Black. */
static inline uint32_t txb_rgba32_of_alpha(uint32_t alpha)
{
    return alpha << txb_rgba32_alpha_shift();
}

/* The colour of one word, with the alpha of another. */
static inline uint32_t txb_rgba32_with_alpha(uint32_t color, uint32_t other)
{
    uint32_t mask = txb_rgba32_of_alpha(255);
    return (color & ~mask) | (other & mask);
}

/* txb_mix_255() on all four channels, two at a time. */
static inline uint32_t txb_rgba32_mix(uint32_t from, uint32_t to, uint32_t progress)
{
    const uint32_t mask = 0x00FF00FF;
    uint32_t even = (from & mask) * (255 - progress) + (to & mask) * progress + 0x00800080;
    uint32_t odd = (from >> 8 & mask) * (255 - progress) + (to >> 8 & mask) * progress + 0x00800080;
    return ((even + (even >> 8 & mask)) >> 8 & mask) | ((odd + (odd >> 8 & mask)) & ~mask);
}

/* txb_multiply_255() on all four channels. */
static inline uint32_t txb_rgba32_scale(uint32_t word, uint32_t weight)
{
    return txb_rgba32_mix(0, word, weight);
}

#endif
