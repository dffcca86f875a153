#ifndef TXB_FONT_DESCRIBE_H
#define TXB_FONT_DESCRIBE_H

#include "font/font.h"

/* The arrays are in scratch memory. */
bool txb_font_describe(texbake_font *font, texbake_font_info *info);

#endif
