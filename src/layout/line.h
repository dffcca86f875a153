/* Places the glyphs of one line. */
#ifndef TXB_LAYOUT_LINE_H
#define TXB_LAYOUT_LINE_H

#include "layout/layout.h"

typedef struct txb_line_request {
    const txb_paragraph *paragraph;
    size_t first_run; /* no run before it reaches the line */
    size_t start, end;
    const txb_run *suffix; /* may be NULL */
} txb_line_request;

/* The pixels that margins and indents keep clear beside a line. */
typedef struct txb_line_insets {
    double left, right;
} txb_line_insets;

/* For the paragraph's line that starts at character `start`. A list marker narrows the indent. */
txb_line_insets txb_get_line_insets(const txb_layout_pass *pass, const txb_paragraph *paragraph,
                                    size_t start);

/* Returns the indices of `count` runs from left to right. Unless `suffix` is NULL, it takes part as
 * the index `count`. */
const int32_t *txb_get_visual_order(txb_env *env, const txb_run *runs, size_t count,
                                    const txb_run *suffix);

/* Appends the line and its glyphs to the layout. Its place in the box is left unset. */
bool txb_line_add(txb_layout_pass *pass, const txb_line_request *request, txb_layout *layout);

void txb_line_remove_last(txb_layout *layout);

/* Widens the last line to `width` at its spaces or, if it has none, between its clusters. */
void txb_line_justify_last(txb_layout *layout, double width);

#endif
