/* The selectors and variants of a shaped atlas's messages, in the atlas's storage. */
#ifndef TXB_ATLAS_MESSAGES_H
#define TXB_ATLAS_MESSAGES_H

#include <texbake/atlas.h>

#include "catalog/message_variants.h"

/* The options with which a shaped atlas parses a string of `locale`, which may be NULL. */
txb_message_options txb_get_source_message_options(const texbake_source_string *string,
                                                   const char *locale);

/* Describes `set`, whose variants are the strings from `first_string` on. */
bool txb_store_message(txb_env *env, texbake_atlas *atlas, const txb_variant_set *set,
                       size_t first_string, texbake_message *message);

/* A message whose variants are separate strings of the source locale. */
typedef struct txb_plural_group {
    const char *key;
    size_t plain_string; /* the index of a string that also has that key, or SIZE_MAX */
    texbake_message message;
} txb_plural_group;

typedef TXB_ARRAY(txb_plural_group) txb_plural_group_list;

/* Groups a locale's plural forms by base key. A group with no known rule is left out. */
bool txb_group_plural_forms(txb_env *env, texbake_atlas *atlas, const texbake_source_locale *locale,
                            txb_plural_group_list *groups);

#endif
