/* Text to pixels: RGBA8, top row first, with sRGB values premultiplied by alpha.
 * Text is UTF-8 and need not end with a zero byte. */
#ifndef TEXBAKE_RENDER_H
#define TEXBAKE_RENDER_H

#include <texbake/style.h>

typedef struct texbake_rect {
    float x, y, width, height;
} texbake_rect;

typedef struct texbake_metrics {
    int width, height;              /* of the image; at least 1 */
    int origin_x, origin_y;         /* the left end of the first baseline, in the image */
    texbake_rect box;               /* the typographic box, in the image; in whole pixels */
    float advance;                  /* of the widest line */
    float ascent, descent, leading; /* of the first line */
    float size;                     /* the font size, after any shrinking or snapping */
    size_t line_count;
    size_t missing_count; /* characters that no font has */
    bool truncated;       /* an ellipsis stands for the rest of the text */
    bool overflowed;      /* the text does not fit its box */
    bool split_word;      /* a word is wider than the box, and goes on in the next line */
    /* The part of the image that is not blank: the ink of all layers with the padding around it, or
     * all of it if there is a background. In whole pixels, and at least 1 x 1. */
    texbake_rect ink;
    /* In vertical text the baseline is the middle of a column, the origin is at its top, and the
     * ascent is to its right. */
    texbake_writing_mode writing_mode;
} texbake_metrics;

typedef struct texbake_image {
    uint8_t *pixels; /* width * height * 4 bytes */
    int width, height;
    texbake_type type; /* a field's pixels are data, not colours */
    texbake_metrics metrics;
    texbake_allocator allocator; /* frees the pixels */
} texbake_image;

/* Draws into a new image of exactly the size that it needs. On failure the image is all zero. */
TEXBAKE_API texbake_status texbake_render(texbake_context *context, const char *text, size_t length,
                                          const texbake_style *style, texbake_image *image);

/* Works on any thread, even after the context is gone. Accepts an all-zero image. */
TEXBAKE_API void texbake_image_free(texbake_image *image);

/* The metrics that drawing would give. The size may pass TEXBAKE_MAX_IMAGE_SIDE. */
TEXBAKE_API texbake_status texbake_measure(texbake_context *context, const char *text,
                                           size_t length, const texbake_style *style,
                                           texbake_metrics *metrics);

/* RGBA8 pixels that the caller owns, at any alignment. */
typedef struct texbake_surface {
    uint8_t *pixels; /* the top left pixel */
    int width, height;
    ptrdiff_t stride; /* bytes from a row to the one below; negative for a bottom-up buffer */
} texbake_surface;

/* Overwrites the surface's top left corner with the image, and leaves the rest alone. A surface
 * that is too small is an error. `metrics` may be NULL.
 * For text and a style that are cached, this and texbake_measure() allocate nothing. */
TEXBAKE_API texbake_status texbake_render_into(texbake_context *context, const char *text,
                                               size_t length, const texbake_style *style,
                                               const texbake_surface *surface,
                                               texbake_metrics *metrics);

#endif
