#ifndef TXB_LAYOUT_WORDS_H
#define TXB_LAYOUT_WORDS_H

#include <texbake/layout.h>

#include "layout/text.h"

/* Sets `starts_word` and `ends_word` in the clusters that were exported from `text`. */
bool txb_mark_words(const txb_text *text, texbake_layout *exported);

#endif
