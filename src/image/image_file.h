/* An image as a file of any of the containers. */
#ifndef TXB_IMAGE_IMAGE_FILE_H
#define TXB_IMAGE_IMAGE_FILE_H

#include "base/slice.h"
#include "image/image_view.h"

/* The options' alpha, or their container's default. */
texbake_alpha txb_image_file_alpha(const texbake_encode_options *options);

/* Takes RGBA: premultiplied colour, or data that must stay as it is. The file is in scratch memory,
 * or is the image's own bytes. */
bool txb_image_file_write(txb_env *env, txb_image_view image, texbake_encode_options options,
                          bool is_data, txb_slice *file);

#endif
