/* Laying out a message's variant, with an inline object in place of each placeholder. */
#ifndef TXB_CATALOG_PLACEHOLDER_H
#define TXB_CATALOG_PLACEHOLDER_H

#include "catalog/message_variants.h"
#include "layout/layout.h"

/* The layout points to `style`, so the struct must not be moved. */
typedef struct txb_variant_layout {
    txb_layout layout;
    texbake_style style;
    const txb_variant *variant;
    txb_inline_object *objects; /* one for each of the variant's placeholders */
} txb_variant_layout;

/* Ignores the style's spans. A `placeholder_width` of 0 is two ems. */
bool txb_lay_out_variant(txb_layout_engine *engine, const txb_variant *variant,
                         const texbake_style *style, int placeholder_width,
                         txb_variant_layout *result);

/* Returns the placeholder that a glyph stands for, or NULL. */
const txb_placeholder *txb_get_glyph_placeholder(const txb_variant_layout *result,
                                                 const txb_glyph *glyph);

#endif
