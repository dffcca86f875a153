/* The in-memory form of a baked atlas, for the C source that --format c generates. It is no API: it
 * may change in any minor version, so a program reads an atlas through <texbake/baked.h> only.
 * src/export/c_source.c prints each member, in order. */
#ifndef TEXBAKE_BAKED_DATA_H
#define TEXBAKE_BAKED_DATA_H

#include <texbake/baked.h>
#include <texbake/message.h>

typedef struct txb_baked_image {
    texbake_layer layer;
    int layer_index;
    int page;
    int x, y, width, height;
    float left, top; /* from the glyph's origin */
} txb_baked_image;

typedef struct txb_baked_pair {
    uint32_t second;
    float amount;
} txb_baked_pair;

typedef struct txb_baked_glyph {
    uint32_t code;
    float advance;
    bool is_color;
    uint32_t image_count, pair_count;
    const txb_baked_image *images;
    const txb_baked_pair *pairs; /* those that it begins, sorted */
} txb_baked_glyph;

typedef struct txb_baked_icon {
    const char *name;
    uint32_t code;
} txb_baked_icon;

typedef struct txb_baked_placement {
    uint32_t shape_index;
    float x, y;
    uint32_t cluster;
} txb_baked_placement;

typedef struct txb_baked_placeholder {
    const char *name;
    size_t run_index; /* of the glyph that it stands before */
    float x, width;
    uint32_t cluster;
    int offset; /* subtracted from its value */
} txb_baked_placeholder;

typedef struct txb_baked_run {
    float x, baseline, width, align_factor;
    const txb_baked_placement *placements;
    const txb_baked_placeholder *placeholders;
    size_t placement_count, placeholder_count;
} txb_baked_run;

struct texbake_baked_string {
    const char *locale, *key;
    float width, height;
    const txb_baked_run *lines;
    size_t line_count;
    bool right_to_left;
    const texbake_message *message; /* may be NULL; its variants index the atlas's `strings` */
};

struct texbake_baked {
    texbake_baked_info info;
    const txb_baked_glyph *glyphs; /* sorted by code */
    size_t glyph_count;
    const txb_baked_glyph *space; /* never NULL */
    const txb_baked_icon *icons;  /* sorted by name */
    size_t icon_count;
    const txb_baked_glyph *shapes; /* the glyphs that only strings use */
    size_t shape_count;
    const texbake_baked_string *strings; /* sorted by locale and then key */
    size_t string_count;
    texbake_allocator allocator;
    struct txb_baked_block *blocks; /* NULL for static data */
};

#endif
