/* Images as the bytes of a file, and text files as UTF-8. */
#ifndef TEXBAKE_ENCODE_H
#define TEXBAKE_ENCODE_H

#include <texbake/layout.h>

typedef struct texbake_buffer {
    uint8_t *bytes;
    size_t size;
    texbake_allocator allocator; /* frees the bytes */
} texbake_buffer;

/* Works on any thread, even after the context is gone. Accepts an all-zero buffer. */
TEXBAKE_API void texbake_buffer_free(texbake_buffer *buffer);

typedef enum texbake_container {
    TEXBAKE_CONTAINER_PNG,
    TEXBAKE_CONTAINER_KTX2,
    TEXBAKE_CONTAINER_RAW /* the pixels alone, top row first */
} texbake_container;

typedef enum texbake_alpha {
    /* Straight for PNG, premultiplied in linear light for KTX2, and premultiplied for raw. */
    TEXBAKE_ALPHA_DEFAULT,
    /* Transparent texels take a neighbour's colour, so that filtering adds no dark rim. */
    TEXBAKE_ALPHA_STRAIGHT,
    TEXBAKE_ALPHA_PREMULTIPLIED,       /* the image's bytes unchanged, for a UNORM texture */
    TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR /* multiplied in linear light, for an sRGB texture */
} texbake_alpha;

typedef enum texbake_channels {
    TEXBAKE_CHANNELS_RGBA,
    TEXBAKE_CHANNELS_ALPHA /* one byte a texel; a greyscale PNG */
} texbake_channels;

/* All zero is a straight RGBA PNG, and so is a NULL pointer in its place. */
typedef struct texbake_encode_options {
    texbake_container container;
    texbake_alpha alpha;
    texbake_channels channels;
    bool mipmaps;   /* every level down to 1 x 1; KTX2 only */
    int mip_levels; /* stops the mipmaps early, as an atlas needs; 0 for no limit */
    /* How many may share a large PNG; 0 is the calling thread alone. With more than one, the memory
     * hooks must be thread-safe. The file is the same for any number. */
    int threads;
} texbake_encode_options;

/* Reads only the image's `pixels`, `width`, `height` and `type`. A distance field is written
 * unchanged. On failure the buffer is all zero. */
TEXBAKE_API texbake_status texbake_encode_image(texbake_context *context,
                                                const texbake_image *image,
                                                const texbake_encode_options *options,
                                                texbake_buffer *file);

/* The JSON that the command writes for --metrics. */
TEXBAKE_API texbake_status texbake_encode_metrics(texbake_context *context,
                                                  const texbake_layout *layout,
                                                  texbake_buffer *file);

/* Turns a text file's bytes into UTF-8. A byte-order mark decides the encoding and is dropped.
 * Otherwise `encoding` does: a name such as "windows-1252", or NULL for UTF-8. An error gives the
 * line. A zero byte follows the text, and `size` does not count it. */
TEXBAKE_API texbake_status texbake_decode_text(texbake_context *context, const void *bytes,
                                               size_t size, const char *encoding,
                                               texbake_buffer *text);

#endif
