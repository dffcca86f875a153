/* The characters of a layout that no font has. */
#ifndef TXB_LAYOUT_MISSING_H
#define TXB_LAYOUT_MISSING_H

#include "layout/layout.h"

/* Appends them to layout->missing, except for those of readings. */
bool txb_layout_list_missing(txb_env *env, txb_layout *layout);

#endif
