#include "image/image_file.h"

#include "image/ktx2.h"
#include "image/mipmap.h"
#include "image/png.h"

/* Filtering is right only on premultiplied pixels, in the space that they were multiplied in. */
static bool create_levels(txb_env *env, texbake_encode_options options, txb_image_view *levels,
                          size_t *count)
{
    bool is_linear = options.alpha == TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR &&
                     options.channels == TEXBAKE_CHANNELS_RGBA;
    if (is_linear && !txb_image_view_convert(env, &options, levels))
        return false;
    size_t max_count = !options.mipmaps         ? 1
                       : options.mip_levels > 0 ? (size_t)options.mip_levels
                                                : TXB_MAX_LEVEL_COUNT;
    for (*count = 1; *count < max_count && txb_image_view_get_size(levels[*count - 1]) > 4;
         ++*count) {
        if (!txb_mipmap_halve(env, levels[*count - 1], is_linear, &levels[*count]))
            return false;
    }
    for (size_t i = 0; i < *count && !is_linear; i++) {
        if (!txb_image_view_convert(env, &options, &levels[i]))
            return false;
    }
    return true;
}

texbake_alpha txb_image_file_alpha(const texbake_encode_options *options)
{
    /* A GPU decodes an sRGB texture before it blends, so KTX2 multiplies in linear light. */
    static const texbake_alpha defaults[] = {[TEXBAKE_CONTAINER_PNG] = TEXBAKE_ALPHA_STRAIGHT,
                                             [TEXBAKE_CONTAINER_KTX2] =
                                                 TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR,
                                             [TEXBAKE_CONTAINER_RAW] = TEXBAKE_ALPHA_PREMULTIPLIED};
    return options->alpha != TEXBAKE_ALPHA_DEFAULT ? options->alpha : defaults[options->container];
}

bool txb_image_file_write(txb_env *env, txb_image_view image, texbake_encode_options options,
                          bool is_data, txb_slice *file)
{
    /* Data goes as if premultiplied, which converts nothing. */
    options.alpha = is_data ? TEXBAKE_ALPHA_PREMULTIPLIED : txb_image_file_alpha(&options);
    texbake_color color;
    if (options.container == TEXBAKE_CONTAINER_PNG && options.alpha == TEXBAKE_ALPHA_STRAIGHT &&
        options.channels == TEXBAKE_CHANNELS_RGBA &&
        txb_image_view_find_uniform_color(env, image, &color))
        return txb_png_write(env, &(txb_png_source){image, &color, false}, (size_t)options.threads,
                             file);

    txb_image_view levels[TXB_MAX_LEVEL_COUNT] = {image};
    size_t count = 0;
    if (!create_levels(env, options, levels, &count))
        return false;
    switch (options.container) {
    case TEXBAKE_CONTAINER_PNG:
        return txb_png_write(env, &(txb_png_source){levels[0], nullptr, is_data},
                             (size_t)options.threads, file);
    case TEXBAKE_CONTAINER_KTX2:
        return txb_ktx2_write(env, levels, count,
                              is_data                                   ? TXB_KTX2_DATA
                              : options.alpha == TEXBAKE_ALPHA_STRAIGHT ? TXB_KTX2_STRAIGHT
                                                                        : TXB_KTX2_PREMULTIPLIED,
                              file);
    default:
        *file = (txb_slice){(const char *)levels[0].bytes, txb_image_view_get_size(levels[0])};
        return true;
    }
}
