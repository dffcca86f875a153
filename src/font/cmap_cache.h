/* Which characters a font can draw. */
#ifndef TXB_FONT_CMAP_CACHE_H
#define TXB_FONT_CMAP_CACHE_H

#include "font/font.h"

/* The character to shape for `code_point`. Translations use hyphens that many fonts have only as
 * '-'. */
uint32_t txb_font_substitute(const texbake_font *font, uint32_t code_point);

bool txb_font_look_up_code_point(texbake_font *font, uint32_t code_point);

/* True also where HarfBuzz would build the character from others that the font has.
 * A slot of the font's table holds a code_point point plus one, above a bit for the answer. */
static inline bool txb_font_has_code_point(texbake_font *font, uint32_t code_point)
{
    uint32_t *slot = &font->cmap_cache[code_point % TXB_CMAP_CACHE_SIZE];
    if (*slot >> 1 != code_point + 1)
        *slot = (code_point + 1) << 1 | (uint32_t)txb_font_look_up_code_point(font, code_point);
    return *slot & 1;
}

/* The same for a grapheme cluster, whose marks the font may have only as composed letters. */
bool txb_font_has_cluster(texbake_font *font, const uint32_t *code_points, size_t count);

#endif
