/* A font whose glyphs are images that the caller supplies. It has no FreeType face and no tables.
 * Glyph 0 is the missing-glyph box, the images follow in code point order, and a space is last. */
#ifndef TXB_FONT_IMAGE_FONT_H
#define TXB_FONT_IMAGE_FONT_H

#include "base/color.h"
#include "font/font.h"

constexpr int TXB_IMAGE_FONT_UNITS_PER_PIXEL = 64;

typedef struct txb_font_image {
    uint32_t code_point;
    int width, height;
    const txb_pixel *pixels;
} txb_font_image;

/* One allocation with its pixels. It is immutable, so a font's copies share it across threads. */
struct txb_image_set {
    float size;        /* the font size at which the images are unscaled */
    int descent;       /* in pixels */
    int max_height;    /* in pixels */
    bool is_pixel_art; /* every pixel is opaque or transparent */
    size_t count;
    txb_font_image images[]; /* sorted by code point */
};

/* Copies `images`, each of which has `pixels`. Free the result with txb_release(). */
txb_image_set *txb_image_set_create(txb_env *env, const texbake_character_image *images,
                                    size_t count, const texbake_image_font_options *options);

/* Sets the kind, metrics and HarfBuzz font from font->images. */
bool txb_image_font_init(texbake_font *font);

/* Returns NULL if `glyph` is the missing-glyph box or the default space. */
const txb_font_image *txb_image_font_get_image(const texbake_font *font, uint32_t glyph);

/* False for the default space. */
bool txb_image_font_has_image(const texbake_font *font, uint32_t code_point);

#endif
