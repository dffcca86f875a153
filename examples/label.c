#include <stdio.h>
#include <string.h>

#include <texbake/texbake.h>

int main(int count, char **arguments)
{
    const char *path = count > 1 ? arguments[1] : "fonts/NotoSans-Regular.ttf";
    const char *text = "Game over";
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = 24;

    texbake_image image;
    bool failed = texbake_font_open_file(context, path, nullptr, &style.font) != TEXBAKE_OK ||
                  texbake_render(context, text, strlen(text), &style, &image) != TEXBAKE_OK;
    if (failed) {
        (void)fprintf(stderr, "%s\n", texbake_error(context));
    } else {
        /* Upload image.pixels here: RGBA8, premultiplied, top row first. */
        printf("%d x %d\n", image.width, image.height);
        texbake_image_free(&image);
    }
    texbake_context_destroy(context);
    return failed;
}
