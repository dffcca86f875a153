#include "glyph/image.h"

#include <string.h>

bool txb_glyph_fail_too_large(txb_env *env)
{
    return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                    "a glyph is larger than the limit of %d pixels a side", TEXBAKE_MAX_IMAGE_SIDE);
}

txb_glyph_image *txb_glyph_image_create(txb_env *env, txb_box box, int channels)
{
    if (txb_box_is_empty(box))
        box = (txb_box){};
    if (TXB_MAX(txb_box_width(box), txb_box_height(box)) > TEXBAKE_MAX_IMAGE_SIDE) {
        txb_glyph_fail_too_large(env);
        return nullptr;
    }
    size_t row_bytes = (size_t)txb_box_width(box) * (size_t)channels;
    txb_glyph_image header = {box, (int)txb_round_up(row_bytes, TXB_ROW_BLOCK), channels};
    txb_glyph_image *image = txb_scratch_allocate_zeroed(env, txb_glyph_image_bytes(&header), 1);
    if (image)
        *image = header;
    return image;
}

/* A premultiplied pixel is clear only if all of its bytes are. */
static bool is_clear(const uint8_t *bytes, int count, int step)
{
    for (int i = 0; i < count; i++) {
        if (bytes[(ptrdiff_t)i * step])
            return false;
    }
    return true;
}

txb_glyph_image *txb_glyph_image_trim(txb_env *env, const txb_glyph_image *image)
{
    int channels = image->channels;
    int width = txb_box_width(image->box);
    txb_box ink = {0, 0, width, txb_box_height(image->box)};
    while (ink.top < ink.bottom &&
           is_clear(txb_glyph_image_row(image, ink.top), width * channels, 1))
        ink.top++;
    while (ink.top < ink.bottom &&
           is_clear(txb_glyph_image_row(image, ink.bottom - 1), width * channels, 1))
        ink.bottom--;
    int height = txb_box_height(ink);
    const uint8_t *alpha = height ? txb_glyph_image_row(image, ink.top) + channels - 1 : nullptr;
    while (alpha && ink.left < ink.right &&
           is_clear(alpha + ink.left * channels, height, image->stride))
        ink.left++;
    while (alpha && ink.left < ink.right &&
           is_clear(alpha + (ink.right - 1) * channels, height, image->stride))
        ink.right--;

    txb_glyph_image *trimmed =
        txb_glyph_image_create(env, txb_box_move(ink, image->box.left, image->box.top), channels);
    for (int y = 0; trimmed && y < txb_box_height(trimmed->box); y++)
        memcpy(trimmed->pixels + (size_t)y * (size_t)trimmed->stride,
               txb_glyph_image_row(image, ink.top + y) + ink.left * channels,
               (size_t)txb_box_width(ink) * (size_t)channels);
    return trimmed;
}

txb_glyph_image *txb_glyph_image_rotate(txb_env *env, const txb_glyph_image *image)
{
    txb_glyph_image *rotated =
        txb_glyph_image_create(env, txb_box_rotate(image->box), image->channels);
    size_t channels = (size_t)image->channels;
    int height = txb_box_height(image->box);
    for (int y = 0; rotated && y < height; y++) {
        const uint8_t *source = txb_glyph_image_row(image, y);
        uint8_t *column = rotated->pixels + (size_t)(height - 1 - y) * channels;
        for (size_t x = 0; x < (size_t)txb_box_width(image->box); x++) {
            for (size_t channel = 0; channel < channels; channel++)
                column[x * (size_t)rotated->stride + channel] = *source++;
        }
    }
    return rotated;
}
