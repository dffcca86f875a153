/* What the search for kerning pairs needs to know about one character. */
#ifndef TXB_ATLAS_KERNING_CHARACTER_H
#define TXB_ATLAS_KERNING_CHARACTER_H

#include "shaping/plan_rules.h"

/* The shaping of one font in one script. */
typedef struct txb_kerning_script {
    txb_shaper *shaper;
    txb_shape_request request; /* left-to-right, as an engine draws; it has no characters */
    bool is_right_to_left;     /* the script's own direction */
    bool is_simple;            /* independent characters are shaped by `rules` and nothing else */
    txb_lookup_rules rules;
    TXB_ARRAY(txb_rule_element) single_rules; /* the rules of one element */
} txb_kerning_script;

bool txb_kerning_script_init(txb_kerning_script *script, txb_shaper *shaper,
                             txb_shape_request request);

typedef struct txb_kerning_character {
    uint32_t code_point;
    hb_script_t script;
    txb_shaped isolated; /* its glyphs when it is shaped alone in `script` */
    bool is_independent; /* see txb_is_context_independent() */
    bool is_nominal;     /* `isolated` is its nominal glyph and advance, and not a mark */
} txb_kerning_character;

/* `script` is the character's own. */
bool txb_kerning_character_init(txb_kerning_character *character, const txb_kerning_script *script,
                                uint32_t code_point);

/* Sets `result` to whether any neighbor in a run of `script` may move the character, even with no
 * rule for the pair. `has_single_positioning` says whether one of script->single_rules moves it. */
bool txb_kerning_character_moves_freely(const txb_kerning_character *character,
                                        const txb_kerning_script *script,
                                        bool has_single_positioning, bool *result);

#endif
