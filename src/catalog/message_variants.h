/* Expands a message's tree into its variants: the flat strings that are compared, checked and
 * baked, one for each combination of branches that the locale can reach. */
#ifndef TXB_CATALOG_MESSAGE_VARIANTS_H
#define TXB_CATALOG_MESSAGE_VARIANTS_H

#include "catalog/message.h"

typedef struct txb_placeholder {
    txb_argument argument; /* always has a name */
    size_t ordinal;    /* from 1, among the printf conversions that have no number; otherwise 0 */
    size_t start, end; /* bytes of the variant's text; equal if it prints nothing */
} txb_placeholder;

typedef struct txb_variant {
    const txb_branch_key *keys; /* one for each selector of the set */
    txb_slice text;             /* a zero byte follows it */
    TXB_ARRAY(txb_placeholder) placeholders;
} txb_variant;

/* The first variant whose keys all match applies, and the last one has only default keys. A message
 * with no selector has one variant. */
typedef struct txb_variant_set {
    TXB_ARRAY(txb_selector) selectors;
    TXB_ARRAY(txb_variant) variants;
    unsigned missing_forms; /* the locale's plural categories that a selector has no branch for */
    unsigned used_syntaxes;
} txb_variant_set;

/* Parses `text` as txb_parse_message() does, and expands it. Fails with TEXBAKE_ERROR_LIMIT past
 * TEXBAKE_MAX_MESSAGE_SELECTORS, TEXBAKE_MAX_MESSAGE_VARIANTS or, in all the variants together,
 * TEXBAKE_MAX_TEXT_BYTES. */
bool txb_expand_message(txb_env *env, txb_slice text, txb_message_options options,
                        txb_variant_set *set);

/* Returns a key such as "gems[one]" or "gift[female,=0]", or `key` if the set has no selector. */
const char *txb_format_variant_key(txb_env *env, const char *key, const txb_variant_set *set,
                                   const txb_variant *variant);

#endif
