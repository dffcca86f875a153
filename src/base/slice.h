/* Parts of a string, and the ASCII parsing done on them. None of it depends on the locale. */
#ifndef TXB_BASE_SLICE_H
#define TXB_BASE_SLICE_H

#include <stddef.h>

typedef struct txb_slice {
    const char *text;
    size_t length;
} txb_slice;

/* The two arguments for "%.*s". A long slice is cut, so that the rest of a message fits. */
#define TXB_SLICE_ARGS(slice) ((slice).length < 80 ? (int)(slice).length : 80), (slice).text

/* NULL gives an empty slice. */
txb_slice txb_slice_of(const char *string);

/* These ignore ASCII letter case. */
bool txb_slice_equals(txb_slice a, txb_slice b);
bool txb_slice_is(txb_slice slice, const char *word);
/* The place of a slice among words such as "red|dark red", counted from 1; 0 if it is not there. */
size_t txb_slice_find_keyword(txb_slice slice, const char *words);

/* Unlike those, these heed letter case. */
bool txb_slices_match(txb_slice a, txb_slice b);
bool txb_starts_with(const char *text, const char *prefix);

/* Unlike strchr(), this is false for a zero byte, which a slice may hold. */
bool txb_is_one_of(char c, const char *characters);

/* Takes from `rest` up to the first of `separators`, and returns that part without outer spaces. */
txb_slice txb_slice_split(txb_slice *rest, const char *separators);

/* -1 for any other character. */
static inline int txb_hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Reads a whole slice as a decimal number, such as -1.5. */
bool txb_slice_to_number(txb_slice slice, double *number);

#endif
