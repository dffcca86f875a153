/* A file of its own, so that a linker can leave the font out. */
#include <texbake/font.h>

static const unsigned char bytes[] = {
#embed "../../fonts/NotoSans-Regular.ttf"
};

texbake_status texbake_font_open_builtin_sans(texbake_context *context,
                                              const texbake_font_options *options,
                                              texbake_font **font)
{
    return texbake_font_open_memory(context, bytes, sizeof bytes, options, font);
}
