/* Fills the gaps in a locale of a finished catalog. */
#ifndef TXB_CATALOG_CATALOG_FALLBACK_H
#define TXB_CATALOG_CATALOG_FALLBACK_H

#include "catalog/catalog.h"

/* Gives `locale` the strings that it lacks: from its parent locales, as translations, and then from
 * the source, as untranslated strings in the locale's own plural forms. It also sets each string's
 * `source_text`, and gives it the box that its key has in any table. */
bool txb_catalog_resolve_fallbacks(txb_env *env, const txb_catalog *catalog,
                                   txb_catalog_locale *locale);

/* Whether a string is an untranslated plural form that its locale never selects, such as the empty
 * cell for gems_one in Indonesian. */
bool txb_catalog_is_unused_form(const txb_catalog_locale *locale, const txb_catalog_string *string);

#endif
