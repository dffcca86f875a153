/* Formats numbers for descriptors, faster than printf() and regardless of the C locale. Each
 * function writes at most TXB_MAX_DECIMAL_LENGTH bytes and no terminator, and returns their end. */
#ifndef TXB_BASE_DECIMAL_H
#define TXB_BASE_DECIMAL_H

#include <math.h>

#include "base/math.h"

constexpr int TXB_MAX_DECIMAL_LENGTH = 24;

static inline char *txb_write_integer(char *out, int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    *out = '-';
    out += value < 0;
    char *end = out + 1;
    for (uint64_t limit = 10; magnitude >= limit; limit *= 10)
        end++;
    for (char *digit = end; digit > out; magnitude /= 10)
        *--digit = (char)('0' + magnitude % 10);
    return end;
}

/* Rounds to four decimal places, and omits trailing zeros. */
static inline char *txb_write_decimal(char *out, double value)
{
    constexpr int SCALE = 10000;
    int64_t scaled = txb_round(fabs(value) * SCALE);
    *out = '-';
    out = txb_write_integer(out + (value < 0 && scaled), scaled / SCALE);
    int fraction = (int)(scaled % SCALE);
    if (fraction)
        *out++ = '.';
    for (; fraction; fraction = fraction * 10 % SCALE)
        *out++ = (char)('0' + fraction * 10 / SCALE);
    return out;
}

#endif
