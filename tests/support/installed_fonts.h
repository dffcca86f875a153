/* Iteration over every font file under TXB_TEST_FONTS. */
#ifndef TXB_SUPPORT_INSTALLED_FONTS_H
#define TXB_SUPPORT_INSTALLED_FONTS_H

#include "fixture.h"

typedef void font_visitor(texbake_context *context, texbake_font *font, const char *path);

/* Visits each TrueType or OpenType file that can be opened, in a new context. The environment
 * variable TEXBAKE_SWEEP_FONTS may name another directory. */
void visit_installed_fonts(font_visitor *visit);

/* Fills `code_points` with up to `capacity` that the font maps: a random choice of windows of
 * consecutive ones, so that they include characters which interact. Returns their count. */
size_t sample_code_points(const texbake_font *font, uint64_t *seed, uint32_t *code_points,
                          size_t capacity);

#endif
