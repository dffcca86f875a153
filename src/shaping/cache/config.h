/* The state of the shape cache for one font, script, direction, language and set of features. */
#ifndef TXB_SHAPING_CACHE_CONFIG_H
#define TXB_SHAPING_CACHE_CONFIG_H

#include "base/cache.h"
#include "shaping/cache/lookup_analysis.h"

/* Part of every key in `entries`. */
typedef enum txb_shape_entry_kind {
    TXB_SHAPE_ENTRY_WORD,
    TXB_SHAPE_ENTRY_WORD_BEFORE_SPACE,
    TXB_SHAPE_ENTRY_CHARACTER,
    TXB_SHAPE_ENTRY_SIGNATURE,
    TXB_SHAPE_ENTRY_SEGMENTS /* for a pair of segments, plus the length of the first */
} txb_shape_entry_kind;

typedef struct txb_shape_cache_config {
    uint64_t font_serial;
    hb_script_t script;
    hb_direction_t direction;
    hb_language_t language;
    txb_hash128 features;

    txb_shaper *shaper; /* shared by all configs, as is `entries` */
    txb_cache *entries;
    uint32_t serial; /* part of every key in `entries` */
    unsigned run_count;
    txb_lookup_analysis *analysis;
    /* These two are single allocations that pair_cache.c makes on first use. */
    struct txb_link_index *link_index;
    struct txb_pair_cache *pair_cache;
} txb_shape_cache_config;

/* Appends the glyphs of a segment that was shaped in isolation and starts at character `start`.
 * `unsafe_to_break` is the flag for its first cluster. */
static inline bool txb_shaped_append(txb_env *env, txb_shaped *shaped,
                                     const txb_shaped_glyph *glyphs, size_t count, size_t start,
                                     bool unsafe_to_break)
{
    if (!TXB_RESERVE(env, shaped, count))
        return false;
    txb_shaped_glyph *added = shaped->items + shaped->count;
    for (size_t i = 0; i < count; i++) {
        added[i] = glyphs[i];
        added[i].cluster += (uint32_t)start;
    }
    for (size_t i = 0; i < count && added[i].cluster == added->cluster; i++)
        added[i].unsafe_to_break = unsafe_to_break;
    shaped->count += count;
    return true;
}

#endif
