#include "catalog/catalog.h"

#include <string.h>

#include "catalog/plural.h"
#include "unicode/locale.h"

/* Fallback gives every locale every key, so a small table could otherwise exhaust memory. */
constexpr int MAX_STRING_COUNT = 10'000'000;

txb_catalog_locale *txb_catalog_find_locale(const txb_catalog *catalog, txb_slice name)
{
    size_t index = txb_map_get(&catalog->index_by_name, txb_hash(name.text, name.length));
    return index ? &catalog->locales.items[index - 1] : nullptr;
}

txb_catalog_string *txb_catalog_find_string(const txb_catalog_locale *locale, const char *key)
{
    size_t index = txb_map_get(&locale->index_by_key, txb_hash_text(key));
    return index ? &locale->strings.items[index - 1] : nullptr;
}

txb_catalog_string *txb_catalog_find_first_form(const txb_catalog_locale *locale,
                                                const char *base_key)
{
    size_t index = txb_map_get(&locale->index_by_base_key, txb_hash_text(base_key));
    return index ? &locale->strings.items[index - 1] : nullptr;
}

static bool index_plural_form(txb_env *env, txb_catalog_locale *locale, size_t index)
{
    const texbake_plural_form *form = &locale->strings.items[index].entry.plural;
    return !form->kind || txb_map_add(env, &locale->index_by_base_key,
                                      txb_hash_text(form->base_key), &(size_t){index + 1});
}

txb_catalog_string *txb_catalog_insert_string(txb_env *env, txb_catalog_locale *locale,
                                              const txb_catalog_string *string)
{
    size_t index = locale->strings.count + 1;
    if (!txb_map_add(env, &locale->index_by_key, txb_hash_text(string->entry.key), &index))
        return nullptr;
    if (index > locale->strings.count &&
        (!TXB_PUSH(env, &locale->strings, *string) || !index_plural_form(env, locale, index - 1)))
        return nullptr;
    return &locale->strings.items[index - 1];
}

const char *txb_catalog_format_form_key(txb_env *env, const txb_catalog_string *form, int index)
{
    texbake_plural_form other_form = form->entry.plural;
    other_form.index = index;
    if (!form->plural_separator)
        return txb_format_plural_key(env, other_form);
    return txb_format(env, "%s%c%s", other_form.base_key, form->plural_separator,
                      txb_get_plural_category_name((txb_plural_category)index));
}

static txb_catalog_locale *find_or_add_locale(txb_env *env, txb_catalog *catalog, const char *name)
{
    size_t index = catalog->locales.count + 1;
    if (!txb_map_add(env, &catalog->index_by_name, txb_hash(name, strlen(name)), &index) ||
        (index > catalog->locales.count &&
         !TXB_PUSH(env, &catalog->locales, (txb_catalog_locale){.name = name})))
        return nullptr;
    return &catalog->locales.items[index - 1];
}

static bool merge_string(txb_env *env, txb_catalog_locale *locale, const txb_catalog_string *string)
{
    size_t old_count = locale->strings.count;
    txb_catalog_string *existing = txb_catalog_insert_string(env, locale, string);
    if (!existing || locale->strings.count > old_count)
        return existing;
    const texbake_table_entry *entry = &string->entry;
    bool is_same_file = existing->file == string->file;
    if (entry->is_template != existing->entry.is_template) {
        if (entry->is_template ? !existing->is_translated : string->is_translated)
            *existing = *string;
        return true;
    }
    if (entry->is_template && !is_same_file)
        return true;
    txb_record_failure(
        env, TEXBAKE_ERROR_DATA, "%s:%zu: '%.80s' (%s): a duplicate key; it is also in %s:%zu%s",
        string->file, entry->line, entry->key, locale->name, existing->file, existing->entry.line,
        is_same_file ? "" : "; --key-prefix file gives each file a namespace");
    env->code = "duplicate-key";
    env->line = entry->line;
    return false;
}

/* A plural message has two source texts, however many forms its translation has. */
static bool add_msgid(txb_env *env, txb_catalog *catalog, txb_catalog_string string)
{
    texbake_table_entry *entry = &string.entry;
    if (entry->plural.index)
        return true;
    string.is_translated = false;
    entry->text = entry->is_plural ? entry->plural.singular_source : entry->source;
    if (!txb_catalog_insert_string(env, &catalog->msgids, &string))
        return false;
    if (!entry->is_plural)
        return true;
    entry->text = entry->plural.plural_source;
    entry->plural.index = 1;
    return (entry->key = txb_format_plural_key(env, entry->plural)) &&
           txb_catalog_insert_string(env, &catalog->msgids, &string);
}

static bool prefix_key(txb_env *env, txb_slice prefix, const char **key)
{
    return !prefix.length ||
           (*key = txb_format(env, "%.*s:%s", (int)prefix.length, prefix.text, *key));
}

/* An array that doubles would leave its old copies in scratch memory. */
static bool reserve_strings(txb_env *env, txb_catalog *catalog, const txb_table *table)
{
    for (size_t i = 0; i < table->entries.count; i++) {
        txb_catalog_locale *locale =
            find_or_add_locale(env, catalog, table->entries.items[i].locale);
        if (!locale)
            return false;
        locale->incoming_count++;
    }
    for (size_t i = 0; i < catalog->locales.count; i++) {
        txb_catalog_locale *locale = &catalog->locales.items[i];
        if (!TXB_RESERVE(env, &locale->strings, locale->incoming_count))
            return false;
        locale->incoming_count = 0;
    }
    return true;
}

bool txb_catalog_add_table(txb_env *env, txb_catalog *catalog, const txb_table *table,
                           txb_slice key_prefix)
{
    if (!reserve_strings(env, catalog, table))
        return false;
    for (size_t i = 0; i < table->entries.count; i++) {
        txb_catalog_string string = {table->entries.items[i], table->options.path,
                                     .has_msgid = table->is_catalog};
        texbake_table_entry *entry = &string.entry;
        string.is_translated = entry->text[0];
        entry->text = string.is_translated ? entry->text : entry->source;
        txb_catalog_locale *locale = find_or_add_locale(env, catalog, entry->locale);
        if (!locale || !prefix_key(env, key_prefix, &entry->key) ||
            (entry->is_plural && !prefix_key(env, key_prefix, &entry->plural.base_key)))
            return false;
        locale->has_source_texts |= !table->is_catalog;
        locale->is_base |= table->is_base_file;
        if (!locale->plural_rule && entry->plural.rule[0])
            locale->plural_rule = entry->plural.rule;
        bool has_box = entry->width || entry->height || entry->max_lines;
        if (!merge_string(env, locale, &string) ||
            (has_box && !txb_catalog_insert_string(env, &catalog->boxes, &string)) ||
            (table->is_catalog && !add_msgid(env, catalog, string)))
            return false;
    }
    return true;
}

/* Splits a key such as gems_one or gems.few. */
static bool split_plural_key(const txb_catalog_string *string, txb_slice *base_key,
                             txb_plural_category *category)
{
    const char *key = string->entry.key;
    size_t length = strlen(key);
    while (length && !txb_is_one_of(key[length - 1], "._"))
        length--;
    *base_key = (txb_slice){key, length - (length > 0)};
    return length && !string->entry.is_plural &&
           txb_parse_plural_category(txb_slice_of(key + length), category);
}

/* Gives each base key to `bases_with_other` or to `bases_with_specific`, by its form's category. */
static bool collect_base_keys(txb_env *env, const txb_catalog_locale *locale,
                              txb_map *bases_with_other, txb_map *bases_with_specific)
{
    for (size_t i = 0; i < locale->strings.count; i++) {
        txb_slice base_key;
        txb_plural_category category;
        if (split_plural_key(&locale->strings.items[i], &base_key, &category) &&
            !txb_map_add(env, category == TXB_PLURAL_OTHER ? bases_with_other : bases_with_specific,
                         txb_hash(base_key.text, base_key.length), &(size_t){1}))
            return false;
    }
    return true;
}

static bool mark_plural_keys(txb_env *env, txb_catalog_locale *locale,
                             const txb_map *bases_with_other, const txb_map *bases_with_specific)
{
    for (size_t i = 0; i < locale->strings.count; i++) {
        txb_catalog_string *string = &locale->strings.items[i];
        txb_slice base_key;
        txb_plural_category category;
        if (!split_plural_key(string, &base_key, &category))
            continue;
        txb_hash128 hash = txb_hash(base_key.text, base_key.length);
        if (!txb_map_get(bases_with_other, hash) || !txb_map_get(bases_with_specific, hash))
            continue;
        texbake_plural_form *form = &string->entry.plural;
        form->kind = TEXBAKE_PLURAL_CLDR;
        form->index = (int)category;
        if (!(form->base_key = txb_copy_slice(env, base_key)) || !index_plural_form(env, locale, i))
            return false;
        const char *last_word = strrchr(form->base_key, '_');
        string->is_ordinal = last_word && strcmp(last_word, "_ordinal") == 0;
        string->plural_separator = base_key.text[base_key.length];
        string->entry.is_plural = true;
    }
    return true;
}

/* A key is a plural form only if some locale has its `other` form and some locale has another,
 * since player_one or gender_other alone is an ordinary key. */
static bool recognize_plural_keys(txb_env *env, txb_catalog *catalog)
{
    txb_map bases_with_other = {};
    txb_map bases_with_specific = {};
    for (size_t i = 0; i < catalog->locales.count; i++) {
        if (!collect_base_keys(env, &catalog->locales.items[i], &bases_with_other,
                               &bases_with_specific))
            return false;
    }
    for (size_t i = 0; i < catalog->locales.count && bases_with_other.count; i++) {
        if (!mark_plural_keys(env, &catalog->locales.items[i], &bases_with_other,
                              &bases_with_specific))
            return false;
    }
    return true;
}

/* With only .po files, a msgid may be a mere key, for which an English catalogue has the text. */
static void use_msgids_as_source(txb_catalog *catalog)
{
    const txb_catalog_locale *english = txb_catalog_find_locale(catalog, txb_slice_of("en"));
    catalog->source = &catalog->msgids;
    catalog->reference = english ? english : catalog->locales.items;
    for (size_t i = 0; english && i < catalog->msgids.strings.count; i++) {
        texbake_table_entry *entry = &catalog->msgids.strings.items[i].entry;
        const txb_catalog_string *string = txb_catalog_find_string(english, entry->key);
        if (string && string->is_translated)
            entry->text = string->entry.text;
    }
}

bool txb_catalog_finish(txb_env *env, txb_catalog *catalog, const char *preferred_source)
{
    int best_rank = 0;
    for (size_t i = 0; i < catalog->locales.count; i++) {
        const txb_catalog_locale *locale = &catalog->locales.items[i];
        bool is_preferred = preferred_source && txb_locale_match(preferred_source, locale->name) <=
                                                    TXB_LOCALE_MATCH_PREFIX;
        int rank = locale->is_base ? 3 : 1 + is_preferred;
        if (locale->has_source_texts && rank > best_rank) {
            best_rank = rank;
            catalog->source = catalog->reference = locale;
        }
    }
    if (!best_rank)
        use_msgids_as_source(catalog);
    if ((uint64_t)catalog->locales.count * catalog->source->strings.count > MAX_STRING_COUNT)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "%zu keys in each of %zu locales are past the limit of %d strings in a job",
                        catalog->source->strings.count, catalog->locales.count, MAX_STRING_COUNT);
    return recognize_plural_keys(env, catalog);
}

bool txb_is_spreadsheet_error(const char *text)
{
    return text[0] == '#' &&
           txb_slice_find_keyword(txb_slice_of(text), "#N/A|#REF!|#VALUE!|#NAME?|#DIV/0!|#NUM!|"
                                                      "#NULL!|#ERROR!|#SPILL!|#CALC!");
}
