/* Text and a style to positioned glyphs. Everything is in scratch memory, and in pixels from the
 * top left corner of the typographic box in line space; see style/writing_mode.h. */
#ifndef TXB_LAYOUT_LAYOUT_H
#define TXB_LAYOUT_LAYOUT_H

#include <texbake/layout.h>

#include "layout/paragraph.h"

typedef struct txb_glyph {
    const txb_run *run;
    double pen; /* from the line's `x` */
    float advance;
    float x_offset, y_offset; /* from the pen and the baseline to its origin */
    uint32_t id;
    uint32_t cluster; /* the index of its first character */
    bool is_suffix;   /* a hyphen or an ellipsis that layout added */
    bool is_ruby;     /* of a reading; it has no advance, and comes before its base */
} txb_glyph;

typedef struct txb_line {
    size_t start, end; /* characters, with the spaces that it wrapped at */
    size_t first_glyph, glyph_count;
    double width;
    /* The spaces that end a wrapped paragraph hang outside `width`, and have no glyphs. */
    const double *hanging_advances;
    size_t hanging_count;
    double ascent, descent, leading;
    double ruby_ascent; /* how far its readings reach above the baseline; 0 for none */
    int x, top, height, baseline;
    bool right_to_left;
} txb_line;

typedef struct txb_layout {
    txb_text text;
    TXB_ARRAY(txb_glyph) glyphs; /* line by line, from left to right */
    TXB_ARRAY(txb_line) lines;   /* at least one */
    TXB_ARRAY(texbake_missing_character) missing;
    int inline_size, block_size;   /* of the box, in line space */
    int width, height;             /* of the box, as it is drawn */
    size_t split_start, split_end; /* of the first word that is split, in the source's bytes */
    float size;
    double advance;
    bool truncated;
    bool overflowed;
    bool split_word;
    bool is_aliased; /* the style's own font is drawn as a pixel font */
} txb_layout;

/* A reading, laid out as a line of its own. */
typedef struct txb_ruby {
    txb_layout layout;
    double x;      /* from the left of its padded base */
    double ascent; /* from the base's baseline to the top of its em box */
} txb_ruby;

typedef struct txb_pixel_position {
    int x, y;
} txb_pixel_position;

/* Where a point of line space is drawn, from the top left corner of the box. */
static inline txb_pixel_position txb_layout_map_point(const txb_layout *layout, int x, int y)
{
    return txb_is_vertical(layout->text.style) ? (txb_pixel_position){layout->block_size - y, x}
                                               : (txb_pixel_position){x, y};
}

static inline txb_box txb_layout_map_box(const txb_layout *layout, txb_box box)
{
    return txb_is_vertical(layout->text.style)
               ? txb_box_move(txb_box_rotate(box), layout->block_size, 0)
               : box;
}

/* Where the first baseline starts, as it is drawn. */
static inline txb_pixel_position txb_layout_get_origin(const txb_layout *layout)
{
    return txb_layout_map_point(layout, layout->lines.items->x, layout->lines.items->baseline);
}

/* What layout keeps from call to call. */
typedef struct txb_layout_engine {
    txb_shape_cache shape_cache;
    txb_icons icons;
    txb_unicode unicode;
} txb_layout_engine;

/* The share of the spare width that goes to the left of a line. */
double txb_get_align_factor(const txb_text *text, const txb_line *line);

/* The style must be valid. The objects must not overlap, and the layout keeps pointers to them. */
bool txb_lay_out_with_objects(txb_layout_engine *engine, txb_slice source,
                              const texbake_style *style, const txb_inline_object *objects,
                              size_t object_count, txb_layout *layout);

static inline bool txb_lay_out(txb_layout_engine *engine, txb_slice source,
                               const texbake_style *style, txb_layout *layout)
{
    return txb_lay_out_with_objects(engine, source, style, nullptr, 0, layout);
}

#endif
