/* The texels that an atlas's images take, and the limits on them. Any thread may add a glyph. */
#ifndef TXB_ATLAS_BUDGET_H
#define TXB_ATLAS_BUDGET_H

#include "atlas/pack.h"
#include "atlas/sprite.h"
#include "platform/thread.h"

constexpr int TXB_NO_CODE = INT32_MAX; /* stands for the code point of a glyph variant */

/* Set `pack_options` and `padding`, zero the rest, and then call txb_atlas_budget_init(). */
typedef struct txb_atlas_budget {
    txb_pack_options pack_options;
    int padding;
    const txb_part_list *parts;
    txb_box unit_boxes[TXB_PART_COUNT]; /* see txb_extend_unit_box(); empty for a shared part */
    atomic_size_t drawn_texels, estimated_texels;
} txb_atlas_budget;

void txb_atlas_budget_init(txb_atlas_budget *budget, const txb_part_list *parts, bool is_aliased);

/* Whether `count` glyphs of a font size should be estimated before any is drawn. */
bool txb_atlas_may_exceed_budget(const txb_atlas_budget *budget, float size, size_t count);

/* Counts a glyph's sprites, or its estimated ink, and fails if that exceeds a limit. */
bool txb_atlas_budget_add_glyph(txb_env *env, txb_atlas_budget *budget, uint32_t code,
                                const txb_baked_glyph_images *entry);

#endif
