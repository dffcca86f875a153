/* The peer: writes a PNG for each line of a file with Pango and Cairo, at 24 px.
 *
 * usage: texbake-bench-pango-loop NOTO_SANS_FILE LINES_FILE DIRECTORY */
#include <stdio.h>
#include <string.h>

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

static bool write_label(PangoLayout *layout, const char *text, const char *path)
{
    PangoRectangle box;
    pango_layout_set_text(layout, text, (int)strcspn(text, "\n"));
    pango_layout_get_pixel_extents(layout, nullptr, &box);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
    cairo_t *cairo = cairo_create(image);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    pango_cairo_show_layout(cairo, layout);
    cairo_destroy(cairo);
    bool is_written = cairo_surface_write_to_png(image, path) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(image);
    return is_written;
}

int main(int count, char **arguments)
{
    FcConfig *only_font = FcConfigCreate();
    if (count != 4 || !FcConfigAppFontAddFile(only_font, (const FcChar8 *)arguments[1]) ||
        !FcConfigSetCurrent(only_font) || g_mkdir_with_parents(arguments[3], 0777) != 0)
        return 1;
    FILE *lines = fopen(arguments[2], "r");
    if (!lines)
        return 1;
    PangoLayout *layout =
        pango_layout_new(pango_font_map_create_context(pango_cairo_font_map_get_default()));
    pango_layout_set_font_description(layout, pango_font_description_from_string("Noto Sans 24px"));

    char text[1024];
    char path[1024];
    bool is_written = true;
    for (int number = 1; is_written && fgets(text, sizeof text, lines); number++) {
        (void)snprintf(path, sizeof path, "%s/%d.png", arguments[3], number);
        is_written = write_label(layout, text, path);
    }
    (void)fclose(lines);
    return !is_written;
}
