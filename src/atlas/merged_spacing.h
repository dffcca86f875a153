/* With one image for each glyph, an engine draws a glyph's outline over the fill of the one before.
 * This finds the spacing that keeps them apart. Letters that join cannot be kept apart, and fail
 * with TEXBAKE_ERROR_TEXT and the code "joined-letters". */
#ifndef TXB_ATLAS_MERGED_SPACING_H
#define TXB_ATLAS_MERGED_SPACING_H

#include "atlas/glyph_profile.h"

/* Sets atlas->merged from the atlas's glyphs and kerning. `profiles` has one for each glyph. */
bool txb_space_characters(txb_env *env, const txb_glyph_profile *profiles, texbake_atlas *atlas);

/* Raises `*spacing` to the letter spacing that the atlas's strings lack. `profiles` has one for
 * each shape; a shape whose profile is all zero is ignored. */
bool txb_space_strings(txb_env *env, const txb_glyph_profile *profiles, const texbake_atlas *atlas,
                       int *spacing);

#endif
