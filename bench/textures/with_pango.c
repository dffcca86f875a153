#include <stdlib.h>

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include "renderer.h"

typedef struct state {
    int outline;
    bool is_layered;
    PangoLayout *layout; /* reused, as a careful program would */
} state;

/* Pango sees only the one font, as texbake does. */
static void register_font(const span_style *style)
{
    FcConfig *config = FcConfigCreate();
    FcConfigAppFontAddFile(config, (const FcChar8 *)style->font_path);
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
}

static void *open_state(const span_style *style)
{
    state *opened =
        FcConfigGetFonts(nullptr, FcSetApplication)->nfont ? malloc(sizeof *opened) : nullptr;
    if (!opened)
        return nullptr;
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    *opened = (state){style->outline, style->is_layered, pango_layout_new(context)};
    g_object_unref(context);
    g_object_unref(fonts);

    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, style->family);
    pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
    pango_layout_set_font_description(opened->layout, font);
    pango_font_description_free(font);
    if (style->wrap_width)
        pango_layout_set_width(opened->layout, style->wrap_width * PANGO_SCALE);
    return opened;
}

static void stroke(const state *pango, cairo_t *cairo, int offset)
{
    cairo_move_to(cairo, offset, offset);
    pango_cairo_layout_path(cairo, pango->layout);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cairo, 2 * pango->outline);
    cairo_stroke(cairo);
}

/* The layers of with_texbake.c. The path is built once, and every layer reuses it. */
static void draw_title_layers(const state *pango, cairo_t *cairo)
{
    cairo_move_to(cairo, pango->outline, pango->outline);
    pango_cairo_layout_path(cairo, pango->layout);
    cairo_path_t *path = cairo_copy_path(cairo);
    cairo_new_path(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cairo, 2 * pango->outline);
    cairo_translate(cairo, 0, 6);
    cairo_append_path(cairo, path);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.53);
    cairo_stroke(cairo);

    cairo_identity_matrix(cairo);
    cairo_append_path(cairo, path);
    cairo_path_destroy(path);
    cairo_set_source_rgb(cairo, 0, 0, 0.5);
    cairo_stroke_preserve(cairo);
    cairo_set_line_width(cairo, 6);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_stroke_preserve(cairo);

    double baseline =
        pango->outline + pango_layout_get_baseline(pango->layout) / (double)PANGO_SCALE;
    cairo_pattern_t *gradient = cairo_pattern_create_linear(0, baseline - 46, 0, baseline);
    cairo_pattern_add_color_stop_rgb(gradient, 0, 1, 1, 1);
    cairo_pattern_add_color_stop_rgb(gradient, 0.45, 1, 0.84, 0);
    cairo_pattern_add_color_stop_rgb(gradient, 1, 0.8, 0.4, 0);
    cairo_set_source(cairo, gradient);
    cairo_pattern_destroy(gradient);
    cairo_fill_preserve(cairo);

    cairo_clip_preserve(cairo);
    cairo_set_line_width(cairo, 3);
    cairo_set_source_rgba(cairo, 0.53, 0.27, 0, 0.53);
    cairo_stroke(cairo);
}

static void draw_label(const state *pango, cairo_t *cairo)
{
    if (pango->outline) {
        stroke(pango, cairo, 2 * pango->outline);
        stroke(pango, cairo, pango->outline);
    }
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, pango->outline, pango->outline);
    pango_cairo_show_layout(cairo, pango->layout);
}

static int draw(void *opened, const char *text)
{
    const state *pango = opened;
    int width = 0;
    int height = 0;
    pango_layout_set_text(pango->layout, text, -1);
    pango_layout_get_pixel_size(pango->layout, &width, &height);
    int margin = 3 * pango->outline;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width + margin, height + margin);
    cairo_t *cairo = cairo_create(surface);
    (pango->is_layered ? draw_title_layers : draw_label)(pango, cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return width;
}

static void close_state(void *opened)
{
    g_object_unref(((state *)opened)->layout);
    free(opened);
}

const renderer with_pango = {"Pango", open_state, draw, close_state, register_font};
