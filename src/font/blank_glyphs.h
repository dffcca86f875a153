/* Some fonts map characters that they do not cover to glyphs with no ink. */
#ifndef TXB_FONT_BLANK_GLYPHS_H
#define TXB_FONT_BLANK_GLYPHS_H

#include "font/font.h"

/* Replaces font->hb_font with a sub-font whose character map omits the visible characters that have
 * blank glyphs, so that shaping, fallback and atlases all treat them as missing. Call it after the
 * axes are set, and not for a color font, whose base glyphs are often blank. */
bool txb_font_hide_blank_glyphs(texbake_font *font);

#endif
