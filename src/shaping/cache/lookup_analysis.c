#include "shaping/cache/lookup_analysis.h"

#include <string.h>

#include <hb-ot.h>

#include "base/math.h"
#include "base/memory.h"
#include "font/cmap_cache.h"
#include "font/vertical_forms.h"

uint32_t txb_lookup_analysis_get_nominal_glyph(const txb_lookup_analysis *analysis,
                                               uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(analysis->font->hb_font,
                              txb_font_substitute(analysis->font, code_point), &glyph);
    return glyph;
}

bool txb_lookup_analysis_find_derived_glyphs(txb_lookup_analysis *analysis,
                                             const hb_set_t *lookup_indices,
                                             const uint32_t *code_points, size_t count)
{
    hb_set_clear(analysis->derived_glyphs);
    for (size_t i = 0; i < count; i++)
        hb_set_add(analysis->derived_glyphs,
                   txb_lookup_analysis_get_nominal_glyph(analysis, code_points[i]));
    hb_ot_layout_lookups_substitute_closure(hb_font_get_face(analysis->font->hb_font),
                                            lookup_indices, analysis->derived_glyphs);
    return hb_set_allocation_successful(analysis->derived_glyphs);
}

bool txb_lookup_analysis_may_skip(const txb_lookup_analysis *analysis, uint32_t glyph)
{
    hb_face_t *face = hb_font_get_face(analysis->font->hb_font);
    hb_ot_layout_glyph_class_t glyph_class = hb_ot_layout_get_glyph_class(face, glyph);
    if (!hb_ot_layout_has_glyph_classes(face)) /* HarfBuzz then assigns them as it shapes */
        return analysis->rules.ignores_bases || analysis->rules.ignores_ligatures;
    return glyph_class == HB_OT_LAYOUT_GLYPH_CLASS_MARK ||
           (glyph_class == HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH && analysis->rules.ignores_bases) ||
           (glyph_class == HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE && analysis->rules.ignores_ligatures);
}

/* The context that words need if `element` accepts the space. */
static txb_space_context get_required_context(const txb_rule_element *element)
{
    if (element->starts_rule && element->ends_rule)
        return TXB_SPACE_CONTEXT_NONE;
    if (element->starts_rule && element->is_ligature) /* the word cache detects a match */
        return TXB_SPACE_CONTEXT_AROUND;
    if (txb_rule_element_is_first_input(element) ||
        (element->is_input && !element->is_substitution))
        return TXB_SPACE_CONTEXT_FULL;
    if (element->ends_rule) /* if this substitutes the space, the word cache detects it */
        return TXB_SPACE_CONTEXT_AFTER;
    if (!element->is_substitution)
        return TXB_SPACE_CONTEXT_NONE;
    return element->starts_rule ? TXB_SPACE_CONTEXT_AROUND : TXB_SPACE_CONTEXT_FULL;
}

/* Lists the rules that can match beyond the spaces in a word's key. Returns false if there are more
 * than TXB_MAX_SPACE_CONTEXT_RULE_COUNT. */
static bool list_space_rules(txb_lookup_analysis *analysis, txb_space_context context)
{
    txb_space_context_rules *list = &analysis->space_rules;
    const txb_rule_element *elements = analysis->rules.elements.items;
    for (size_t first = 0, last = 0; first < analysis->rules.elements.count; first = ++last) {
        while (!elements[last].ends_rule)
            last++;
        for (size_t i = first + (context == TXB_SPACE_CONTEXT_AROUND); i < last; i++) {
            if (!txb_rule_element_accepts(&elements[i], list->space))
                continue;
            if (list->count == TXB_MAX_SPACE_CONTEXT_RULE_COUNT)
                return false;
            list->items[list->count++] =
                (txb_space_context_rule){&elements[first], &elements[i], &elements[last]};
        }
    }
    return true;
}

static txb_space_context find_space_context(txb_lookup_analysis *analysis)
{
    const txb_lookup_rules *rules = &analysis->rules;
    const uint32_t code_point = ' ';
    uint32_t space = txb_lookup_analysis_get_nominal_glyph(analysis, code_point);
    /* HarfBuzz synthesizes Arabic ligatures, which in a blank font would include the space. */
    constexpr int ARABIC_LAM = 0x0644;
    if (!space || space == txb_lookup_analysis_get_nominal_glyph(analysis, ARABIC_LAM) ||
        txb_lookup_analysis_may_skip(analysis, space) ||
        !txb_lookup_analysis_find_derived_glyphs(analysis, analysis->substitutions.top_level,
                                                 &code_point, 1) ||
        hb_set_get_population(analysis->derived_glyphs) > 1)
        return TXB_SPACE_CONTEXT_FULL;

    /* A `kern` table kerns a mark only at the start of the buffer, so a space always matters. */
    bool is_kerned = rules->has_kern_table ||
                     txb_pair_tables_have_first_glyph(&rules->pair_tables, space) ||
                     txb_pair_tables_have_second_glyph(&rules->pair_tables, space);
    txb_space_context context = is_kerned ? TXB_SPACE_CONTEXT_AROUND : TXB_SPACE_CONTEXT_NONE;
    for (size_t i = 0; i < rules->elements.count; i++) {
        if (txb_rule_element_accepts(&rules->elements.items[i], space))
            context = TXB_MAX(context, get_required_context(&rules->elements.items[i]));
    }
    analysis->space_rules.face = hb_font_get_face(analysis->font->hb_font);
    analysis->space_rules.space = space;
    analysis->space_rules.skips_letters = rules->ignores_bases || rules->ignores_ligatures;
    return list_space_rules(analysis, context) ? context : TXB_SPACE_CONTEXT_FULL;
}

/* Copies the rules out of scratch memory. */
static txb_lookup_analysis *allocate_analysis(txb_env *env, txb_lookup_rules rules)
{
    size_t elements_size = rules.elements.count * sizeof *rules.elements.items;
    size_t tables_size = rules.pair_tables.count * sizeof *rules.pair_tables.items;
    txb_lookup_analysis *analysis =
        txb_heap_allocate(env, sizeof *analysis + elements_size + tables_size);
    if (!analysis)
        return nullptr;
    char *arrays = (char *)(analysis + 1);
    if (elements_size)
        rules.elements.items = memcpy(arrays, rules.elements.items, elements_size);
    if (tables_size)
        rules.pair_tables.items =
            memcpy(arrays + elements_size, rules.pair_tables.items, tables_size);
    *analysis = (txb_lookup_analysis){.rules = rules};
    return analysis;
}

/* In a font with no `vert` feature, HarfBuzz maps characters to their vertical presentation forms,
 * whose glyphs the analysis does not know. */
static bool can_analyze_vertical_run(const txb_shape_request *request)
{
    const hb_set_t *inputs = txb_font_get_vertical_form_inputs(request->font);
    return inputs && !hb_set_is_empty(inputs) &&
           txb_get_script_model(request->script) == TXB_SCRIPT_SIMPLE;
}

txb_lookup_analysis *txb_lookup_analysis_create(txb_env *env, const txb_shape_request *request)
{
    /* Against its script's direction, HarfBuzz decides from the whole run how to shape it. */
    bool is_native_rtl = hb_script_get_horizontal_direction(request->script) == HB_DIRECTION_RTL;
    if (request->right_to_left != is_native_rtl ||
        txb_get_script_model(request->script) == TXB_SCRIPT_UNKNOWN ||
        txb_has_stateful_substitutions(request->font) ||
        (request->is_vertical && !can_analyze_vertical_run(request)))
        return nullptr;
    txb_plan_lookups substitutions = {};
    txb_lookup_rules rules;
    bool is_read =
        txb_read_plan_rules(env, request, &rules, &substitutions) && !rules.is_incomplete;
    if (is_read) {
        hb_set_union(substitutions.nested, substitutions.top_level);
        is_read = hb_set_allocation_successful(substitutions.nested);
    }
    txb_lookup_analysis *analysis = is_read ? allocate_analysis(env, rules) : nullptr;
    if (!analysis) {
        txb_plan_lookups_deinit(&substitutions);
        return nullptr;
    }
    analysis->font = request->font;
    analysis->substitutions = substitutions;
    analysis->derived_glyphs = hb_set_create();
    analysis->space_context =
        request->is_vertical ? TXB_SPACE_CONTEXT_FULL : find_space_context(analysis);
    return analysis;
}

void txb_lookup_analysis_free(txb_env *env, txb_lookup_analysis *analysis)
{
    if (!analysis)
        return;
    txb_plan_lookups_deinit(&analysis->substitutions);
    hb_set_destroy(analysis->derived_glyphs);
    txb_release(&env->allocator, analysis);
}
