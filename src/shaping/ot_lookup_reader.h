/* Reads which sequences of glyphs the lookups of a shape plan can match. HarfBuzz reports only the
 * glyphs of a whole lookup, and for many fonts that is every letter. */
#ifndef TXB_SHAPING_OT_LOOKUP_READER_H
#define TXB_SHAPING_OT_LOOKUP_READER_H

#include "shaping/pair_table.h"

typedef enum txb_rule_element_kind {
    TXB_MATCH_GLYPH,
    TXB_MATCH_CLASS,
    TXB_MATCH_COVERAGE,
    TXB_MATCH_PAIR_SECOND, /* a glyph that a PairPos subtable matches as the second of a pair */
    TXB_MATCH_ANY
} txb_rule_element_kind;

/* One position of a rule. A rule is a sequence of elements, in logical order. */
typedef struct txb_rule_element {
    txb_bytes table; /* the ClassDef, Coverage or PairPos table */
    txb_rule_element_kind kind;
    uint16_t value;    /* the glyph or the class */
    bool is_input : 1; /* the rule may change it; otherwise it is backtrack or lookahead */
    bool starts_rule : 1, ends_rule : 1;
    bool is_substitution : 1; /* its rule is in GSUB, not GPOS */
    bool is_ligature : 1;     /* its rule is a ligature substitution */
} txb_rule_element;

constexpr size_t TXB_MAX_PAIR_TABLE_COUNT = 2048;

/* All that can make a glyph's result differ from its nominal glyph and advance. */
typedef struct txb_lookup_rules {
    /* A pair table has a rule here only if it can affect more than its two glyphs, or depends on
     * more than those. That rule is the only kind that has a TXB_MATCH_PAIR_SECOND. */
    TXB_ARRAY(txb_rule_element) elements;
    txb_pair_tables pair_tables;
    bool ignores_bases, ignores_ligatures; /* in some lookup that matches several glyphs */
    bool has_kern_table, has_reverse_chaining;
    bool has_dependent_positioning; /* cursive attachment, or a value for a pair's second glyph */
    bool is_incomplete; /* a version or format is unsupported, or the rules are too many */
} txb_lookup_rules;

/* Adds the rules of `lookup_indices` in `table`, which is HB_OT_TAG_GSUB or HB_OT_TAG_GPOS, and of
 * the lookups nested in them. Adds the indices of the latter to `nested_indices`. Returns false
 * only if memory runs out. */
bool txb_read_lookups(txb_env *env, const texbake_font *font, hb_tag_t table,
                      const hb_set_t *lookup_indices, hb_set_t *nested_indices,
                      txb_lookup_rules *rules);

static inline bool txb_rule_element_is_first_input(const txb_rule_element *element)
{
    return element->is_input && (element->starts_rule || !element[-1].is_input);
}

static inline bool txb_rule_element_accepts(const txb_rule_element *element, uint32_t glyph)
{
    switch (element->kind) {
    case TXB_MATCH_GLYPH:
        return glyph == element->value;
    case TXB_MATCH_CLASS:
        return txb_class_def_get_class(element->table, glyph) == element->value;
    case TXB_MATCH_COVERAGE:
        return txb_coverage_find(element->table, glyph) >= 0;
    case TXB_MATCH_PAIR_SECOND:
        return txb_pair_pos_matches_second_glyph(element->table, glyph);
    default:
        return true;
    }
}

#endif
