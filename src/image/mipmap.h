#ifndef TXB_IMAGE_MIPMAP_H
#define TXB_IMAGE_MIPMAP_H

#include "image/image_view.h"

/* The next level of premultiplied RGBA, in scratch memory: each texel is the average of the area
 * that it covers. With `is_srgb`, colours are averaged as light. */
bool txb_mipmap_halve(txb_env *env, txb_image_view image, bool is_srgb, txb_image_view *half);

#endif
