/* The direction of a paragraph, and of each of its characters. */
#ifndef TXB_LAYOUT_BIDI_LEVELS_H
#define TXB_LAYOUT_BIDI_LEVELS_H

#include "layout/text.h"

/* Returns the embedding levels of the characters from `start` to `end`, in scratch memory. */
const uint8_t *txb_text_find_bidi_levels(const txb_text *text, size_t start, size_t end,
                                         texbake_direction direction, uint8_t *paragraph_level);

#endif
