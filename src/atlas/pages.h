/* Sprites to pages. */
#ifndef TXB_ATLAS_PAGES_H
#define TXB_ATLAS_PAGES_H

#include "atlas/pack.h"
#include "atlas/sprite.h"

/* Sets the atlas's pages and images from an entry for each of its glyphs and shapes. */
bool txb_pages_create(txb_worker_pool *pool, const txb_baked_glyph_images *entries,
                      const txb_part_list *parts, txb_pack_options options, int padding,
                      texbake_atlas *atlas);

/* Whether the pages hold colour glyphs or icons beside distance fields. */
bool txb_atlas_mixes_color_and_fields(const texbake_atlas *atlas);

#endif
