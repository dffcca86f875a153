/* usage: texbake-bench-colr FONT SIZE FIRST_CODE_POINT COUNT
 * Renders consecutive characters one at a time, and prints the CPU seconds that it took with
 * opening the font. tests/skia/draw.js does the same with Skia, and compare.py runs both. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <texbake/texbake.h>

#include "base/utf8.h"

int main(int argument_count, char **arguments)
{
    if (argument_count != 5)
        return 2;
    uint32_t first_code_point = (uint32_t)strtoul(arguments[3], nullptr, 10);
    uint32_t count = (uint32_t)strtoul(arguments[4], nullptr, 10);
    clock_t start = clock();
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = strtof(arguments[2], nullptr);
    texbake_status status = texbake_font_open_file(context, arguments[1], nullptr, &style.font);
    for (uint32_t i = 0; status == TEXBAKE_OK && i < count; i++) {
        char text[4];
        texbake_image image;
        status = texbake_render(context, text, txb_utf8_encode(first_code_point + i, text), &style,
                                &image);
        texbake_image_free(&image);
    }
    if (status == TEXBAKE_OK)
        printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    else
        (void)fprintf(stderr, "texbake-bench-colr: %s\n", texbake_error(context));
    texbake_context_destroy(context);
    return status != TEXBAKE_OK;
}
