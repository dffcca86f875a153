/* Writes the pixels of "Hello" to standard output. Valid as C and as C++. */
#include <stdio.h>

#include <texbake/texbake.h>

static texbake_status open_font(texbake_context *context, texbake_font **font)
{
#ifdef FONT_FILE
    return texbake_font_open_file(context, FONT_FILE, nullptr, font);
#elifdef FONT_PIXEL
    return texbake_font_open_builtin_pixel(context, nullptr, font);
#else
    return texbake_font_open_builtin_sans(context, nullptr, font);
#endif
}

int main(void)
{
    static const char text[] = "Hello";
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = 24;
    texbake_image image;
    bool is_done = open_font(context, &style.font) == TEXBAKE_OK &&
                   texbake_render(context, text, sizeof text - 1, &style, &image) == TEXBAKE_OK;
    if (is_done) {
        size_t count = (size_t)image.width * (size_t)image.height;
        is_done = fwrite(image.pixels, 4, count, stdout) == count;
        texbake_image_free(&image);
    } else {
        (void)fprintf(stderr, "%s\n", texbake_error(context));
    }
    texbake_context_destroy(context);
    return is_done ? 0 : 1;
}
