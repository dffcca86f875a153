#ifndef TXB_IMAGE_KTX2_H
#define TXB_IMAGE_KTX2_H

#include "base/slice.h"
#include "image/image_view.h"

constexpr int TXB_MAX_LEVEL_COUNT = 15;

/* What RGBA texels hold. Colors are sRGB-encoded, and data is linear, as one channel always is. */
typedef enum txb_ktx2_color {
    TXB_KTX2_DATA,
    TXB_KTX2_STRAIGHT,
    TXB_KTX2_PREMULTIPLIED
} txb_ktx2_color;

/* Takes converted levels, the largest first. The file is in scratch memory. */
bool txb_ktx2_write(txb_env *env, const txb_image_view *levels, size_t level_count,
                    txb_ktx2_color color, txb_slice *file);

#endif
