#include "api/style.h"

texbake_style texbake_style_default(void)
{
    const texbake_color black = {0, 0, 0, 255};
    return (texbake_style){
        .size = 16,
        .line_scale = 1,
        .color = {255, 255, 255, 255},
        .outline_color = black,
        .shadow = {.color = black},
        .gamma = 1,
        .range = 4,
        .scale = 1,
    };
}

bool texbake_color_parse(const char *text, texbake_color *color)
{
    return color && txb_color_parse(txb_slice_of(text), color);
}

bool txb_check_text(texbake_context *context, const char *text, size_t length)
{
    return (!length || TXB_REQUIRE(context, text)) &&
           (length <= TEXBAKE_MAX_TEXT_BYTES ||
            TXB_FAIL(&context->env, TEXBAKE_ERROR_LIMIT,
                     "the text is %zu bytes, past the limit of 1 MiB", length));
}

bool txb_resolve_arguments(texbake_context *context, const char *text, size_t length,
                           const texbake_style *style, txb_style *resolved)
{
    return TXB_REQUIRE(context, style) && txb_check_text(context, text, length) &&
           txb_resolve_style(&context->fonts, &context->engine.icons, style, length, resolved);
}
