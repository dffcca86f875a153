/* Instances: copies of a font, opened when first needed and closed with it. Each function returns
 * the font itself if no other instance is needed, and NULL on failure. */
#ifndef TXB_FONT_FONT_INSTANCE_H
#define TXB_FONT_FONT_INSTANCE_H

#include <texbake/style.h>

#include "font/font.h"

/* The instance that applies as much of `*emphasis` as the font's axes can. Reduces `*emphasis` to
 * the TEXBAKE_EMPHASIS_BOLD and TEXBAKE_EMPHASIS_ITALIC bits that remain to be synthesized. */
texbake_font *txb_font_get_instance_with_emphasis(texbake_font *font, const texbake_style *style,
                                                  unsigned *emphasis);

/* A bitmap font at the one of its sizes that scales best to `size`. */
texbake_font *txb_font_get_instance_for_size(texbake_font *font, float size);

/* Which of TEXBAKE_EMPHASIS_BOLD and TEXBAKE_EMPHASIS_ITALIC the font has by design. */
unsigned txb_font_get_emphasis(const texbake_font *font);

bool txb_font_is_same_family(const texbake_font *a, const texbake_font *b);

#endif
