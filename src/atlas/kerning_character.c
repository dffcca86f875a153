#include "atlas/kerning_character.h"

#include <hb-ot.h>

#include "font/cmap_cache.h"

bool txb_kerning_script_init(txb_kerning_script *script, txb_shaper *shaper,
                             txb_shape_request request)
{
    *script = (txb_kerning_script){.shaper = shaper, .request = request};
    request.right_to_left = script->is_right_to_left =
        hb_script_get_horizontal_direction(request.script) == HB_DIRECTION_RTL;
    bool is_read = txb_read_plan_rules(shaper->env, &request, &script->rules, nullptr);
    for (size_t i = 0; is_read && i < script->rules.elements.count; i++) {
        const txb_rule_element *element = &script->rules.elements.items[i];
        if (element->starts_rule && element->ends_rule)
            is_read = TXB_PUSH(shaper->env, &script->single_rules, *element);
    }
    script->is_simple = txb_get_script_model(request.script) == TXB_SCRIPT_SIMPLE &&
                        !script->rules.is_incomplete &&
                        !txb_has_stateful_substitutions(request.font);
    return is_read;
}

/* Returns false for a character that has no nominal glyph, or whose glyph is a mark. */
static bool get_nominal_glyph(hb_font_t *font, uint32_t code_point, txb_shaped_glyph *glyph)
{
    *glyph = (txb_shaped_glyph){};
    if (!hb_font_get_nominal_glyph(font, code_point, &glyph->id))
        return false;
    glyph->advance = hb_font_get_glyph_h_advance(font, glyph->id);
    return hb_ot_layout_get_glyph_class(hb_font_get_face(font), glyph->id) !=
           HB_OT_LAYOUT_GLYPH_CLASS_MARK;
}

static bool matches_single_rule(const txb_kerning_script *script, uint32_t glyph)
{
    for (size_t i = 0; i < script->single_rules.count; i++) {
        if (txb_rule_element_accepts(&script->single_rules.items[i], glyph))
            return true;
    }
    return false;
}

bool txb_kerning_character_init(txb_kerning_character *character, const txb_kerning_script *script,
                                uint32_t code_point)
{
    texbake_font *font = script->request.font;
    *character = (txb_kerning_character){.code_point = code_point,
                                         .script = script->request.script,
                                         .is_independent = txb_is_context_independent(code_point)};
    txb_shaped *isolated = &character->isolated;
    txb_shaped_glyph nominal;
    bool has_nominal = get_nominal_glyph(font->hb_font, code_point, &nominal) &&
                       txb_font_substitute(font, code_point) == code_point;
    bool is_shaped =
        has_nominal && character->is_independent && script->is_simple &&
                !matches_single_rule(script, nominal.id)
            ? txb_font_check_memory(font) && TXB_PUSH(script->shaper->env, isolated, nominal)
            : txb_shape_alone(script->shaper, script->request, &code_point, 1, isolated);
    const txb_shaped_glyph *glyph = isolated->items;
    character->is_nominal = is_shaped && has_nominal && isolated->count == 1 &&
                            glyph->id == nominal.id && glyph->advance == nominal.advance &&
                            !glyph->x_offset && !glyph->y_offset;
    return is_shaped;
}

static bool differs_only_in_position(const txb_shaped *a, const txb_shaped *b)
{
    bool is_moved = false;
    for (size_t i = 0; i < a->count; i++) {
        if (a->count != b->count || a->items[i].id != b->items[i].id)
            return false;
        is_moved |= a->items[i].advance != b->items[i].advance ||
                    a->items[i].x_offset != b->items[i].x_offset;
    }
    return is_moved;
}

/* Where it does not apply GPOS, HarfBuzz positions a combining mark on its base by itself. */
static bool may_get_fallback_position(const txb_kerning_script *script, uint32_t code_point)
{
    if (script->is_simple &&
        hb_ot_layout_has_positioning(hb_font_get_face(script->request.font->hb_font)))
        return false;
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    return hb_unicode_combining_class(unicode, code_point) ||
           hb_unicode_general_category(unicode, code_point) ==
               HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

bool txb_kerning_character_moves_freely(const txb_kerning_character *character,
                                        const txb_kerning_script *script,
                                        bool has_single_positioning, bool *result)
{
    /* In a complex script, a character's neighbors decide which features apply to it. */
    *result =
        (has_single_positioning &&
         txb_get_script_model(script->request.script) != TXB_SCRIPT_SIMPLE) ||
        (!character->is_independent && may_get_fallback_position(script, character->code_point));
    if (*result || character->script == script->request.script ||
        (character->is_nominal && !has_single_positioning))
        return true;
    /* It may be positioned differently in the run's script than in its own. */
    txb_shaped shaped = {};
    if (!txb_shape_alone(script->shaper, script->request, &character->code_point, 1, &shaped))
        return false;
    *result = differs_only_in_position(&shaped, &character->isolated);
    return true;
}
