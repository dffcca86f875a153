/* Finds the fonts and icons that tags name. Each function returns NULL if there is none. */
#ifndef TXB_LAYOUT_MARKUP_RESOURCES_H
#define TXB_LAYOUT_MARKUP_RESOURCES_H

#include <texbake/style.h>

#include "base/slice.h"
#include "font/font.h"
#include "style/icon.h"

/* An exact path or file name wins over a looser match. */
texbake_font *txb_find_font_by_name(const texbake_style *style, txb_slice name);

texbake_font *txb_find_monospace_font(const texbake_style *style);

/* `name` may be a resource path such as res://icons/a.png. */
const txb_icon *txb_find_icon_by_name(const txb_icons *icons, txb_slice name);

/* In ems of the text's size; 0 if the font lacks the character. */
double txb_get_character_advance(const texbake_font *font, uint32_t code_point);

#endif
