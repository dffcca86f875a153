/* Text input: carets, selections, and text from players. The functions that take a layout need no
 * context, allocate nothing, and treat NULL as a layout with no lines. Coordinates and offsets are
 * those of layout.h, in horizontal and in vertical text. */
#ifndef TEXBAKE_INPUT_H
#define TEXBAKE_INPUT_H

#include <texbake/layout.h>

/* An offset has two carets where a line wraps or the direction changes. This selects one. */
typedef enum texbake_affinity {
    TEXBAKE_AFFINITY_DOWNSTREAM, /* on the leading edge of the character after the offset */
    TEXBAKE_AFFINITY_UPSTREAM    /* on the trailing edge of the character before it */
} texbake_affinity;

/* All zero is the start of the text. After inserting text, use its end with upstream affinity. */
typedef struct texbake_position {
    size_t offset;
    texbake_affinity affinity;
    /* Set by a move to another line: the coordinate along the line that the next such move aims
     * for, so that a short line does not shift the caret for good. */
    bool has_goal;
    float goal;
} texbake_position;

typedef enum texbake_motion {
    /* As on the screen. Along a line, these go to the next caret and wrap at the line's ends.
     * Across lines, they go to the nearest caret of the next line. */
    TEXBAKE_MOTION_LEFT,
    TEXBAKE_MOTION_RIGHT,
    TEXBAKE_MOTION_UP,
    TEXBAKE_MOTION_DOWN,
    /* In reading order. */
    TEXBAKE_MOTION_PREVIOUS_CLUSTER, /* over what Backspace removes */
    TEXBAKE_MOTION_NEXT_CLUSTER,     /* over what Delete removes */
    TEXBAKE_MOTION_PREVIOUS_WORD,    /* to the start of a word, or else of the text */
    TEXBAKE_MOTION_NEXT_WORD,        /* to the end of a word, or else of the text */
    TEXBAKE_MOTION_LINE_START,
    TEXBAKE_MOTION_LINE_END
} texbake_motion;

typedef struct texbake_text_range {
    size_t start, end;
} texbake_text_range;

/* As texbake_lay_out(), but also sets the clusters' `starts_word` and `ends_word`. */
TEXBAKE_API texbake_status texbake_lay_out_with_words(texbake_context *context, const char *text,
                                                      size_t length, const texbake_style *style,
                                                      texbake_layout *layout);

/* The position whose caret is nearest to the point, on the line at that point. */
TEXBAKE_API texbake_position texbake_layout_find_position(const texbake_layout *layout, float x,
                                                          float y);

/* A box across the line, with no extent along it. */
TEXBAKE_API texbake_rect texbake_layout_get_caret(const texbake_layout *layout,
                                                  texbake_position position);

/* Returns `position` if there is no caret in that direction. The word motions need a layout from
 * texbake_lay_out_with_words(). */
TEXBAKE_API texbake_position texbake_layout_move_position(const texbake_layout *layout,
                                                          texbake_position position,
                                                          texbake_motion motion);

/* What a double click selects: the word of the character that the caret is on, or else the gap
 * between two words. It needs a layout from texbake_lay_out_with_words(). */
TEXBAKE_API texbake_text_range texbake_layout_find_word(const texbake_layout *layout,
                                                        texbake_position position);

/* Writes at most `capacity` boxes that cover the clusters between two offsets, given in either
 * order. Returns how many boxes the selection needs. A line has several if its direction changes.
 */
TEXBAKE_API size_t texbake_layout_get_selection(const texbake_layout *layout, size_t anchor_offset,
                                                size_t caret_offset, texbake_rect *boxes,
                                                size_t capacity);

/* All zero is the default, and so is a NULL pointer in its place. */
typedef struct texbake_sanitize_options {
    bool keep_lines; /* otherwise each line ending becomes a space */
    bool escape_markup;
    texbake_markup_syntax markup_syntax;
} texbake_sanitize_options;

/* Turns any bytes into text that can be joined to the game's own. Invalid UTF-8 becomes U+FFFD, and
 * a tab becomes a space. Other control characters, bidi embeddings, overrides and isolates, and
 * combining marks past the eighth in a row are removed.
 *
 * Writes as many whole characters as fit in `capacity` bytes with a zero byte after them, and
 * returns their length. `text` must not overlap `bytes`. */
TEXBAKE_API size_t texbake_sanitize_text(const void *bytes, size_t size,
                                         const texbake_sanitize_options *options, char *text,
                                         size_t capacity);

#endif
