/* Breaks a paragraph into lines. */
#ifndef TXB_LAYOUT_WRAP_H
#define TXB_LAYOUT_WRAP_H

#include "layout/layout.h"

/* Sums of scaled advances are inexact, and must not cost a pixel or a line for it. */
constexpr double TXB_FIT_TOLERANCE = 1e-3;

/* Appends the lines to the layout. At the pass's line limit it stops, and sets `truncated`. */
bool txb_wrap(txb_layout_pass *pass, const txb_paragraph *paragraph, txb_layout *layout);

#endif
