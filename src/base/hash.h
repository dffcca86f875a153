#ifndef TXB_BASE_HASH_H
#define TXB_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* A hash, or any other 128 bits that identify something. */
typedef struct txb_hash128 {
    uint64_t low, high;
} txb_hash128;

txb_hash128 txb_hash(const void *bytes, size_t size);
txb_hash128 txb_hash_text(const char *text);

static inline bool txb_hash128_equals(txb_hash128 a, txb_hash128 b)
{
    return a.low == b.low && a.high == b.high;
}

/* For qsort() and bsearch(), on keys or on structs that start with one. */
int txb_hash128_compare(const void *a, const void *b);

#endif
