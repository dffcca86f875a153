#include "image/deflate_block.h"

#include <string.h>

#include "base/math.h"

constexpr int END_OF_BLOCK = 256;
constexpr int TOKEN_VALUES = 256 + TXB_MAX_MATCH_LENGTH + 1;
constexpr int SYMBOLS = 286; /* bytes, the end, and lengths */
constexpr int DISTANCES = 30;
constexpr int LONGEST_CODE = 15;
constexpr int HEADER_SYMBOLS = 19;
constexpr int LONGEST_HEADER_CODE = 7;
constexpr int MAX_TOKEN_BYTES = 6;
constexpr int MAX_OTHER_BYTES = 336; /* the header, the end, and a word that put() may spill */

typedef struct code {
    uint32_t bits; /* the first to be written is the lowest */
    uint32_t length;
} code;

typedef struct bit_writer {
    uint8_t *next;
    uint64_t held;
    unsigned count; /* of the bits held; below 8 between calls */
} bit_writer;

static uint32_t get_value(txb_token token)
{
    return token & 0x3FF;
}

static uint32_t get_distance_symbol(txb_token token)
{
    return token >> 10 & 0x3F;
}

/* Takes up to 56 bits. */
static inline void put(bit_writer *writer, uint64_t bits, unsigned count)
{
    writer->held |= bits << writer->count;
    writer->count += count;
    txb_store_64(writer->next, writer->held);
    writer->next += writer->count / 8;
    writer->held >>= writer->count & ~7U;
    writer->count %= 8;
}

/* Each symbol gets the power of two below its share of the code space. What that leaves over goes
 * to those that lost most. Unlike Huffman's method this needs no sorting, and it keeps to the
 * longest length by itself. At least two symbols must occur. */
static void choose_lengths(const uint32_t *counts, size_t count, unsigned longest, code *codes)
{
    uint32_t shares[SYMBOLS];
    uint32_t spare = 1U << longest;
    uint64_t total = counts[0];
    for (size_t i = 1; i < count; i++)
        total += counts[i];
    uint64_t scale = ((uint64_t)(spare - count) << 16) / total;
    for (size_t i = 0; i < count; i++) {
        shares[i] = (uint32_t)(counts[i] * scale >> 16) + 1;
        codes[i].length = counts[i] ? longest - txb_highest_bit(shares[i]) : 0;
        spare -= counts[i] ? 1U << (longest - codes[i].length) : 0;
    }
    for (uint32_t eighths = 14; spare; eighths -= TXB_MIN(eighths, 2U)) {
        for (size_t i = 0; i < count; i++) {
            uint32_t held = 1U << (longest - codes[i].length);
            if (codes[i].length > 1 && held <= spare && 8 * shares[i] >= eighths * held) {
                codes[i].length--;
                spare -= held;
            }
        }
    }
}

static uint32_t reverse(uint32_t bits, unsigned count)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return ((bits & 0xFF) << 8 | bits >> 8) >> (16 - count);
}

/* Codes count upwards through the symbols of each length, from the shortest. */
static void make_codes(const uint32_t *counts, size_t count, unsigned longest, code *codes)
{
    choose_lengths(counts, count, longest, codes);
    uint32_t of_length[LONGEST_CODE + 1] = {};
    uint32_t next[LONGEST_CODE + 1] = {};
    for (size_t i = 0; i < count; i++)
        of_length[codes[i].length]++;
    for (unsigned length = 2; length <= longest; length++)
        next[length] = (next[length - 1] + of_length[length - 1]) * 2;
    for (size_t i = 0; i < count; i++)
        codes[i].bits = reverse(next[codes[i].length]++, codes[i].length);
}

static void put_header(bit_writer *writer, const code codes[SYMBOLS + DISTANCES], bool is_last)
{
    constexpr int DYNAMIC_CODES = 2;
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[HEADER_SYMBOLS] = {};
    code lengths[HEADER_SYMBOLS];
    for (size_t i = 0; i < SYMBOLS + DISTANCES; i++)
        counts[codes[i].length]++;
    make_codes(counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE, lengths);

    put(writer, is_last, 1);
    put(writer, DYNAMIC_CODES, 2);
    put(writer, SYMBOLS - 257, 5);
    put(writer, DISTANCES - 1, 5);
    put(writer, HEADER_SYMBOLS - 4, 4);
    for (size_t i = 0; i < HEADER_SYMBOLS; i++)
        put(writer, lengths[order[i]].length, 3);
    for (size_t i = 0; i < SYMBOLS + DISTANCES; i++)
        put(writer, lengths[codes[i].length].bits, lengths[codes[i].length].length);
}

/* Four symbols share each power of two, and extra bits tell their lengths apart. */
static unsigned symbol_of_length(unsigned length, code *extra)
{
    *extra = (code){};
    if (length == TXB_MAX_MATCH_LENGTH)
        return SYMBOLS - 1;
    unsigned rest = length - TXB_MIN_MATCH_LENGTH;
    extra->length = txb_highest_bit(rest | 4) - 2;
    extra->bits = rest & ((1U << extra->length) - 1);
    return END_OF_BLOCK + 1 + 4 * extra->length + (rest >> extra->length);
}

/* The codes for symbols, and then those for distances. */
static void fit_codes(const txb_token *tokens, size_t count, code *codes)
{
    uint32_t value_counts[TOKEN_VALUES] = {};
    /* Runs of one symbol would stall on a single counter, so there are several. */
    uint32_t lanes[4][DISTANCES + 1] = {{1, 1}};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        value_counts[get_value(tokens[i])]++;
        lanes[i % 4][get_distance_symbol(tokens[i])]++;
    }
    uint32_t distance_counts[DISTANCES];
    for (size_t i = 0; i < DISTANCES; i++)
        distance_counts[i] = lanes[0][i] + lanes[1][i] + lanes[2][i] + lanes[3][i];
    uint32_t counts[SYMBOLS] = {[END_OF_BLOCK] = 1};
    memcpy(counts, value_counts, 256 * sizeof *counts);
    code extra;
    for (unsigned length = TXB_MIN_MATCH_LENGTH; length <= TXB_MAX_MATCH_LENGTH; length++)
        counts[symbol_of_length(length, &extra)] += value_counts[256 + length];
    make_codes(counts, SYMBOLS, LONGEST_CODE, codes);
    make_codes(distance_counts, DISTANCES, LONGEST_CODE, codes + SYMBOLS);
}

/* Bytes and matches take the same steps, since no branch between them could be predicted. */
static bit_writer put_tokens(bit_writer writer, const txb_token *tokens, size_t count,
                             const code *codes)
{
    /* A distance's extra bits are the distance less its symbol's base. `bits` has the base
     * subtracted already, modulo 2^32. */
    struct {
        uint32_t bits, extra_factor, length;
    } distances[DISTANCES + 1] = {};
    for (uint32_t symbol = 0, base = 0; symbol < DISTANCES; symbol++) {
        code distance = codes[SYMBOLS + symbol];
        uint32_t extra_length = TXB_MAX(symbol / 2, 1U) - 1;
        distances[symbol].bits = distance.bits - (base << distance.length);
        distances[symbol].extra_factor = 1U << distance.length;
        distances[symbol].length = distance.length + extra_length;
        base += 1U << extra_length;
    }
    code values[TOKEN_VALUES];
    memcpy(values, codes, 256 * sizeof *values);
    for (unsigned length = TXB_MIN_MATCH_LENGTH; length <= TXB_MAX_MATCH_LENGTH; length++) {
        code extra;
        code symbol = codes[symbol_of_length(length, &extra)];
        values[256 + length] =
            (code){symbol.bits | extra.bits << symbol.length, symbol.length + extra.length};
    }
    for (const txb_token *token = tokens; token < tokens + count; token++) {
        code value = values[get_value(*token)];
        auto distance = distances[get_distance_symbol(*token)];
        uint64_t distance_bits = distance.bits + (*token >> 16) * distance.extra_factor;
        put(&writer, value.bits | distance_bits << value.length, value.length + distance.length);
    }
    return writer;
}

bool txb_deflate_block_write(txb_env *env, txb_bit_stream *out, const txb_token *tokens,
                             size_t count, txb_block_ending ending)
{
    if (!TXB_RESERVE(env, &out->bytes, count * MAX_TOKEN_BYTES + MAX_OTHER_BYTES))
        return false;
    code codes[SYMBOLS + DISTANCES];
    fit_codes(tokens, count, codes);

    uint8_t *start = (uint8_t *)out->bytes.items;
    bit_writer writer = {start + out->bytes.count, out->last_bits, out->last_bit_count};
    put_header(&writer, codes, ending == TXB_BLOCK_FINAL);
    writer = put_tokens(writer, tokens, count, codes);
    put(&writer, codes[END_OF_BLOCK].bits, codes[END_OF_BLOCK].length);
    if (ending == TXB_BLOCK_ALIGNED)
        put(&writer, 0, 3); /* not final, and stored */
    if (ending != TXB_BLOCK_UNALIGNED)
        put(&writer, 0, -writer.count % 8);
    if (ending == TXB_BLOCK_ALIGNED)
        put(&writer, 0xFFFF0000, 32); /* a length of 0, and its complement */
    out->bytes.count = (size_t)(writer.next - start);
    out->last_bits = (uint8_t)writer.held;
    out->last_bit_count = writer.count;
    return true;
}
