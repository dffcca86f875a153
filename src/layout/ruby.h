/* Ruby: a reading that is centred over its base. The two make one unbreakable item, as long as the
 * longer of them. */
#ifndef TXB_LAYOUT_RUBY_H
#define TXB_LAYOUT_RUBY_H

#include "layout/layout.h"

/* Fails unless each reading is one line, and has one base that can carry it. A space in a base then
 * counts as a letter, so that no line leaves it out. */
bool txb_text_prepare_rubies(txb_text *text);

/* Lays out the paragraph's readings, attaches them to its runs and pads their bases. Characters
 * that they lack are added to `layout`. */
bool txb_paragraph_add_rubies(const txb_layout_pass *pass, txb_paragraph *paragraph,
                              txb_layout *layout);

#endif
