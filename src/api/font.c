#include "api/context.h"
#include "font/describe.h"

static bool begin_opening(texbake_context *context, texbake_font **font)
{
    if (font)
        *font = nullptr;
    return txb_call_begin(context) && TXB_REQUIRE(context, font);
}

texbake_status texbake_font_open_file(texbake_context *context, const char *path,
                                      const texbake_font_options *options, texbake_font **font)
{
    return txb_call_end(context, begin_opening(context, font) && TXB_REQUIRE(context, path) &&
                                     (*font = txb_font_open_file(&context->fonts, path, options)));
}

texbake_status texbake_font_open_memory(texbake_context *context, const void *bytes, size_t size,
                                        const texbake_font_options *options, texbake_font **font)
{
    return txb_call_end(
        context, begin_opening(context, font) && TXB_REQUIRE(context, bytes) &&
                     (*font = txb_font_open(&context->fonts, bytes, size, nullptr, options)));
}

void texbake_font_close(texbake_font *font)
{
    if (font)
        txb_font_close(font);
}

texbake_status texbake_font_describe(texbake_font *font, texbake_font_info *info)
{
    if (!font)
        return TEXBAKE_ERROR_ARGUMENT;
    texbake_context *context = (void *)((char *)font->owner - offsetof(texbake_context, fonts));
    /* The arrays stay in scratch memory until the next call begins. */
    if (txb_call_begin(context) && TXB_REQUIRE(context, info) && txb_font_describe(font, info))
        return TEXBAKE_OK;
    return txb_call_end(context, false);
}

float texbake_font_snap_size(const texbake_font *font, float size)
{
    bool is_valid = font && size > 0 && size <= (float)TEXBAKE_MAX_FONT_SIZE;
    return is_valid ? txb_font_snap_size(font, size) : size;
}
