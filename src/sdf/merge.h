/* The union of two fields whose shapes do not touch. */
#ifndef TXB_SDF_MERGE_H
#define TXB_SDF_MERGE_H

#include "base/array.h"
#include "base/map.h"
#include "sdf/sdf.h"

typedef struct txb_texel_correction {
    uint32_t index; /* in the merged area, row by row; UINT32_MAX ends the list of one merge */
    uint32_t texel;
} txb_texel_correction;

/* A text repeats its pairs of glyphs, so each seam is corrected once. All zero is empty. */
typedef struct txb_sdf_merger {
    TXB_ARRAY(uint32_t) buffer;
    txb_map start_by_operands; /* into `corrections`, counted from 1 */
    TXB_ARRAY(txb_texel_correction) corrections;
} txb_sdf_merger;

/* Sets `destination` to its union with `source`. They have one size, and both hold the true
 * distance in their last channel. The texels of `source` must not change while `merger` is used. */
bool txb_sdf_merge(txb_env *env, txb_sdf_merger *merger, txb_sdf destination, txb_sdf source);

#endif
