/* A general compressor hashes every byte. These two match finders step by whole texels, and try the
 * texel to the left and the row above first, where nearly all of a text's matches are. */
#include "image/png_deflate.h"

#include <string.h>

#include <libdeflate.h>

#include "base/math.h"
#include "base/rgba32.h"
#include "image/deflate_block.h"
#include "image/texel_kernels.h"

constexpr int WORD_BYTES = 8;
constexpr int BLOCK_TOKEN_COUNT = 1 << 15; /* a block ends with the row that passes this */
constexpr int HASH_BITS = 12;
enum { FILTER_NONE = 0, FILTER_UP = 2 };

typedef struct band_encoder {
    txb_env *env;
    const txb_png_source *source;
    txb_png_band *band;
    size_t width, row_size; /* `row_size` counts the filter type's byte */
    txb_token *tokens, *next_token;
    txb_bit_stream stream;
} band_encoder;

/* Reads up to a word past `max_length`. */
static inline size_t get_match_length(const uint8_t *a, const uint8_t *b, size_t max_length)
{
    size_t length = 0;
    uint64_t difference = 0;
    while (!(difference = txb_load_64(a + length) ^ txb_load_64(b + length)) &&
           length + WORD_BYTES < max_length)
        length += WORD_BYTES;
    length += difference ? txb_lowest_bit(difference) / 8 : WORD_BYTES;
    return TXB_MIN(length, max_length);
}

static inline txb_token *add_match(txb_token *next, size_t length, txb_token distance)
{
    while (length > TXB_MAX_MATCH_LENGTH) {
        size_t part = TXB_MIN(length - TXB_MIN_MATCH_LENGTH, (size_t)TXB_MAX_MATCH_LENGTH);
        *next++ = txb_match_token(distance, part);
        length -= part;
    }
    *next++ = txb_match_token(distance, length);
    return next;
}

static inline txb_token *add_literals(txb_token *restrict next, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        next[i] = txb_literal_token(bytes[i]);
    return next + count;
}

static const uint8_t *get_row(const band_encoder *encoder, int y)
{
    return encoder->source->image.bytes + (size_t)y * (encoder->row_size - 1);
}

static bool can_match_row_above(const band_encoder *encoder, int y)
{
    return y > 0 && encoder->row_size <= TXB_MAX_MATCH_DISTANCE;
}

/* Adds filtered row `y` to the checksum, and writes a block if one is due. */
static bool finish_row(band_encoder *encoder, const uint8_t *row, int y)
{
    txb_png_band *band = encoder->band;
    band->adler32 = libdeflate_adler32(band->adler32, row, encoder->row_size);
    size_t token_count = (size_t)(encoder->next_token - encoder->tokens);
    if (token_count < BLOCK_TOKEN_COUNT && y + 1 < band->bottom)
        return true;
    encoder->next_token = encoder->tokens;
    txb_block_ending ending = y + 1 == encoder->source->image.height ? TXB_BLOCK_FINAL
                              : y + 1 == band->bottom                ? TXB_BLOCK_ALIGNED
                                                                     : TXB_BLOCK_UNALIGNED;
    return txb_deflate_block_write(encoder->env, &encoder->stream, encoder->tokens, token_count,
                                   ending);
}

/* Only alphas differ, so each step matches whole texels and the color of one more, and then gives
 * that texel's alpha as a literal. */
static txb_token *tokenize_alphas(txb_token *next, const uint8_t *alphas, const uint8_t *above,
                                  size_t width)
{
    constexpr int ABOVE_PENALTY = 1; /* in texels; pays for the longer distance code */
    const txb_token distances[] = {txb_distance_token(4), txb_distance_token(1 + 4 * width)};
    for (size_t x = 1; x < width; x++) {
        size_t left_length = get_match_length(alphas + x, alphas + x - 1, width - 1 - x);
        size_t above_length = get_match_length(alphas + x, above + x, width - 1 - x);
        bool is_above = above_length > left_length + ABOVE_PENALTY;
        size_t length = is_above ? above_length : left_length;
        x += length;
        next = add_match(next, 4 * length + 3, distances[is_above]);
        *next++ = txb_literal_token(alphas[x]);
    }
    return next;
}

static bool deflate_uniform_color(band_encoder *encoder)
{
    const txb_texel_kernels *kernels = TXB_BEST_BUILD(encoder->env, txb_texel_kernels);
    size_t width = encoder->width;
    size_t alpha_stride = width + WORD_BYTES;
    uint8_t *row = txb_scratch_allocate_zeroed(encoder->env, encoder->row_size, 1);
    uint8_t *alpha_rows = txb_scratch_allocate_zeroed(encoder->env, 2, alpha_stride);
    if (!row || !alpha_rows)
        return false;
    for (int y = TXB_MAX(encoder->band->top - 1, 0); y < encoder->band->bottom; y++) {
        uint8_t *alphas = alpha_rows + (y % 2 ? alpha_stride : 0);
        const uint8_t *above = alpha_rows + (y % 2 ? 0 : alpha_stride);
        kernels->take_alphas(alphas, get_row(encoder, y), width);
        if (y < encoder->band->top)
            continue;
        kernels->recolor(row + 1, get_row(encoder, y), width, *encoder->source->uniform_color);
        encoder->next_token =
            tokenize_alphas(add_literals(encoder->next_token, row, 1 + 4), alphas,
                            can_match_row_above(encoder, y) ? above : alphas - 1, width);
        if (!finish_row(encoder, row, y))
            return false;
    }
    return true;
}

/* The filtered rows of a band, and where each hash of four bytes last occurred in them. */
typedef struct match_window {
    uint8_t *bytes;
    uint32_t offset_by_hash[1 << HASH_BITS]; /* 0 for none */
} match_window;

/* Records `offset`, and returns the distance to the last one with its hash, or else `fallback`. */
static inline size_t update_hash(match_window *window, size_t offset, size_t fallback)
{
    uint32_t hash = txb_rgba32_load(window->bytes + offset) * 0x9E3779B1U >> (32 - HASH_BITS);
    size_t distance = offset - window->offset_by_hash[hash];
    window->offset_by_hash[hash] = (uint32_t)offset;
    return distance <= TXB_MAX_MATCH_DISTANCE ? distance : fallback;
}

static inline txb_token select_token(bool condition, txb_token if_true, txb_token if_false)
{
    return if_false ^ ((if_true ^ if_false) & -(txb_token)condition);
}

/* Emits one texel as the color to its left and a literal alpha, or as a match at `distance`, or as
 * literals. No branch between these could be predicted, so there is none. */
static inline txb_token *add_texel(txb_token *next, const uint8_t *texel, size_t distance)
{
    uint32_t value = txb_rgba32_load(texel);
    bool has_left_color = !txb_rgba32_with_alpha(value ^ txb_rgba32_load(texel - 4), 0);
    bool is_repeated = value == txb_rgba32_load(texel - distance);
    bool is_match = is_repeated && !has_left_color;
    add_literals(next, texel, 4);
    next[0] = select_token(is_match, txb_match_token(txb_distance_token(distance), 4), next[0]);
    next[0] = select_token(has_left_color, txb_match_token(txb_distance_token(4), 3), next[0]);
    next[1] = select_token(has_left_color, next[3], next[1]);
    return next + 4 - 3 * (size_t)is_match - 2 * (size_t)has_left_color;
}

/* Tokenizes the row at `start`. `above` is the distance to the row above, or is `texel_size`. */
[[gnu::always_inline]] static inline txb_token *tokenize_texels(txb_token *next,
                                                                match_window *window, size_t start,
                                                                size_t row_size, size_t above,
                                                                size_t texel_size)
{
    constexpr int MIN_LENGTH = 4;
    size_t end = start + row_size;
    next = add_literals(next, window->bytes + start, 1 + texel_size);
    for (size_t offset = start + 1 + texel_size; offset < end;) {
        const uint8_t *at = window->bytes + offset;
        size_t hashed = update_hash(window, offset, texel_size);
        uint64_t word = txb_load_64(at);
        int long_match_count = (word == txb_load_64(at - texel_size)) +
                               (word == txb_load_64(at - above)) +
                               (word == txb_load_64(at - hashed));
        if (texel_size == 4 && !long_match_count) {
            next = add_texel(next, at, hashed);
            offset += 4;
            continue;
        }
        size_t distance = texel_size;
        size_t length = get_match_length(at, at - distance, end - offset);
        const size_t candidates[] = {above, hashed};
        for (size_t i = 0; i < TXB_COUNT(candidates); i++) {
            size_t candidate_length = get_match_length(at, at - candidates[i], end - offset);
            bool is_longer = candidate_length > length;
            distance = is_longer ? candidates[i] : distance;
            length = is_longer ? candidate_length : length;
        }
        length -= length % texel_size;
        next = length >= MIN_LENGTH ? add_match(next, length, txb_distance_token(distance))
                                    : add_literals(next, at, texel_size);
        offset += length >= MIN_LENGTH ? length : texel_size;
    }
    return next;
}

static void filter_row(const band_encoder *encoder, int y, uint8_t *restrict out)
{
    size_t size = encoder->row_size - 1;
    const uint8_t *row = get_row(encoder, y);
    bool is_filtered = encoder->source->is_smooth && y > 0;
    *out++ = is_filtered ? FILTER_UP : FILTER_NONE;
    if (!is_filtered)
        memcpy(out, row, size);
    for (size_t i = 0; is_filtered && i < size; i++)
        out[i] = (uint8_t)(row[i] - (row - size)[i]);
    memset(out + size, 0, WORD_BYTES);
}

static bool deflate_texels(band_encoder *encoder)
{
    const txb_png_band *band = encoder->band;
    size_t row_size = encoder->row_size;
    size_t texel_size = (size_t)encoder->source->image.channels;
    int first_row = TXB_MAX(band->top - 1, 0);
    match_window *window = txb_scratch_allocate_zeroed(encoder->env, 1, sizeof *window);
    if (!window ||
        !(window->bytes = txb_scratch_allocate(
              encoder->env, (size_t)(band->bottom - first_row) * row_size + WORD_BYTES, 1)))
        return false;
    for (int y = first_row; y < band->bottom; y++) {
        size_t start = (size_t)(y - first_row) * row_size;
        filter_row(encoder, y, window->bytes + start);
        if (y < band->top)
            continue;
        size_t above = can_match_row_above(encoder, y) ? row_size : texel_size;
        /* A constant `texel_size` specializes the loop. */
        encoder->next_token =
            texel_size == 4
                ? tokenize_texels(encoder->next_token, window, start, row_size, above, 4)
                : tokenize_texels(encoder->next_token, window, start, row_size, above, 1);
        if (!finish_row(encoder, window->bytes + start, y))
            return false;
    }
    return true;
}

bool txb_png_deflate_band(txb_env *env, const txb_png_source *source, txb_png_band *band)
{
    size_t width = (size_t)source->image.width;
    size_t row_size = 1 + width * (size_t)source->image.channels;
    size_t band_size = row_size * (size_t)(band->bottom - band->top);
    txb_token *tokens =
        txb_scratch_allocate(env, TXB_MIN(band_size, BLOCK_TOKEN_COUNT + row_size), sizeof *tokens);
    band_encoder encoder = {env, source, band, width, row_size, tokens, tokens, {}};
    band->adler32 = 1;
    if (!tokens ||
        !(source->uniform_color ? deflate_uniform_color(&encoder) : deflate_texels(&encoder)))
        return false;
    band->blocks = (txb_slice){encoder.stream.bytes.items, encoder.stream.bytes.count};
    return true;
}
