/* Proves from a font's rules where a run can be split between two characters.
 *
 * Every two adjacent elements of a rule form a link. If no link accepts one glyph and then another,
 * no rule can match across them, and only pair kerning can. A rule's links count only in a run that
 * has a glyph for its first input. */
#ifndef TXB_SHAPING_CACHE_LINK_INDEX_H
#define TXB_SHAPING_CACHE_LINK_INDEX_H

#include "shaping/cache/lookup_analysis.h"

constexpr int TXB_CONTEXT_BITSET_WORDS = 4;

/* A bit for each link. Links may share a bit, which can only prevent a split. */
typedef struct txb_context_bitset {
    uint64_t words[TXB_CONTEXT_BITSET_WORDS];
} txb_context_bitset;

/* The links of a set of glyphs. */
typedef struct txb_context_masks {
    txb_context_bitset starting, ending; /* those whose first or second element accepts one */
    txb_context_bitset enabled;          /* all links of the rules whose first input accepts one */
} txb_context_masks;

typedef struct txb_link_index txb_link_index;

/* The result is one heap allocation, which refers to `analysis`. */
txb_link_index *txb_link_index_create(txb_env *env, txb_lookup_analysis *analysis);

/* Adds to `masks` the links of the characters' nominal glyphs, and of every glyph that GSUB can
 * derive from those; for one character, in any context but by no ligature with another. Returns
 * false if one of the glyphs is missing or may be skipped by a lookup, if the rules were too many
 * to index, or if memory runs out. */
bool txb_link_index_add_masks(const txb_link_index *index, const uint32_t *code_points,
                              size_t count, txb_context_masks *masks);

static inline bool txb_context_masks_connect(const txb_context_masks *left,
                                             const txb_context_masks *right,
                                             const txb_context_bitset *enabled)
{
    uint64_t shared = 0;
    for (int i = 0; i < TXB_CONTEXT_BITSET_WORDS; i++)
        shared |= left->starting.words[i] & right->ending.words[i] & enabled->words[i];
    return shared;
}

static inline void txb_context_bitset_add(txb_context_bitset *set, const txb_context_bitset *added)
{
    for (int i = 0; i < TXB_CONTEXT_BITSET_WORDS; i++)
        set->words[i] |= added->words[i];
}

#endif
