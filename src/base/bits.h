/* Words as bits. */
#ifndef TXB_BASE_BITS_H
#define TXB_BASE_BITS_H

#include <stdint.h>
#include <string.h>

/* These two are little-endian on every machine, and compile to one move on most. */
static inline uint64_t txb_load_64(const uint8_t *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline void txb_store_64(uint8_t *at, uint64_t word)
{
    for (int i = 0; i < 8; i++)
        at[i] = (uint8_t)(word >> 8 * i);
}

static inline void txb_store_big_32(uint8_t *at, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* The places of the highest and the lowest bit that is set, in a word that has one. */
static inline unsigned txb_highest_bit(uint64_t word)
{
    return 63U - (unsigned)__builtin_clzll(word);
}

static inline unsigned txb_lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

#endif
