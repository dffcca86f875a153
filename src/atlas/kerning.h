/* Kerning, as shaping applies it to each two characters of an atlas. */
#ifndef TXB_ATLAS_KERNING_H
#define TXB_ATLAS_KERNING_H

#include "atlas/worker_pool.h"

/* Sets the atlas's kerning from its glyphs. */
bool txb_kerning_find(txb_worker_pool *pool, texbake_atlas *atlas);

#endif
