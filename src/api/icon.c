#include "api/context.h"
#include "image/png.h"

static bool add(texbake_context *context, const char *name, txb_image_view texels)
{
    txb_env *env = &context->env;
    if (texels.width < 1 || texels.height < 1)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "the icon '%s' has no pixels", name);
    if (TXB_MAX(texels.width, texels.height) > TEXBAKE_MAX_FONT_SIZE)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "the icon '%s' is larger than the limit of %d pixels a side", name,
                        TEXBAKE_MAX_FONT_SIZE);
    txb_cache_clear(&context->display_lists); /* they may point to an icon that this replaces */
    return txb_icons_add(env, &context->engine.icons, name, texels.bytes, texels.width,
                         texels.height);
}

static bool add_png(texbake_context *context, const char *name, const void *bytes, size_t size,
                    const char *origin)
{
    txb_image_view texels;
    return txb_png_read(&context->env, bytes, size, origin, &texels) && add(context, name, texels);
}

static bool add_file(texbake_context *context, const char *name, const char *path)
{
    txb_file file;
    bool is_added = txb_file_open(&context->env, path, TEXBAKE_MAX_FILE_BYTES, &file) &&
                    add_png(context, name, file.bytes, file.size, path);
    txb_file_close(&context->env, &file);
    return is_added;
}

texbake_status texbake_icon_add_file(texbake_context *context, const char *name, const char *path)
{
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, name) &&
                                     TXB_REQUIRE(context, path) && add_file(context, name, path));
}

texbake_status texbake_icon_add_memory(texbake_context *context, const char *name,
                                       const void *bytes, size_t size)
{
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, name) &&
                                     TXB_REQUIRE(context, bytes) &&
                                     add_png(context, name, bytes, size, name));
}

texbake_status texbake_icon_add_pixels(texbake_context *context, const char *name,
                                       const uint8_t *pixels, int width, int height)
{
    return txb_call_end(context,
                        txb_call_begin(context) && TXB_REQUIRE(context, name) &&
                            TXB_REQUIRE(context, pixels) &&
                            add(context, name, (txb_image_view){pixels, width, height, 4}));
}
