/* Compresses a PNG's rows in bands that are independent, so that threads can share an image.
 * libdeflate cannot end a stream without a final block, and zlib, which can, is slower on two cores
 * than libdeflate is on one. */
#ifndef TXB_IMAGE_PNG_DEFLATE_H
#define TXB_IMAGE_PNG_DEFLATE_H

#include "base/slice.h"
#include "image/png.h"

typedef struct txb_png_band {
    int top, bottom;  /* `bottom` is exclusive */
    txb_slice blocks; /* deflate blocks that end on a byte boundary */
    uint32_t adler32; /* of the filtered rows */
} txb_png_band;

/* Sets `blocks`, in scratch memory, and `adler32`. The blocks may refer to the row above `top`, and
 * the image's last band ends with the final block. */
bool txb_png_deflate_band(txb_env *env, const txb_png_source *source, txb_png_band *band);

#endif
