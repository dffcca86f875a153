/* Reads markup in the syntax that the text's style selects. */
#ifndef TXB_LAYOUT_MARKUP_H
#define TXB_LAYOUT_MARKUP_H

#include "layout/text.h"

/* Adds the source's characters and span styles to `text`. An error gives the line and column. */
bool txb_markup_read(txb_text *text, const txb_icons *icons, txb_slice source);

#endif
