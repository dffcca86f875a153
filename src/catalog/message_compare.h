/* Checks that a translation takes the arguments of its source. */
#ifndef TXB_CATALOG_MESSAGE_COMPARE_H
#define TXB_CATALOG_MESSAGE_COMPARE_H

#include "catalog/message_variants.h"

/* Fails with TEXBAKE_ERROR_TEXT and the code "placeholder-mismatch" if a variant of `translation`
 * uses an argument that `source` lacks, changes its type, or drops one that the source's matching
 * variant prints. A plural branch that stands for few numbers may drop its count, and so may the
 * whole translation drop one argument if `may_drop_count` is set. */
bool txb_compare_messages(txb_env *env, const txb_variant_set *source,
                          const txb_variant_set *translation, bool may_drop_count);

#endif
