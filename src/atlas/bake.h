/* A style and a set of characters to an atlas. */
#ifndef TXB_ATLAS_BAKE_H
#define TXB_ATLAS_BAKE_H

#include <texbake/atlas.h>

#include "layout/layout.h"
#include "style/style.h"

/* What the descriptors need from a bake, besides glyph metrics and kerning. */
typedef struct txb_atlas_requirements {
    bool layer_images;  /* an image for each layer of a glyph */
    bool merged_images; /* one for each glyph, or with `split_effects` its fill and its effects */
    bool pua_strings;   /* shaped strings as private-use code points in visual order */
} txb_atlas_requirements;

/* The options must be valid. The atlas starts all zero, and is the caller's to free
 * even after a failure. If a shaped atlas comes back with a `merged.letter_spacing`, it is
 * unfinished, and must be baked again with that much more letter spacing. */
bool txb_atlas_bake(txb_layout_engine *engine, const txb_style *resolved,
                    const texbake_atlas_options *options, txb_atlas_requirements requirements,
                    texbake_atlas *atlas);

#endif
