/* Small arithmetic. The rounding functions inline on every target, where floor() may be a call. */
#ifndef TXB_BASE_MATH_H
#define TXB_BASE_MATH_H

#include <stddef.h>
#include <stdint.h>

#define TXB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TXB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TXB_CLAMP(value, low, high) TXB_MIN(TXB_MAX(value, low), high)
#define TXB_COUNT(array) (sizeof(array) / sizeof *(array))

static inline int64_t txb_floor(double value)
{
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static inline int64_t txb_ceil(double value)
{
    return -txb_floor(-value);
}

/* Halves go up on both sides of zero, so a shape keeps its size wherever it stands. */
static inline int64_t txb_round(double value)
{
    return txb_floor(value + 0.5);
}

static inline size_t txb_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline int txb_power_of_two_above(int value)
{
    int power = 1;
    while (power < value)
        power *= 2;
    return power;
}

/* value / 255, rounded, for a value up to 255 * 255. It stays in 16 bits so that it vectorises. */
static inline uint8_t txb_divide_255(uint16_t value)
{
    uint16_t biased = (uint16_t)(value + 128);
    return (uint8_t)((uint16_t)(biased + (biased >> 8)) >> 8);
}

/* The product of two fractions of 255. */
static inline uint8_t txb_multiply_255(uint8_t a, uint8_t b)
{
    return txb_divide_255((uint16_t)(a * b));
}

static inline uint8_t txb_mix_255(uint8_t from, uint8_t to, uint8_t progress)
{
    return txb_divide_255((uint16_t)(from * (uint8_t)(255 - progress) + to * progress));
}

/* Pixels from (left, top) up to but without (right, bottom); y grows downwards. */
typedef struct txb_box {
    int left, top, right, bottom;
} txb_box;

static inline bool txb_box_is_empty(txb_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline txb_box txb_box_union(txb_box a, txb_box b)
{
    if (txb_box_is_empty(a) || txb_box_is_empty(b))
        return txb_box_is_empty(a) ? b : a;
    return (txb_box){TXB_MIN(a.left, b.left), TXB_MIN(a.top, b.top), TXB_MAX(a.right, b.right),
                     TXB_MAX(a.bottom, b.bottom)};
}

static inline txb_box txb_box_intersect(txb_box a, txb_box b)
{
    return (txb_box){TXB_MAX(a.left, b.left), TXB_MAX(a.top, b.top), TXB_MIN(a.right, b.right),
                     TXB_MIN(a.bottom, b.bottom)};
}

static inline bool txb_box_equals(txb_box a, txb_box b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline txb_box txb_box_move(txb_box box, int x, int y)
{
    return (txb_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

/* A quarter turn clockwise about the origin. */
static inline txb_box txb_box_rotate(txb_box box)
{
    return (txb_box){-box.bottom, box.left, -box.top, box.right};
}

static inline txb_box txb_box_unrotate(txb_box box)
{
    return (txb_box){box.top, -box.right, box.bottom, -box.left};
}

static inline txb_box txb_box_grow(txb_box box, int margin)
{
    return (txb_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline int txb_box_width(txb_box box)
{
    return box.right - box.left;
}

static inline int txb_box_height(txb_box box)
{
    return box.bottom - box.top;
}

#endif
