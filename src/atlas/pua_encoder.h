/* Shaped strings for engines that only map characters to glyphs, from left to right. */
#ifndef TXB_ATLAS_PUA_ENCODER_H
#define TXB_ATLAS_PUA_ENCODER_H

#include "atlas/strings.h"

typedef TXB_ARRAY(txb_baked_glyph_images) txb_baked_glyph_image_list;

/* Sets each string's `visual`, and adds to `glyphs` those that it takes, keeping them in order.
 * `drawn` has an entry for each shape. The atlas's kerning and line height must be final. Lines
 * may move to where an engine puts them. */
bool txb_encode_pua_strings(txb_env *env, const txb_glyph_variant_set *variant_set,
                            const txb_baked_glyph_images *drawn, txb_baked_glyph_image_list *glyphs,
                            texbake_atlas *atlas);

#endif
