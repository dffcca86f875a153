/* The pixels of one glyph. */
#ifndef TXB_GLYPH_IMAGE_H
#define TXB_GLYPH_IMAGE_H

#include "base/color.h"
#include "base/env.h"

constexpr int TXB_SUBPIXEL_COUNT = 4; /* horizontal positions within a pixel */
constexpr int TXB_ROW_BLOCK = 16; /* rows are padded with zeros to a multiple of this many bytes */

typedef struct txb_glyph_image {
    txb_box box;  /* about the glyph's origin */
    int stride;   /* in bytes */
    int channels; /* 1 for coverage, 4 for premultiplied colour */
    uint8_t pixels[];
} txb_glyph_image;

static inline size_t txb_glyph_image_bytes(const txb_glyph_image *image)
{
    return sizeof *image + (size_t)image->stride * (size_t)txb_box_height(image->box);
}

static inline const uint8_t *txb_glyph_image_row(const txb_glyph_image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->stride;
}

/* A clear image in scratch memory. */
txb_glyph_image *txb_glyph_image_create(txb_env *env, txb_box box, int channels);

/* A copy in scratch memory without the clear rows and columns around it. */
txb_glyph_image *txb_glyph_image_trim(txb_env *env, const txb_glyph_image *image);

/* A copy in scratch memory that is rotated a quarter turn clockwise about the origin. */
txb_glyph_image *txb_glyph_image_rotate(txb_env *env, const txb_glyph_image *image);

/* Records that a glyph is past the limit for an image, and returns false. */
bool txb_glyph_fail_too_large(txb_env *env);

#endif
