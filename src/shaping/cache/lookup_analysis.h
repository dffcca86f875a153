/* The rules of one shape plan, and what they prove about splitting a run at its spaces. */
#ifndef TXB_SHAPING_CACHE_LOOKUP_ANALYSIS_H
#define TXB_SHAPING_CACHE_LOOKUP_ANALYSIS_H

#include "shaping/cache/space_context_rules.h"
#include "shaping/plan_rules.h"

/* What a word's shaping may depend on, apart from what txb_space_context_rules_match() detects. */
typedef enum txb_space_context {
    TXB_SPACE_CONTEXT_NONE,   /* nothing */
    TXB_SPACE_CONTEXT_AFTER,  /* whether a space follows it */
    TXB_SPACE_CONTEXT_AROUND, /* whether a space follows it, and whether one precedes it */
    TXB_SPACE_CONTEXT_FULL    /* other words */
} txb_space_context;

typedef struct txb_lookup_analysis {
    const texbake_font *font;
    txb_lookup_rules rules;         /* its arrays are in the same allocation as the analysis */
    txb_plan_lookups substitutions; /* `nested` includes `top_level` */
    hb_set_t *derived_glyphs;       /* see txb_lookup_analysis_find_derived_glyphs() */
    txb_space_context space_context;
    txb_space_context_rules space_rules;
} txb_lookup_analysis;

/* Analyzes the lookups that shaping `request` would use. The result is valid while the font is
 * open. Returns NULL if the font has anything that the analysis does not cover, with no failure
 * recorded, or if memory runs out. */
txb_lookup_analysis *txb_lookup_analysis_create(txb_env *env, const txb_shape_request *request);
void txb_lookup_analysis_free(txb_env *env, txb_lookup_analysis *analysis);

/* Returns 0 if the font lacks the character. */
uint32_t txb_lookup_analysis_get_nominal_glyph(const txb_lookup_analysis *analysis,
                                               uint32_t code_point);

/* Sets analysis->derived_glyphs to the characters' nominal glyphs and their closure under the GSUB
 * lookups of `lookup_indices`. Returns false if memory runs out. */
bool txb_lookup_analysis_find_derived_glyphs(txb_lookup_analysis *analysis,
                                             const hb_set_t *lookup_indices,
                                             const uint32_t *code_points, size_t count);

/* Whether the flags of a lookup may make it skip `glyph`. */
bool txb_lookup_analysis_may_skip(const txb_lookup_analysis *analysis, uint32_t glyph);

#endif
