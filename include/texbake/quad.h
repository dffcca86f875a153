/* A textured rectangle of an atlas, ready for a sprite batch. */
#ifndef TEXBAKE_QUAD_H
#define TEXBAKE_QUAD_H

#include <texbake/common.h>

/* Where a layer lies. Draw all quads of one layer before any of the next, so that no outline covers
 * a letter. */
typedef enum texbake_layer {
    TEXBAKE_LAYER_SHADOW,  /* a shadow or an extrusion */
    TEXBAKE_LAYER_OUTLINE, /* outside the glyphs */
    TEXBAKE_LAYER_FILL     /* inside them: a fill, inner shadow, inner outline or bevel */
} texbake_layer;

/* What a quad's texels hold. Only a distance field needs a shader of its own. */
typedef enum texbake_quad_kind {
    TEXBAKE_QUAD_COVERAGE, /* a letter or an effect, as an ordinary image */
    TEXBAKE_QUAD_FIELD,    /* a distance field */
    /* The fill of a colour glyph or an icon, as an ordinary image. On a page of distance fields it
     * is premultiplied sRGB. */
    TEXBAKE_QUAD_COLOR
} texbake_quad_kind;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order of fields is public */
typedef struct texbake_quad {
    float x, y, width, height; /* in pixels from the top left corner of the text's box */
    float u0, v0, u1, v1;      /* from 0 to 1, with v growing downwards */
    texbake_color color;       /* multiplies the texels */
    texbake_layer layer;
    int page;
    size_t cluster; /* the UTF-8 offset of the character that it draws */
    /* Rises from back to front. It equals `layer` if the style has at most one layer of each of
     * those three, in that order. Otherwise it is the layer's index in the whole stack. */
    int layer_index;
    texbake_quad_kind kind;
} texbake_quad;

#endif
