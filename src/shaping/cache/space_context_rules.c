#include "shaping/cache/space_context_rules.h"

#include <hb-ot.h>

#include "base/bits.h"

/* HarfBuzz replaces a default ignorable's glyph with a zero-width space after applying the rules.
 */
static bool is_hidden(const txb_space_context_rules *rules, const txb_shaped_glyph *glyph)
{
    return glyph->id == rules->space && !glyph->advance;
}

/* Lookups may skip marks, and hidden characters. */
static bool may_be_skipped(const txb_space_context_rules *rules, const txb_shaped_glyph *glyph)
{
    hb_ot_layout_glyph_class_t glyph_class = hb_ot_layout_get_glyph_class(rules->face, glyph->id);
    return !glyph->advance || rules->skips_letters ||
           (glyph_class != HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH &&
            glyph_class != HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE);
}

/* Whether a rule's elements after `from` and up to `to`, which may lie on either side of it, may
 * match the `glyph_count` glyphs on that side of `glyph`. */
static bool may_match_sequence(const txb_space_context_rules *rules, const txb_rule_element *from,
                               const txb_rule_element *to, const txb_shaped_glyph *glyph,
                               size_t glyph_count)
{
    constexpr int MAX_STEP_COUNT = 63;
    ptrdiff_t step = to > from ? 1 : -1;
    ptrdiff_t step_count = (to - from) * step;
    if (step_count > MAX_STEP_COUNT)
        return true;

    uint64_t reached = 1; /* a bit for each count of steps that the glyphs so far may have taken */
    for (; glyph_count && reached && !(reached >> step_count); glyph_count--) {
        glyph += step;
        uint64_t next = may_be_skipped(rules, glyph) ? reached : 0;
        for (; reached; reached &= reached - 1) {
            ptrdiff_t taken = (ptrdiff_t)txb_lowest_bit(reached) + 1;
            if (is_hidden(rules, glyph) || txb_rule_element_accepts(from + taken * step, glyph->id))
                next |= (uint64_t)1 << taken;
        }
        reached = next;
    }
    return reached >> step_count;
}

static txb_space_context_ends get_rule_ends(txb_space_context_rules *rules,
                                            const txb_shaped_glyph *glyph)
{
    uint32_t all_rules = (uint32_t)(((uint64_t)1 << rules->count) - 1);
    if (is_hidden(rules, glyph))
        return (txb_space_context_ends){0, all_rules, all_rules};
    txb_space_context_ends *cached = &rules->ends_cache[glyph->id % TXB_SPACE_CONTEXT_CACHE_SIZE];
    if (cached->tag == glyph->id + 1)
        return *cached;
    *cached = (txb_space_context_ends){.tag = glyph->id + 1};
    for (size_t i = 0; i < rules->count; i++) {
        cached->first |= (uint32_t)txb_rule_element_accepts(rules->items[i].first, glyph->id) << i;
        cached->last |= (uint32_t)txb_rule_element_accepts(rules->items[i].last, glyph->id) << i;
    }
    return *cached;
}

/* At each space, tests only the rules whose first and last elements accept some glyph. */
bool txb_space_context_rules_match(txb_space_context_rules *rules, const txb_shaped_glyph *glyphs,
                                   size_t count)
{
    uint32_t can_end = 0;
    for (size_t index = 0; rules->count && index < count; index++)
        can_end |= get_rule_ends(rules, &glyphs[index]).last;

    uint32_t can_start = 0;
    for (size_t index = 0; can_end && index < count; index++) {
        can_start |= get_rule_ends(rules, &glyphs[index]).first;
        uint32_t untried = glyphs[index].id == rules->space ? can_start & can_end : 0;
        for (; untried; untried &= untried - 1) {
            const txb_space_context_rule *rule = &rules->items[txb_lowest_bit(untried)];
            if (may_match_sequence(rules, rule->space, rule->first, &glyphs[index], index) &&
                may_match_sequence(rules, rule->space, rule->last, &glyphs[index],
                                   count - 1 - index))
                return true;
        }
    }
    return false;
}
