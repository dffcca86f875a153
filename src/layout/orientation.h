/* Which characters of vertical text are upright, rotated, or set across the column. */
#ifndef TXB_LAYOUT_ORIENTATION_H
#define TXB_LAYOUT_ORIENTATION_H

#include "layout/paragraph.h"

/* Whether the character is set across the column when it stands alone or in a pair. */
static inline bool txb_can_combine_upright(uint32_t code_point)
{
    return (code_point >= '0' && code_point <= '9') || code_point == '!' || code_point == '?';
}

/* Sets TXB_CHAR_UPRIGHT and TXB_CHAR_COMBINED, once the characters have their fonts. */
bool txb_text_find_orientations(txb_text *text);

/* Turns a run that was shaped horizontally into one upright cluster with an advance of one em. A
 * run that is too wide for the column gets a smaller size. */
void txb_combine_upright(txb_run *run);

#endif
