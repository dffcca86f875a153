/* The values that a game gives a string, and the variant that they select. */
#ifndef TXB_BAKED_MESSAGE_H
#define TXB_BAKED_MESSAGE_H

#include "baked/atlas.h"

constexpr int TXB_BAKED_NUMBER_BYTES = 48;

typedef struct txb_baked_arguments {
    const texbake_baked_value *values; /* may be NULL */
    size_t count;
} txb_baked_arguments;

/* Returns NULL if no value has that name. */
const texbake_baked_value *txb_baked_find_value(txb_baked_arguments arguments, const char *name);

/* Returns the value's text, which may be NULL, or its number less `offset` in `buffer`. */
const char *txb_baked_get_value_text(const texbake_baked_value *value, int offset,
                                     char buffer[TXB_BAKED_NUMBER_BYTES]);

/* Returns `string` itself if it has no variants. Adds one to `*missing_count` for each selector
 * that has no value, or has a plural rule and no number. */
const texbake_baked_string *txb_baked_select_variant(const texbake_baked *atlas,
                                                     const texbake_baked_string *string,
                                                     txb_baked_arguments arguments,
                                                     size_t *missing_count);

#endif
