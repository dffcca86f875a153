/* Digits of one advance, so that a counter keeps its width in any font. */
#ifndef TXB_LAYOUT_TABULAR_DIGITS_H
#define TXB_LAYOUT_TABULAR_DIGITS_H

#include "layout/text.h"
#include "shaping/cache/shape_cache.h"

/* Sets TXB_CHAR_TABULAR on 0 to 9 and their marks, once the characters have their fonts. */
void txb_text_find_tabular_digits(txb_text *text);

/* Shapes such a run with `tnum` and no kerning, and centres each digit in the widest's advance. */
bool txb_shape_tabular_digits(txb_shape_cache *cache, txb_shape_request request,
                              txb_shaped *shaped);

#endif
