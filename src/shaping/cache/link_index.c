#include "shaping/cache/link_index.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"

constexpr size_t LINK_BIT_COUNT = 64 * (size_t)TXB_CONTEXT_BITSET_WORDS;
constexpr size_t MAX_PREDICATE_COUNT = 8192;

/* All rule elements that accept the same glyphs. */
typedef struct predicate {
    txb_rule_element element;
    txb_context_masks masks;
    bool is_replaceable; /* one of the elements is the input of a GSUB rule other than a ligature */
} predicate;

struct txb_link_index {
    txb_lookup_analysis *analysis;
    bool is_complete;
    size_t count, glyph_predicate_count;
    predicate predicates[]; /* those of TXB_MATCH_GLYPH come first, sorted by glyph */
};

typedef struct index_builder {
    txb_env *env;
    TXB_ARRAY(predicate) predicates;
    txb_map predicate_numbers, link_numbers; /* both count from 1 */
} index_builder;

/* Returns the predicate's index plus one, or 0 if memory runs out. */
static size_t intern_predicate(index_builder *builder, const txb_rule_element *element)
{
    const uint64_t key[] = {(uintptr_t)element->table.bytes, element->kind << 16 | element->value};
    size_t number = builder->predicates.count + 1;
    if (!txb_map_add(builder->env, &builder->predicate_numbers, txb_hash(key, sizeof key), &number))
        return 0;
    bool is_new = number > builder->predicates.count;
    return !is_new || TXB_PUSH(builder->env, &builder->predicates, (predicate){.element = *element})
               ? number
               : 0;
}

/* Takes the numbers of two predicates. All links that start at one glyph share a bit. */
static bool add_link(index_builder *builder, size_t first, size_t second,
                     txb_context_bitset *rule_links)
{
    predicate *predicates = builder->predicates.items;
    const size_t key[] = {first,
                          predicates[first - 1].element.kind == TXB_MATCH_GLYPH ? 0 : second};
    size_t number = builder->link_numbers.count + 1;
    if (!txb_map_add(builder->env, &builder->link_numbers, txb_hash(key, sizeof key), &number))
        return false;
    size_t word = number % LINK_BIT_COUNT / 64;
    uint64_t bit = (uint64_t)1 << number % 64;
    predicates[first - 1].masks.starting.words[word] |= bit;
    predicates[second - 1].masks.ending.words[word] |= bit;
    rule_links->words[word] |= bit;
    return true;
}

static bool add_rules(index_builder *builder, const txb_lookup_rules *rules)
{
    txb_context_bitset rule_links = {};
    size_t previous = 0;
    size_t first_input = 0;
    for (size_t i = 0; i < rules->elements.count; i++) {
        const txb_rule_element *element = &rules->elements.items[i];
        size_t number = intern_predicate(builder, element);
        if (!number || (!element->starts_rule && !add_link(builder, previous, number, &rule_links)))
            return false;
        previous = number;
        builder->predicates.items[number - 1].is_replaceable |=
            element->is_substitution && element->is_input && !element->is_ligature;
        if (element->starts_rule || txb_rule_element_is_first_input(element))
            first_input = number;
        if (!element->ends_rule)
            continue;
        predicate *enabler = &builder->predicates.items[first_input - 1];
        txb_context_bitset_add(&enabler->masks.enabled, &rule_links);
        rule_links = (txb_context_bitset){};
    }
    return true;
}

static int compare_predicates(const void *a, const void *b)
{
    const txb_rule_element *first = &((const predicate *)a)->element;
    const txb_rule_element *second = &((const predicate *)b)->element;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : first->value - second->value;
}

txb_link_index *txb_link_index_create(txb_env *env, txb_lookup_analysis *analysis)
{
    index_builder builder = {.env = env};
    if (!add_rules(&builder, &analysis->rules))
        return nullptr;
    bool is_complete = builder.predicates.count <= MAX_PREDICATE_COUNT;
    size_t count = is_complete ? builder.predicates.count : 0;
    txb_link_index *index = txb_heap_allocate(env, sizeof *index + count * sizeof(predicate));
    if (!index)
        return nullptr;
    *index = (txb_link_index){.analysis = analysis, .is_complete = is_complete, .count = count};
    for (size_t i = 0; i < count; i++) {
        index->predicates[i] = builder.predicates.items[i];
        index->glyph_predicate_count += index->predicates[i].element.kind == TXB_MATCH_GLYPH;
    }
    qsort(index->predicates, count, sizeof(predicate), compare_predicates);
    return index;
}

static bool add_predicate(txb_context_masks *masks, const predicate *added)
{
    txb_context_bitset_add(&masks->starting, &added->masks.starting);
    txb_context_bitset_add(&masks->ending, &added->masks.ending);
    txb_context_bitset_add(&masks->enabled, &added->masks.enabled);
    return added->is_replaceable;
}

/* Returns whether a predicate that accepts `glyph` has `is_replaceable`. */
static bool add_glyph(txb_context_masks *masks, const txb_link_index *index, uint32_t glyph)
{
    predicate key = {.element = {.kind = TXB_MATCH_GLYPH, .value = (uint16_t)glyph}};
    const predicate *found = bsearch(&key, index->predicates, index->glyph_predicate_count,
                                     sizeof key, compare_predicates);
    bool is_substituted = found && add_predicate(masks, found);
    for (size_t i = index->glyph_predicate_count; i < index->count; i++) {
        if (txb_rule_element_accepts(&index->predicates[i].element, glyph))
            is_substituted |= add_predicate(masks, &index->predicates[i]);
    }
    return is_substituted;
}

static bool is_supported_glyph(const txb_link_index *index, uint32_t glyph)
{
    return index->is_complete && glyph && glyph <= UINT16_MAX &&
           !txb_lookup_analysis_may_skip(index->analysis, glyph);
}

bool txb_link_index_add_masks(const txb_link_index *index, const uint32_t *code_points,
                              size_t count, txb_context_masks *masks)
{
    txb_lookup_analysis *analysis = index->analysis;
    if (count == 1) { /* the closure is slow, and most characters do not need it */
        uint32_t glyph = txb_lookup_analysis_get_nominal_glyph(analysis, code_points[0]);
        if (!add_glyph(masks, index, glyph))
            return is_supported_glyph(index, glyph);
    }
    if (!txb_lookup_analysis_find_derived_glyphs(analysis, analysis->substitutions.nested,
                                                 code_points, count))
        return false;
    for (hb_codepoint_t glyph = HB_SET_VALUE_INVALID;
         hb_set_next(analysis->derived_glyphs, &glyph);) {
        if (!is_supported_glyph(index, glyph))
            return false;
        add_glyph(masks, index, glyph);
    }
    return true;
}
