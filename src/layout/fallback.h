/* Chooses a font from the chain for each grapheme cluster. */
#ifndef TXB_LAYOUT_FALLBACK_H
#define TXB_LAYOUT_FALLBACK_H

#include "layout/text.h"

/* The style's own font for index 0, and then its fallbacks. */
static inline texbake_font *txb_style_get_font(const texbake_style *style, size_t index)
{
    return index ? style->fallbacks[index - 1] : style->font;
}

/* Sets every character's font. One that no font has gets the first, to draw its box. */
bool txb_fallback_choose_fonts(txb_text *text);

/* The first font of the look's chain that has a character, or NULL. */
texbake_font *txb_fallback_find(const txb_text *text, const txb_span_style *span_style,
                                uint32_t code);

#endif
