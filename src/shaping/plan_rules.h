/* What can make the shaping of one character depend on another: the rules of the font's shape
 * plan, and the logic of HarfBuzz itself. */
#ifndef TXB_SHAPING_PLAN_RULES_H
#define TXB_SHAPING_PLAN_RULES_H

#include "shaping/ot_lookup_reader.h"
#include "shaping/shaper.h"

/* HarfBuzz enables the fraction features around it. txb_read_plan_rules() omits their lookups. */
constexpr uint32_t TXB_FRACTION_SLASH = 0x2044;

/* Sets of lookup indices in one table. */
typedef struct txb_plan_lookups {
    hb_set_t *top_level, *nested;
} txb_plan_lookups;

/* Reads the rules for the font, settings, script and direction of `request` into scratch memory.
 * Unless it is NULL, `substitutions` receives the GSUB lookups, and needs txb_plan_lookups_deinit()
 * even after a failure. Returns false if memory runs out. */
bool txb_read_plan_rules(txb_env *env, const txb_shape_request *request, txb_lookup_rules *rules,
                         txb_plan_lookups *substitutions);

void txb_plan_lookups_deinit(txb_plan_lookups *lookups);

/* Whether the font has AAT state machines or random alternates, which depend on the whole run. */
bool txb_has_stateful_substitutions(const texbake_font *font);

typedef enum txb_script_model {
    TXB_SCRIPT_SIMPLE,   /* context-independent characters interact only through the font's rules */
    TXB_SCRIPT_WORDS,    /* they also interact in other ways, but not across a space */
    TXB_SCRIPT_SYLLABIC, /* as TXB_SCRIPT_WORDS, and every character is decomposed */
    TXB_SCRIPT_UNKNOWN   /* the universal shaper, for one, can start a syllable on a space */
} txb_script_model;

txb_script_model txb_get_script_model(hb_script_t script);

/* False if HarfBuzz's own treatment of the character depends on its neighbors, as for a mark. */
bool txb_is_context_independent(uint32_t code_point);

#endif
