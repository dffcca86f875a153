/* Walking along text, and finding where its lines end. Lengths are in the atlas's pixels. */
#ifndef TXB_BAKED_LINE_H
#define TXB_BAKED_LINE_H

#include "baked/atlas.h"
#include "baked/characters.h"

/* A width that passes a whole pixel by less than this is taken to be that pixel. */
constexpr double TXB_BAKED_FIT_TOLERANCE = 1e-3;

typedef struct txb_baked_text {
    const texbake_baked *atlas;
    const char *bytes;
    size_t length;
} txb_baked_text;

/* At the start of a line, all but `offset` is zero. */
typedef struct txb_baked_pen {
    size_t offset; /* of the next character */
    double x;
    double width;                    /* `x` without the letter spacing after the last glyph */
    const txb_baked_glyph *previous; /* to kern against, or NULL */
} txb_baked_pen;

typedef struct txb_baked_character {
    size_t offset;
    txb_baked_class kind;
    const txb_baked_glyph *glyph; /* NULL if nothing is drawn */
    double x;                     /* its origin */
    bool is_missing;
} txb_baked_character;

/* Moves the pen past one character, of which there must be one. */
txb_baked_character txb_baked_step(const txb_baked_text *text, txb_baked_pen *pen);

typedef struct txb_baked_line {
    size_t end;  /* of what is shown */
    size_t next; /* the next line's start; past the text's length after the last line */
    double width;
} txb_baked_line;

/* The longest line from `start` that fits `limit`, or with a limit of 0 the rest of the paragraph.
 * A line takes at least one character, even one that does not fit. */
txb_baked_line txb_baked_find_line(const txb_baked_text *text, size_t start, double limit);

#endif
