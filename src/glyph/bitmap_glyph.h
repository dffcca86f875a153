/* Glyphs that are the caller's own pixels: icons, and the images of an image font. */
#ifndef TXB_GLYPH_BITMAP_GLYPH_H
#define TXB_GLYPH_BITMAP_GLYPH_H

#include "glyph/image.h"
#include "glyph/source.h"

typedef struct txb_bitmap_glyph {
    const txb_pixel *pixels;
    int width, height;
    txb_box box; /* that the pixels are scaled to, relative to the glyph's origin */
    bool is_pixel_art;
} txb_bitmap_glyph;

/* Returns false, and records no failure, if glyph `id` of `source` is of another kind. */
bool txb_bitmap_glyph_find(const txb_glyph_source *source, uint32_t id, txb_bitmap_glyph *glyph);

/* Returns a trimmed image in scratch memory. */
txb_glyph_image *txb_bitmap_glyph_draw(txb_env *env, const txb_bitmap_glyph *glyph);

#endif
