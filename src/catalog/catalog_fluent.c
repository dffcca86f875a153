#include "catalog/catalog_fluent.h"

#include <string.h>

#include "catalog/message_references.h"

/* Inlining may multiply a locale's text by this much, after the first TEXBAKE_MAX_TEXT_BYTES. */
constexpr size_t MAX_EXPANSION_FACTOR = 16;

typedef struct reference_scope {
    const txb_catalog_locale *locale;
    txb_map index_by_identifier; /* from 1, of the first entry that has it in any namespace */
    txb_map index_by_qualified_name;
    txb_slice key_prefix; /* of the message that is being resolved */
} reference_scope;

/* The key without any "NAMESPACE:". */
static const char *get_identifier(const texbake_table_entry *entry)
{
    const char *colon = strrchr(entry->key, ':');
    return colon ? colon + 1 : entry->key;
}

static txb_slice get_key_prefix(const texbake_table_entry *entry)
{
    return (txb_slice){entry->key, (size_t)(get_identifier(entry) - entry->key)};
}

bool txb_is_fluent_term(const texbake_table_entry *entry)
{
    return entry->syntax == TEXBAKE_SYNTAX_FLUENT && *get_identifier(entry) == '-';
}

static txb_hash128 hash_qualified_name(txb_slice prefix, txb_slice identifier)
{
    const txb_hash128 parts[] = {txb_hash(prefix.text, prefix.length),
                                 txb_hash(identifier.text, identifier.length)};
    return txb_hash(parts, sizeof parts);
}

/* Prefers the namespace of the message that has the reference. */
static const char *resolve_reference(const void *user, txb_slice key)
{
    const reference_scope *scope = user;
    size_t index =
        txb_map_get(&scope->index_by_qualified_name, hash_qualified_name(scope->key_prefix, key));
    index =
        index ? index : txb_map_get(&scope->index_by_identifier, txb_hash(key.text, key.length));
    return index ? scope->locale->strings.items[index - 1].entry.text : nullptr;
}

/* Adds the length of each Fluent entry to `*byte_count`. */
static bool index_entries(txb_env *env, reference_scope *scope, size_t *byte_count)
{
    for (size_t i = 0; i < scope->locale->strings.count; i++) {
        const texbake_table_entry *entry = &scope->locale->strings.items[i].entry;
        if (entry->syntax != TEXBAKE_SYNTAX_FLUENT)
            continue;
        *byte_count += strlen(entry->text);
        txb_slice identifier = txb_slice_of(get_identifier(entry));
        if (!txb_map_add(env, &scope->index_by_identifier,
                         txb_hash(identifier.text, identifier.length), &(size_t){i + 1}) ||
            !txb_map_add(env, &scope->index_by_qualified_name,
                         hash_qualified_name(get_key_prefix(entry), identifier), &(size_t){i + 1}))
            return false;
    }
    return true;
}

static bool inline_entry(txb_env *env, reference_scope *scope, texbake_table_entry *entry,
                         size_t *remaining_bytes)
{
    scope->key_prefix = get_key_prefix(entry);
    txb_mark mark = env->scratch.top;
    const char *text = txb_inline_fluent_references(env, entry->text, resolve_reference, scope);
    if (!text)
        return false;
    if (text == entry->text)
        txb_arena_rewind(&env->scratch, mark);
    entry->text = text;
    if (strlen(text) > *remaining_bytes)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "references make the locale's messages more than %zu times as long",
                        MAX_EXPANSION_FACTOR);
    *remaining_bytes -= strlen(text);
    return true;
}

static bool inline_locale(txb_env *env, const txb_catalog_locale *locale)
{
    reference_scope scope = {.locale = locale};
    size_t byte_count = 0;
    if (!index_entries(env, &scope, &byte_count))
        return false;
    size_t remaining_bytes = TEXBAKE_MAX_TEXT_BYTES + MAX_EXPANSION_FACTOR * byte_count;
    for (size_t i = 0; byte_count && i < locale->strings.count; i++) {
        txb_catalog_string *string = &locale->strings.items[i];
        texbake_table_entry *entry = &string->entry;
        if (entry->syntax != TEXBAKE_SYNTAX_FLUENT || txb_is_fluent_term(entry) ||
            inline_entry(env, &scope, entry, &remaining_bytes))
            continue;
        env->line = entry->line;
        const char *location = txb_format(env, "%s:%zu: '%.80s' (%s)", string->file, entry->line,
                                          entry->key, locale->name);
        return location && txb_prefix_failure(env, location);
    }
    return true;
}

bool txb_catalog_inline_fluent(txb_env *env, const txb_catalog *catalog)
{
    for (size_t i = 0; i < catalog->locales.count; i++) {
        if (!inline_locale(env, &catalog->locales.items[i]))
            return false;
    }
    return true;
}
