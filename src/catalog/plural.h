/* Plural categories and rules, from Unicode CLDR and from gettext's Plural-Forms header. */
#ifndef TXB_CATALOG_PLURAL_H
#define TXB_CATALOG_PLURAL_H

#include <texbake/table.h>

#include "base/env.h"
#include "base/slice.h"

typedef enum txb_plural_category {
    TXB_PLURAL_ZERO,
    TXB_PLURAL_ONE,
    TXB_PLURAL_TWO,
    TXB_PLURAL_FEW,
    TXB_PLURAL_MANY,
    TXB_PLURAL_OTHER
} txb_plural_category;

constexpr int TXB_PLURAL_CATEGORY_COUNT = TXB_PLURAL_OTHER + 1;
constexpr int TXB_MAX_PLURAL_FORM_COUNT = 16; /* of a gettext rule */

typedef enum txb_plural_type { TXB_PLURAL_CARDINAL, TXB_PLURAL_ORDINAL } txb_plural_type;

/* A rule maps a number to a form: a txb_plural_category for CLDR, and an index for gettext. Each
 * mask has bit 1 << form for each form that it includes. */
typedef struct txb_plural_rule {
    const char *expression; /* see base/plural_expression.h */
    unsigned forms;         /* that any number selects */
    unsigned integer_forms; /* that an integer from 0 to 1000 selects */
    unsigned open_forms;    /* that five or more of those select, so the text must show the count */
} txb_plural_rule;

/* The CLDR rule of a BCP 47 tag. Returns NULL if `locale` is NULL or CLDR lacks its language. */
const txb_plural_rule *txb_find_plural_rule(const char *locale, txb_plural_type type);

/* The mask of a locale's cardinal categories, or 0 if CLDR lacks its language. */
unsigned txb_get_plural_categories(const char *locale);

/* Returns false unless `name` is one of "zero", "one", "two", "few", "many" and "other". */
bool txb_parse_plural_category(txb_slice name, txb_plural_category *category);
const char *txb_get_plural_category_name(txb_plural_category category);

/* Parses a header value such as "nplurals=2; plural=(n != 1);" into scratch memory. Fails with
 * TEXBAKE_ERROR_DATA if it is malformed or selects a form past nplurals. */
bool txb_parse_plural_forms(txb_env *env, txb_slice header, txb_plural_rule *rule);

/* The last gettext rule that was parsed, in scratch memory. All zero is empty. */
typedef struct txb_plural_rule_cache {
    const char *header;
    txb_plural_rule rule;
} txb_plural_rule_cache;

typedef struct txb_resolved_form {
    const txb_plural_rule
        *rule;        /* NULL if the entry is no plural form, or no rule is known for it */
    int form;         /* what the rule gives for it */
    bool is_category; /* `form` is a txb_plural_category */
} txb_resolved_form;

/* Finds the rule that selects a table's plural form: the table's own, or else CLDR's. The result is
 * valid until the next call with `cache`. */
bool txb_resolve_plural_form(txb_env *env, txb_plural_rule_cache *cache,
                             const texbake_plural_form *plural, const char *locale,
                             txb_resolved_form *resolved);

#endif
