/* Layers: the fills, outlines, shadows and other effects of a style, and their paints.
 * Lengths are in pixels, x grows rightwards and y downwards. Angles are in degrees, clockwise from
 * straight up, as in CSS. */
#ifndef TEXBAKE_LAYER_H
#define TEXBAKE_LAYER_H

#include <texbake/context.h>

enum { TEXBAKE_MAX_LAYERS = 16, TEXBAKE_MAX_COLOR_STOPS = 256 };

typedef enum texbake_paint_kind {
    /* The style's colour or gradient for a fill, white for a bevel, and otherwise black. */
    TEXBAKE_PAINT_DEFAULT,
    TEXBAKE_PAINT_COLOR,
    TEXBAKE_PAINT_LINEAR_GRADIENT,
    TEXBAKE_PAINT_RADIAL_GRADIENT,
    TEXBAKE_PAINT_IMAGE /* tiled from the top left corner of the box */
} texbake_paint_kind;

typedef struct texbake_color_stop {
    float position; /* 0 at the start of the gradient and 1 at its end */
    texbake_color color;
} texbake_color_stop;

/* Which part of the box the end of a radial gradient touches. */
typedef enum texbake_radial_size {
    TEXBAKE_RADIAL_FARTHEST_CORNER,
    TEXBAKE_RADIAL_FARTHEST_SIDE,
    TEXBAKE_RADIAL_CLOSEST_CORNER,
    TEXBAKE_RADIAL_CLOSEST_SIDE
} texbake_radial_size;

/* A paint is laid out in a box on each line: as wide as the line, and from the height of a capital
 * letter down to the baseline. Each kind reads only its own fields. */
typedef struct texbake_paint {
    texbake_paint_kind kind;
    texbake_color color;

    /* Both gradients. They interpolate in premultiplied sRGB. */
    const texbake_color_stop *stops; /* at least one, in order of position */
    size_t stop_count;
    bool stops_in_pixels; /* positions are pixels from the start, and not fractions */
    bool repeats;

    /* A linear gradient. */
    float angle;            /* its direction; 180 is downwards */
    bool angle_in_unit_box; /* the angle is for a square that is stretched to the box */

    /* A radial gradient. */
    bool is_circle; /* otherwise an ellipse */
    texbake_radial_size size;
    float center_x, center_y; /* fractions of the box */

    const char *image; /* the name of an icon; see <texbake/icon.h> */
} texbake_paint;

typedef enum texbake_layer_kind {
    TEXBAKE_LAYER_KIND_FILL,
    TEXBAKE_LAYER_KIND_OUTLINE,       /* width, join */
    TEXBAKE_LAYER_KIND_SHADOW,        /* offset, blur, spread */
    TEXBAKE_LAYER_KIND_EXTRUDE,       /* offset, spread */
    TEXBAKE_LAYER_KIND_INNER_SHADOW,  /* offset, blur, spread */
    TEXBAKE_LAYER_KIND_INNER_OUTLINE, /* width */
    TEXBAKE_LAYER_KIND_BEVEL          /* width, blur, angle, shade */
} texbake_layer_kind;

typedef enum texbake_join {
    TEXBAKE_JOIN_ROUND,
    TEXBAKE_JOIN_MITER, /* a corner that would extend past 4 times the width is bevelled */
    TEXBAKE_JOIN_BEVEL
} texbake_join;

/* Start from texbake_style_layer_default(). Every kind reads `paint` and `opacity`, and otherwise
 * only the fields that are listed beside it above. */
typedef struct texbake_style_layer {
    texbake_layer_kind kind;
    float opacity; /* from 0 to 1; 1 by default */
    texbake_paint paint;
    float width; /* from the glyph's edge; 2 by default */
    texbake_join join;
    int offset_x, offset_y;
    float blur;          /* as in CSS: twice the standard deviation */
    float spread;        /* how far the shadow or extrusion grows before any blur */
    float angle;         /* where the light comes from; 315, the top left, by default */
    texbake_color shade; /* of the edges that face away from the light; black by default */
} texbake_style_layer;

TEXBAKE_API texbake_style_layer texbake_style_layer_default(texbake_layer_kind kind);

/* Parsed layers, which own their stops and names. */
typedef struct texbake_layer_list {
    texbake_style_layer *layers;
    size_t count;
    texbake_allocator allocator; /* frees them */
} texbake_layer_list;

/* Parses `count` texts such as "outline width=3 paint=navy", as the command's --layer does. The
 * FILE of a url(FILE) becomes the name of an icon, and is not opened. On failure the list is all
 * zero. */
TEXBAKE_API texbake_status texbake_parse_layers(texbake_context *context, const char *const *texts,
                                                size_t count, texbake_layer_list *list);

/* Works on any thread, even after the context is gone. Accepts an all-zero list. */
TEXBAKE_API void texbake_layer_list_free(texbake_layer_list *list);

#endif
