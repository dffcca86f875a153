#ifndef TXB_IMAGE_PNG_H
#define TXB_IMAGE_PNG_H

#include "base/slice.h"
#include "image/image_view.h"

typedef struct txb_png_source {
    txb_image_view image;
    /* Unless NULL, replaces the RGB of every texel, which saves a converted copy of the image. */
    const texbake_color *uniform_color;
    bool is_smooth; /* adjacent rows differ little, as in a distance field */
} txb_png_source;

/* The file is in scratch memory, and is the same for any `thread_count`. */
bool txb_png_write(txb_env *env, const txb_png_source *source, size_t thread_count,
                   txb_slice *file);

/* Gives straight RGBA in scratch memory. `name` is for messages. */
bool txb_png_read(txb_env *env, const void *bytes, size_t size, const char *name,
                  txb_image_view *texels);

#endif
