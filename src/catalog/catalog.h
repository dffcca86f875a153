/* The strings of several tables, merged by locale and key. Everything is in scratch memory. */
#ifndef TXB_CATALOG_CATALOG_H
#define TXB_CATALOG_CATALOG_H

#include "base/map.h"
#include "catalog/table_builder.h"

typedef struct txb_catalog_string {
    /* `entry.text` is the text to draw, which for an untranslated string is a fallback. */
    texbake_table_entry entry;
    const char *file;
    /* The text that it translates, whose placeholders it must have; or NULL. */
    const char *source_text;
    bool is_translated;
    bool has_msgid; /* it is from a .po file, and `entry.source` is its msgid */
    /* For a form that only its key marks as plural, as in gems_one: the character before `one`. */
    char plural_separator;
    bool is_ordinal; /* such a form of an ordinal, as in rank_ordinal_one */
} txb_catalog_string;

typedef struct txb_catalog_locale {
    const char *name;
    const char *plural_rule;               /* gettext's Plural-Forms value, or NULL */
    TXB_ARRAY(txb_catalog_string) strings; /* in the tables' order */
    txb_map index_by_key;                  /* from 1 */
    txb_map index_by_base_key;             /* of the first form of each plural message, from 1 */
    size_t incoming_count;                 /* of its entries in the table that is being added */
    bool has_source_texts;                 /* some of its strings are not from a .po file */
    bool is_base;                          /* it has a base file, such as values/strings.xml */
} txb_catalog_locale;

/* All zero is empty. */
typedef struct txb_catalog {
    TXB_ARRAY(txb_catalog_locale) locales;
    txb_map index_by_name;     /* from 1 */
    txb_catalog_locale msgids; /* the source texts of all the .po files */
    txb_catalog_locale boxes;  /* for each key, the first string that has a box */

    /* Set by txb_catalog_finish(). */
    const txb_catalog_locale *source;    /* may be `msgids` */
    const txb_catalog_locale *reference; /* `source`; or if that is `msgids`, one of `locales` */
} txb_catalog;

/* Puts "PREFIX:" before each key unless `key_prefix` is empty. A key that a locale already has is
 * an error with the code "duplicate-key", unless one of the two is a template. */
bool txb_catalog_add_table(txb_env *env, txb_catalog *catalog, const txb_table *table,
                           txb_slice key_prefix);

/* Call it once, after the last table. It recognizes plural keys such as gems_one, and selects the
 * source locale: a base file's, or else `preferred_source` if that is not NULL and the catalog has
 * it, or else the first. A .po file is no source, so a template or the msgids replace it. */
bool txb_catalog_finish(txb_env *env, txb_catalog *catalog, const char *preferred_source);

/* These return NULL if there is none. */
txb_catalog_locale *txb_catalog_find_locale(const txb_catalog *catalog, txb_slice name);
txb_catalog_string *txb_catalog_find_string(const txb_catalog_locale *locale, const char *key);
txb_catalog_string *txb_catalog_find_first_form(const txb_catalog_locale *locale,
                                                const char *base_key);

/* Returns the string that `locale` has for the key of `string`, after appending a copy of `string`
 * if it had none. Returns NULL on failure. The pointer is valid until the next insertion. */
txb_catalog_string *txb_catalog_insert_string(txb_env *env, txb_catalog_locale *locale,
                                              const txb_catalog_string *string);

/* The key of another form of the plural message that `form` is in. Returns NULL on failure. */
const char *txb_catalog_format_form_key(txb_env *env, const txb_catalog_string *form, int index);

/* Whether a text is a formula's error value, such as #N/A. */
bool txb_is_spreadsheet_error(const char *text);

#endif
