/* Variation axes. HarfBuzz holds a font's values, and FreeType is kept in step. */
#ifndef TXB_FONT_AXES_H
#define TXB_FONT_AXES_H

#include <hb-ot.h>

#include "font/font.h"

/* Returns false if the font has no `wght` axis on the CSS scale. Apple's Skia has one from 0.5
 * to 3. */
bool txb_axes_find_weight(const texbake_font *font, hb_ot_var_axis_info_t *axis);

/* The axes with their current values, in scratch memory. */
texbake_axis *txb_axes_list(txb_env *env, const texbake_font *font, size_t *count);

/* Gives the font the values of `base_font`, except for those in `changes`. */
bool txb_axes_set(texbake_font *font, const texbake_font *base_font, const hb_variation_t *changes,
                  size_t change_count);

/* Parses `text`, such as "wght=700,wdth=90" or NULL, and rejects an unknown axis or a value out of
 * range. The weight defaults to 400, clamped to its axis. */
bool txb_axes_set_from_text(texbake_font *font, const char *text);

#endif
