/* A loaded atlas, and the look-ups in it. */
#ifndef TXB_BAKED_ATLAS_H
#define TXB_BAKED_ATLAS_H

#include <texbake/baked_data.h>

#include "base/memory.h"

constexpr int TXB_BAKED_LAYERS = TEXBAKE_MAX_LAYERS + TEXBAKE_LAYER_FILL + 1; /* with shorthands */
constexpr int TXB_BAKED_MAX_CODE_POINT = 0x10FFFF;

/* Stands before each allocation that an atlas owns. */
typedef struct txb_baked_block {
    alignas(max_align_t) struct txb_baked_block *next;
} txb_baked_block;

/* Memory that is freed with the atlas, or NULL. */
void *txb_baked_allocate(texbake_baked *atlas, size_t count, size_t item_size);

/* NULL if the atlas lacks it. */
const txb_baked_glyph *txb_baked_find(const texbake_baked *atlas, uint32_t code);

float txb_baked_kerning(const txb_baked_glyph *first, uint32_t second);

/* The order of `icons` and of `strings`, for qsort(). */
int txb_baked_compare_icons(const void *a, const void *b);
int txb_baked_compare_strings(const void *a, const void *b);

#endif
