#include <stdlib.h>
#include <string.h>

#include <texbake/texbake.h>

#include "renderer.h"

typedef struct state {
    texbake_context *context;
    texbake_style style;
    texbake_layer_list layer_list;
} state;

/* with_pango.c draws the same with Cairo, except that it cannot blur the shadow. */
static const char *const title_layers[] = {
    "shadow offset=0,6 blur=8 paint=#0008", "outline width=7 paint=navy",
    "outline width=3 paint=white",          "fill paint=linear-gradient(#fff, gold 45%, #c60)",
    "inner-outline width=1.5 paint=#8408",
};

static bool use_title_layers(state *opened)
{
    texbake_status status =
        texbake_parse_layers(opened->context, title_layers,
                             sizeof title_layers / sizeof *title_layers, &opened->layer_list);
    opened->style.layers = opened->layer_list.layers;
    opened->style.layer_count = opened->layer_list.count;
    opened->style.outline = 0;
    opened->style.shadow = (texbake_shadow){};
    return status == TEXBAKE_OK;
}

static void close_state(void *opened)
{
    texbake_context_destroy(((state *)opened)->context);
    texbake_layer_list_free(&((state *)opened)->layer_list);
    free(opened);
}

static void *open_state(const span_style *settings)
{
    state *opened = malloc(sizeof *opened);
    if (!opened)
        return nullptr;
    *opened = (state){texbake_context_create(nullptr), texbake_style_default(), {}};
    texbake_style *style = &opened->style;
    style->size = (float)settings->size;
    style->width = settings->wrap_width;
    style->outline = (float)settings->outline;
    style->shadow.x = style->shadow.y = settings->outline;
    style->shadow.blur = (float)settings->shadow_blur;
    if ((!settings->is_layered || use_title_layers(opened)) &&
        texbake_font_open_file(opened->context, settings->font_path, nullptr, &style->font) ==
            TEXBAKE_OK)
        return opened;
    close_state(opened);
    return nullptr;
}

static int draw(void *opened, const char *text)
{
    state *ours = opened;
    texbake_image image;
    texbake_render(ours->context, text, strlen(text), &ours->style, &image);
    int width = image.width;
    texbake_image_free(&image);
    return width;
}

const renderer with_texbake = {"texbake", open_state, draw, close_state, nullptr};
