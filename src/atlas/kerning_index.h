/* Finds, from a font's rules, which characters may be kerned after a given one. The cost is
 * proportional to the pairs that the rules name, and not to the square of the character count. */
#ifndef TXB_ATLAS_KERNING_INDEX_H
#define TXB_ATLAS_KERNING_INDEX_H

#include "atlas/kerning_character.h"

/* Indices in an array of txb_kerning_character. */
typedef TXB_ARRAY(uint32_t) txb_character_indices;

/* The signature of a pair that has to be shaped itself. */
constexpr uint64_t TXB_UNGROUPED_SIGNATURE = 1;

/* The candidates to follow one character. Shaping adjusts all pairs that have the same signature,
 * in any row of one index, by the same number of font units. */
typedef struct txb_kerning_row {
    uint32_t *seconds; /* in no order; the capacity is the character count */
    size_t count;
    uint64_t *signatures; /* by character; 0 for one that is not in `seconds` */
} txb_kerning_row;

typedef struct txb_kerning_index txb_kerning_index;

/* Indexes `members`, the characters that can be in a run of `script`. The index is in scratch
 * memory, and refers to `characters`. `row` is temporary storage. */
txb_kerning_index *txb_kerning_index_create(const txb_kerning_script *script,
                                            const txb_kerning_character *characters,
                                            size_t character_count, txb_character_indices members,
                                            txb_kerning_row *row);

/* Whether every row is empty. */
bool txb_kerning_index_is_empty(const txb_kerning_index *index);

/* Replaces the contents of `row`. Shaping kerns no other member after the member `first`. */
bool txb_kerning_index_get_row(txb_kerning_index *index, uint32_t first, txb_kerning_row *row);

#endif
