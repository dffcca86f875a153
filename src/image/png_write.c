/* A PNG file is its signature and the chunks IHDR, IDAT and IEND. */
#include "image/png.h"

#include <string.h>

#include <libdeflate.h>

#include "base/bits.h"
#include "base/math.h"
#include "base/memory.h"
#include "image/png_deflate.h"
#include "platform/task_pool.h"

/* Bands depend only on the image, so the file does not depend on the thread count. */
constexpr int MAX_BAND_BYTES = 256 << 10;
constexpr int CHUNK_OVERHEAD = 12; /* its length, type and checksum */
constexpr int IHDR_SIZE = 13;

typedef struct compressed_band {
    txb_png_band band;
    void *heap_copy; /* of the blocks, since a worker's scratch memory lasts for one task */
} compressed_band;

typedef struct png_encoder {
    const txb_png_source *source;
    compressed_band *bands;
    size_t band_count;
} png_encoder;

static bool compress_band(void *worker, void *shared, size_t index)
{
    const png_encoder *encoder = shared;
    compressed_band *result = &encoder->bands[index];
    size_t height = (size_t)encoder->source->image.height;
    result->band = (txb_png_band){.top = (int)(height * index / encoder->band_count),
                                  .bottom = (int)(height * (index + 1) / encoder->band_count)};
    txb_slice *blocks = &result->band.blocks;
    if (!txb_png_deflate_band(worker, encoder->source, &result->band) ||
        !(result->heap_copy = txb_heap_allocate(worker, blocks->length)))
        return false;
    blocks->text = memcpy(result->heap_copy, blocks->text, blocks->length);
    return true;
}

/* The Adler-32 of two byte strings in a row, from that of each (RFC 1950). */
static uint32_t combine_adler32(uint32_t first, uint32_t second, uint64_t second_length)
{
    constexpr uint32_t MODULUS = 65521;
    uint32_t first_byte_sum = (first & 0xFFFF) + MODULUS - 1;
    uint64_t high = (first >> 16) + (second >> 16) + second_length * first_byte_sum;
    return (uint32_t)(high % MODULUS) << 16 | (first_byte_sum + (second & 0xFFFF)) % MODULUS;
}

/* Writes what surrounds the `size` bytes of data at `chunk` + 8, and returns the chunk's end. */
static uint8_t *finish_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    txb_store_big_32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    txb_store_big_32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_OVERHEAD + size;
}

static uint8_t *write_header_chunk(uint8_t *chunk, txb_image_view image)
{
    enum { COLOR_TYPE_GRAY = 0, COLOR_TYPE_RGBA = 6 };
    uint8_t *data = memset(chunk + 8, 0, IHDR_SIZE);
    txb_store_big_32(data, (uint32_t)image.width);
    txb_store_big_32(data + 4, (uint32_t)image.height);
    data[8] = 8; /* bits in a channel */
    data[9] = image.channels == 1 ? COLOR_TYPE_GRAY : COLOR_TYPE_RGBA;
    return finish_chunk(chunk, "IHDR", IHDR_SIZE);
}

static uint8_t *write_data_chunk(uint8_t *chunk, const png_encoder *encoder)
{
    txb_image_view image = encoder->source->image;
    uint64_t row_size = 1 + (uint64_t)image.width * (uint64_t)image.channels;
    uint8_t *at = chunk + 8;
    *at++ = 0x78; /* zlib's header: deflate, with the largest window */
    *at++ = 0x01;
    uint32_t adler32 = 1;
    for (size_t i = 0; i < encoder->band_count; i++) {
        const txb_png_band *band = &encoder->bands[i].band;
        memcpy(at, band->blocks.text, band->blocks.length);
        at += band->blocks.length;
        adler32 = combine_adler32(adler32, band->adler32,
                                  row_size * (uint64_t)(band->bottom - band->top));
    }
    txb_store_big_32(at, adler32);
    return finish_chunk(chunk, "IDAT", (size_t)(at + 4 - (chunk + 8)));
}

static bool write_chunks(txb_env *env, const png_encoder *encoder, txb_slice *file)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    constexpr int ZLIB_OVERHEAD = 6;
    size_t size = sizeof signature + IHDR_SIZE + ZLIB_OVERHEAD + 3 * (size_t)CHUNK_OVERHEAD;
    for (size_t i = 0; i < encoder->band_count; i++)
        size += encoder->bands[i].band.blocks.length;
    uint8_t *bytes = txb_scratch_allocate(env, size, 1);
    if (!bytes)
        return false;
    memcpy(bytes, signature, sizeof signature);
    uint8_t *at = write_header_chunk(bytes + sizeof signature, encoder->source->image);
    finish_chunk(write_data_chunk(at, encoder), "IEND", 0);
    *file = (txb_slice){(const char *)bytes, size};
    return true;
}

bool txb_png_write(txb_env *env, const txb_png_source *source, size_t thread_count, txb_slice *file)
{
    size_t band_count = txb_image_view_get_size(source->image) / MAX_BAND_BYTES + 1;
    band_count += band_count > 1 && band_count % 2; /* an even count suits most machines */
    band_count = TXB_MIN(band_count, (size_t)source->image.height);
    png_encoder encoder = {
        source, txb_scratch_allocate_zeroed(env, band_count, sizeof(compressed_band)), band_count};
    bool is_written = encoder.bands &&
                      txb_parallel_for(env, thread_count, compress_band, &encoder, band_count) &&
                      write_chunks(env, &encoder, file);
    for (size_t i = 0; encoder.bands && i < band_count; i++)
        txb_release(&env->allocator, encoder.bands[i].heap_copy);
    return is_written;
}
