#include "image/png.h"

#include <png.h>

static bool fail(txb_env *env, const char *name, const png_image *image)
{
    return TXB_FAIL(env, TEXBAKE_ERROR_DATA, "%s is not a PNG file, or is damaged: %s", name,
                    image->message);
}

static bool read_pixels(txb_env *env, png_image *image, const char *name, txb_image_view *texels)
{
    if (image->width > TEXBAKE_MAX_FONT_SIZE || image->height > TEXBAKE_MAX_FONT_SIZE)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %d pixels a side",
                        name, TEXBAKE_MAX_FONT_SIZE);
    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as image editors save it */
    *texels = (txb_image_view){nullptr, (int)image->width, (int)image->height, 4};
    uint8_t *pixels = txb_scratch_allocate(env, txb_image_view_get_size(*texels), 1);
    texels->bytes = pixels;
    return pixels &&
           (png_image_finish_read(image, nullptr, pixels, 0, nullptr) || fail(env, name, image));
}

bool txb_png_read(txb_env *env, const void *bytes, size_t size, const char *name,
                  txb_image_view *texels)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_read = png_image_begin_read_from_memory(&image, bytes, size)
                       ? read_pixels(env, &image, name, texels)
                       : fail(env, name, &image);
    png_image_free(&image);
    return is_read;
}
