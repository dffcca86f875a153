/* Pixels on their way into a file. */
#ifndef TXB_IMAGE_IMAGE_VIEW_H
#define TXB_IMAGE_IMAGE_VIEW_H

#include <texbake/encode.h>

#include "base/env.h"

/* Top row first, with no gap between rows. */
typedef struct txb_image_view {
    const uint8_t *bytes;
    int width, height;
    int channels; /* 1 or 4 */
} txb_image_view;

static inline size_t txb_image_view_get_size(txb_image_view texels)
{
    return (size_t)texels.width * (size_t)texels.height * (size_t)texels.channels;
}

/* Most text is all one colour. Putting that in every texel then makes premultiplied RGBA straight.
 */
bool txb_image_view_find_uniform_color(const txb_env *env, txb_image_view image,
                                       texbake_color *color);

/* Converts premultiplied RGBA to the options' alpha and channels. Any copy is in scratch memory. */
bool txb_image_view_convert(txb_env *env, const texbake_encode_options *options,
                            txb_image_view *texels);

#endif
