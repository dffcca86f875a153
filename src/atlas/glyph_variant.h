/* A glyph variant is what a string shows at one position: a glyph as shaping chose it, an icon, or
 * a piece of a rule. It holds all that decides its pixels, so any worker can draw it. */
#ifndef TXB_ATLAS_GLYPH_VARIANT_H
#define TXB_ATLAS_GLYPH_VARIANT_H

#include "atlas/sprite.h"

/* Compared as bytes, so it has no padding. */
typedef struct txb_glyph_variant_key {
    const txb_icon *icon;
    int32_t width, height; /* of an icon, or the length of a rule */
    uint32_t font;         /* among the fonts of all locales */
    uint32_t id;
    float size;
    txb_layer_overrides overrides;
    uint32_t code; /* of a character that is drawn as it would be alone; otherwise 0 */
    uint32_t emphasis;
    uint16_t is_aliased, is_rotated;
    uint32_t is_joined; /* it stands on quarters of a pixel, to meet its neighbours */
    uint32_t subpixel_offset;
} txb_glyph_variant_key;

/* Both leave `font` to the caller. `x` starts as the glyph's origin, and ends as the variant's. */
txb_glyph_variant_key txb_glyph_variant_from_glyph(const txb_layout *layout, const txb_glyph *glyph,
                                                   double *x);
txb_glyph_variant_key txb_glyph_variant_from_decoration(const txb_layout *layout,
                                                        const txb_glyph *glyph, unsigned decoration,
                                                        int length);

/* The worker's style has the fonts of all locales. */
bool txb_glyph_variant_draw(txb_worker *worker, const txb_glyph_variant_key *variant,
                            const txb_part_list *parts, txb_baked_glyph_images *entry);

#endif
