/* The positioning rules of a font that can match across a space. Many fonts have some, because an
 * element accepts any glyph, but most text matches none of them. */
#ifndef TXB_SHAPING_CACHE_SPACE_CONTEXT_RULES_H
#define TXB_SHAPING_CACHE_SPACE_CONTEXT_RULES_H

#include "shaping/ot_lookup_reader.h"
#include "shaping/shaper.h"

constexpr int TXB_MAX_SPACE_CONTEXT_RULE_COUNT = 32;
constexpr int TXB_SPACE_CONTEXT_CACHE_SIZE = 256;

/* A rule's first and last elements, and one that accepts the space. */
typedef struct txb_space_context_rule {
    const txb_rule_element *first, *space, *last;
} txb_space_context_rule;

/* A bit for each rule that can start with a glyph, and for each that can end with it. */
typedef struct txb_space_context_ends {
    uint32_t tag; /* the glyph plus one */
    uint32_t first, last;
} txb_space_context_ends;

/* Zero `ends_cache`, and set the rest. */
typedef struct txb_space_context_rules {
    hb_face_t *face;
    uint32_t space;     /* its glyph */
    bool skips_letters; /* a lookup ignores base glyphs or ligatures */
    txb_space_context_rule items[TXB_MAX_SPACE_CONTEXT_RULE_COUNT];
    size_t count;
    txb_space_context_ends ends_cache[TXB_SPACE_CONTEXT_CACHE_SIZE];
} txb_space_context_rules;

/* Whether one of the rules may match among these glyphs, which are in logical order. */
bool txb_space_context_rules_match(txb_space_context_rules *rules, const txb_shaped_glyph *glyphs,
                                   size_t count);

#endif
