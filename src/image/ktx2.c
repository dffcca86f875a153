/* An uncompressed KTX 2.0 file: header, level index, data format descriptor, key/value data, and
 * then the levels from the smallest to the largest. */
#include "image/ktx2.h"

#include <string.h>

#include "base/math.h"

enum { VK_FORMAT_R8_UNORM = 9, VK_FORMAT_R8G8B8A8_UNORM = 37, VK_FORMAT_R8G8B8A8_SRGB = 43 };
enum { HEADER_SIZE = 80, INDEX_ENTRY_SIZE = 24, DESCRIPTOR_BLOCK_SIZE = 24, SAMPLE_SIZE = 16 };

static const char writer[] = "KTXwriter\0texbake";

static void put_32(uint8_t **at, size_t value)
{
    for (int i = 0; i < 4; i++)
        *(*at)++ = (uint8_t)(value >> 8 * i);
}

static void put_64(uint8_t **at, size_t value)
{
    put_32(at, value); /* the limit on an image keeps every offset within 32 bits */
    put_32(at, 0);
}

static void put_descriptor(uint8_t **at, size_t channels, bool is_srgb, bool is_premultiplied)
{
    enum { VERSION = 2, MODEL_RGBSDA = 1, PRIMARIES_BT709 = 1 };
    enum { TRANSFER_LINEAR = 1, TRANSFER_SRGB };
    enum { CHANNEL_ALPHA = 15, QUALIFIER_LINEAR = 0x10 };
    size_t block_size = DESCRIPTOR_BLOCK_SIZE + channels * SAMPLE_SIZE;
    size_t transfer = is_srgb ? TRANSFER_SRGB : TRANSFER_LINEAR;
    put_32(at, 4 + block_size);
    put_32(at, 0); /* Khronos's basic descriptor */
    put_32(at, VERSION | block_size << 16);
    put_32(at,
           MODEL_RGBSDA | PRIMARIES_BT709 << 8 | transfer << 16 | (size_t)is_premultiplied << 24);
    put_32(at, 0);        /* a block is one texel */
    put_64(at, channels); /* bytes in each plane */
    for (size_t i = 0; i < channels; i++) {
        size_t type = i < 3 ? i : CHANNEL_ALPHA | (is_srgb ? QUALIFIER_LINEAR : 0U);
        put_32(at, 8 * i | 7 << 16 | type << 24); /* first bit, and bits less one */
        put_64(at, 0);                            /* position, and the lowest value */
        put_32(at, 255);
    }
}

static void put_header(uint8_t **at, txb_image_view image, size_t level_count, bool is_srgb)
{
    static const uint8_t identifier[] = {0xAB, 'K',  'T',  'X',  ' ',  '2',
                                         '0',  0xBB, '\r', '\n', 0x1A, '\n'};
    memcpy(*at, identifier, sizeof identifier);
    *at += sizeof identifier;
    size_t rgba_format = is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    put_32(at, image.channels == 1 ? VK_FORMAT_R8_UNORM : rgba_format);
    put_32(at, 1); /* bytes in a channel */
    put_32(at, (size_t)image.width);
    put_32(at, (size_t)image.height);
    put_64(at, 0); /* no depth, no layers */
    put_32(at, 1); /* faces */
    put_32(at, level_count);
    put_32(at, 0); /* no supercompression */
}

bool txb_ktx2_write(txb_env *env, const txb_image_view *levels, size_t level_count,
                    txb_ktx2_color color, txb_slice *file)
{
    size_t channels = (size_t)levels->channels;
    size_t descriptor_at = HEADER_SIZE + level_count * INDEX_ENTRY_SIZE;
    size_t descriptor_size = 4 + DESCRIPTOR_BLOCK_SIZE + channels * SAMPLE_SIZE;
    size_t keys_at = descriptor_at + descriptor_size;
    size_t keys_size = txb_round_up(4 + sizeof writer, 4);
    size_t offsets[TXB_MAX_LEVEL_COUNT];
    size_t size = keys_at + keys_size;
    for (size_t i = level_count; i-- > 0;) {
        offsets[i] = txb_round_up(size, 4);
        size = offsets[i] + txb_image_view_get_size(levels[i]);
    }
    uint8_t *bytes = txb_scratch_allocate_zeroed(env, size, 1);
    if (!bytes)
        return false;

    uint8_t *at = bytes;
    bool is_srgb = channels == 4 && color != TXB_KTX2_DATA;
    put_header(&at, *levels, level_count, is_srgb);
    put_32(&at, descriptor_at);
    put_32(&at, descriptor_size);
    put_32(&at, keys_at);
    put_32(&at, keys_size);
    at = bytes + HEADER_SIZE;
    for (size_t i = 0; i < level_count; i++) {
        put_64(&at, offsets[i]);
        put_64(&at, txb_image_view_get_size(levels[i]));
        put_64(&at, txb_image_view_get_size(levels[i])); /* uncompressed */
        memcpy(bytes + offsets[i], levels[i].bytes, txb_image_view_get_size(levels[i]));
    }
    put_descriptor(&at, channels, is_srgb, is_srgb && color == TXB_KTX2_PREMULTIPLIED);
    put_32(&at, sizeof writer);
    memcpy(at, writer, sizeof writer);
    *file = (txb_slice){(const char *)bytes, size};
    return true;
}
