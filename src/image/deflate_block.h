/* One block of a deflate stream (RFC 1951), with Huffman codes of its own. */
#ifndef TXB_IMAGE_DEFLATE_BLOCK_H
#define TXB_IMAGE_DEFLATE_BLOCK_H

#include "base/array.h"
#include "base/bits.h"

constexpr int TXB_MIN_MATCH_LENGTH = 3;
constexpr int TXB_MAX_MATCH_LENGTH = 258;
constexpr int TXB_MAX_MATCH_DISTANCE = 1 << 15;
constexpr int TXB_NO_DISTANCE = 30; /* a symbol past the format's, which is written as no bits */

/* A literal or a match. Bits 0-9 hold the byte, or 256 plus the match length; bits 10-15 the
 * distance symbol; and bits 16-31 the distance minus 1. */
typedef uint32_t txb_token;

static inline txb_token txb_literal_token(uint8_t byte)
{
    return byte | (uint32_t)TXB_NO_DISTANCE << 10;
}

/* A match that has no length yet. Two symbols share each power of two. */
static inline txb_token txb_distance_token(size_t distance)
{
    uint32_t rest = (uint32_t)(distance - 1) % TXB_MAX_MATCH_DISTANCE;
    uint32_t extra_bit_count = txb_highest_bit(rest | 2) - 1;
    return (2 * extra_bit_count + (rest >> extra_bit_count)) << 10 | rest << 16;
}

static inline txb_token txb_match_token(txb_token distance, size_t length)
{
    return distance | (uint32_t)(256 + length);
}

/* All zero is empty. */
typedef struct txb_bit_stream {
    txb_string bytes;
    uint8_t last_bits; /* that do not fill a byte yet */
    unsigned last_bit_count;
} txb_bit_stream;

typedef enum txb_block_ending {
    TXB_BLOCK_UNALIGNED,
    TXB_BLOCK_ALIGNED, /* an empty stored block follows, which ends on a byte boundary */
    TXB_BLOCK_FINAL    /* the stream's last, padded to a byte boundary */
} txb_block_ending;

/* `count` is at least 1. */
bool txb_deflate_block_write(txb_env *env, txb_bit_stream *out, const txb_token *tokens,
                             size_t count, txb_block_ending ending);

#endif
