/* The table that a reader appends entries to. Everything in it is in scratch memory. */
#ifndef TXB_CATALOG_TABLE_BUILDER_H
#define TXB_CATALOG_TABLE_BUILDER_H

#include <texbake/table.h>

#include "base/array.h"
#include "base/slice.h"

constexpr int TXB_MAX_TABLE_DEPTH = 64; /* of nested elements, objects or mappings */

typedef struct txb_table {
    txb_env *env;
    texbake_table_options options; /* `encoding` is the one that the file was decoded from */
    const char *locale;            /* for entries that name none */
    TXB_ARRAY(texbake_table_entry) entries;
    uint64_t remaining_bytes; /* until the memory limit */
    txb_string unknown_columns;
    txb_slice name;    /* the file's name less its locale and extension */
    bool is_catalog;   /* see texbake_table */
    bool is_base_file; /* it has the texts that the others translate, as values/strings.xml does */
} txb_table;

txb_table txb_table_create(txb_env *env, texbake_table_options options, size_t file_size);

/* Records a TEXBAKE_ERROR_DATA at `line`, or in the whole file if that is 0, and is false. */
#define TXB_TABLE_FAIL(table, line, ...) (txb_table_record_failure(table, line, __VA_ARGS__), false)
void txb_table_record_failure(const txb_table *table, size_t line, const char *format, ...)
    TXB_PRINTF(3, 4);

/* Counts `size` bytes against the table's memory limit, which is in proportion to the file's size.
 * Fails with TEXBAKE_ERROR_LIMIT past it. */
bool txb_table_charge_memory(txb_table *table, size_t size);

/* Appends an entry, whose strings must be in scratch memory. A NULL `locale` means the table's, and
 * any other NULL string is empty. For a plural form, pass the base key as `key`: it moves to
 * `plural.base_key`, and `key` gets the form's suffix. Fails with TEXBAKE_ERROR_LIMIT if a string
 * is too long. */
bool txb_table_add(txb_table *table, texbake_table_entry entry);

/* Returns the canonical form of a locale tag that the file declares, or `table->locale` if the tag
 * is malformed or is a prefix of that, as "sr" is in sr@latin.po. Returns NULL on failure. */
const char *txb_table_resolve_locale(const txb_table *table, txb_slice declared_tag);

/* These parse a value that the format requires, and fail if it is NULL or malformed. */
bool txb_table_parse_locale(const txb_table *table, size_t line, const char *tag,
                            const char **locale);
bool txb_table_parse_plural_form(const txb_table *table, size_t line, const char *category_name,
                                 texbake_plural_form *form);

/* Returns a zero-terminated copy in scratch memory, or NULL on failure. */
char *txb_copy_slice(txb_env *env, txb_slice slice);

/* Returns a key such as apples[1] or apples[one], or NULL on failure. */
const char *txb_format_plural_key(txb_env *env, texbake_plural_form form);

/* Returns CONTEXT|KEY, or `key` if `context` is NULL. Returns NULL on failure. */
const char *txb_format_context_key(txb_env *env, const char *context, const char *key);

/* `literal` starts with a quote. Returns the next such quote that no backslash escapes, or NULL. */
const char *txb_find_closing_quote(const char *literal);

/* `comment` starts a block comment as in C. Returns what follows it, or NULL if it is not closed.
 */
const char *txb_find_comment_end(const char *comment);

/* Zero-terminates the first line of `*rest`, advances past it and returns it. NULL at the end. */
char *txb_take_line(char **rest);

#endif
