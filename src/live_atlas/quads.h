/* A display list to quads, and its glyph instances to images on a live atlas's pages. */
#ifndef TXB_LIVE_ATLAS_QUADS_H
#define TXB_LIVE_ATLAS_QUADS_H

#include "live_atlas/store.h"
#include "render/display_list.h"

typedef struct txb_live_job {
    txb_glyph_cache *glyphs;
    txb_live_store *store;
    const txb_display_list *display_list;
    txb_style style; /* that the display list was built from */
} txb_live_job;

/* Writes up to `capacity` quads, and gives how many there are in all. */
bool txb_live_make_quads(const txb_live_job *job, texbake_quad *quads, size_t capacity,
                         size_t *count);

/* Stores the display list's images in every subpixel offset that text may need. */
bool txb_live_warm(const txb_live_job *job);

#endif
