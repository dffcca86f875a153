/* Where everything in an image stands: enough for a typewriter reveal, a caret or a hit test.
 * Positions are in the pixels of the image that texbake_render() gives for the same arguments.
 * Offsets count UTF-8 bytes of the text as given, markup included; each `end` is exclusive. */
#ifndef TEXBAKE_LAYOUT_H
#define TEXBAKE_LAYOUT_H

#include <texbake/render.h>

typedef struct texbake_line {
    size_t start, end; /* with the spaces that it wrapped at, without a line ending */
    texbake_rect box;
    int baseline;       /* its y; in vertical text, the x of the column's middle */
    bool right_to_left; /* its paragraph's direction */
} texbake_line;

typedef struct texbake_glyph {
    int font_index; /* 0 for the style's font, from 1 for its fallbacks, -1 for an icon or other */
    uint32_t id;    /* in the font; 0 is the missing-glyph box */
    size_t cluster; /* the offset of the first character that it stands for */
    int line;
    float x, y; /* its origin */
    float advance;
    bool is_rotated; /* a quarter turn clockwise about its origin, as Latin is in vertical text */
    bool is_ruby;    /* of a reading: it has no advance, and the `cluster` of its base */
} texbake_glyph;

/* What a reader sees as one character. The letters of a ligature share its width, and a line ending
 * or a space at a wrap has none. For a character that markup inserts, such as a list's bullet,
 * `start` equals `end`. */
typedef struct texbake_cluster {
    size_t start, end;
    texbake_rect box; /* as high as its line */
    int line;
    bool right_to_left;
    bool starts_word, ends_word; /* false except from texbake_lay_out_with_words() */
} texbake_cluster;

typedef struct texbake_missing_character {
    uint32_t code_point;
    size_t offset;
} texbake_missing_character;

typedef struct texbake_layout {
    texbake_metrics metrics;
    texbake_line *lines;
    size_t line_count;
    texbake_glyph *glyphs; /* line by line, from left to right */
    size_t glyph_count;
    texbake_cluster *clusters; /* in reading order */
    size_t cluster_count;
    texbake_missing_character *missing;
    size_t missing_count;
    size_t split_start, split_end; /* the first word that is split, if the metrics say so */
    size_t placeholder_count;      /* 0 except from texbake_lay_out_with_placeholders() */
    texbake_allocator allocator;   /* frees the arrays */
} texbake_layout;

/* On failure the layout is all zero. */
TEXBAKE_API texbake_status texbake_lay_out(texbake_context *context, const char *text,
                                           size_t length, const texbake_style *style,
                                           texbake_layout *layout);

/* Works on any thread, even after the context is gone. Accepts an all-zero layout. */
TEXBAKE_API void texbake_layout_free(texbake_layout *layout);

/* The offset at which a click at this point puts the caret. An offset alone is ambiguous where a
 * line wraps or the direction changes, so an input field should use the positions of input.h. */
TEXBAKE_API size_t texbake_layout_hit(const texbake_layout *layout, float x, float y);

/* The caret before the character at `offset`, or after the last one: a box of no width. */
TEXBAKE_API texbake_rect texbake_layout_caret(const texbake_layout *layout, size_t offset);

#endif
