/* Which characters a font replaces in vertical text. */
#ifndef TXB_FONT_VERTICAL_FORMS_H
#define TXB_FONT_VERTICAL_FORMS_H

#include "font/font.h"

/* Returns the glyphs that the font's `vert` feature substitutes, or NULL if memory runs out. */
const hb_set_t *txb_font_get_vertical_form_inputs(texbake_font *font);

#endif
