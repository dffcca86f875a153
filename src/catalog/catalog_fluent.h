/* Resolves the references between the Fluent entries of a catalog. */
#ifndef TXB_CATALOG_CATALOG_FLUENT_H
#define TXB_CATALOG_CATALOG_FLUENT_H

#include "catalog/catalog.h"

/* Makes each Fluent message self-contained. Call it after the last table, and before any fallback.
 */
bool txb_catalog_inline_fluent(txb_env *env, const txb_catalog *catalog);

/* A term is only a part of other messages, and is never drawn by itself. */
bool txb_is_fluent_term(const texbake_table_entry *entry);

#endif
