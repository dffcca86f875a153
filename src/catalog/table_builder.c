#include "catalog/table_builder.h"

#include <string.h>

#include "base/math.h"
#include "catalog/plural.h"
#include "unicode/locale.h"

/* Each locale or plural form repeats its key and source, and each member of a JSON object repeats
 * the path to it. Without a limit, a file of one megabyte could expand to a terabyte. */
constexpr int MAX_EXPANSION_FACTOR = 256;
constexpr int MIN_BUDGET_BYTES = 32 << 20;

txb_table txb_table_create(txb_env *env, texbake_table_options options, size_t file_size)
{
    uint64_t budget = (uint64_t)file_size * MAX_EXPANSION_FACTOR;
    return (txb_table){env, options, .remaining_bytes = TXB_MAX(budget, MIN_BUDGET_BYTES)};
}

void txb_table_record_failure(const txb_table *table, size_t line, const char *format, ...)
{
    txb_env *env = table->env;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = txb_format_list(env, format, arguments);
    va_end(arguments);
    if (!cause)
        return;
    if (line)
        txb_record_failure(env, TEXBAKE_ERROR_DATA, "%s:%zu: %s", table->options.path, line, cause);
    else
        txb_record_failure(env, TEXBAKE_ERROR_DATA, "%s: %s", table->options.path, cause);
    env->line = line;
}

bool txb_table_charge_memory(txb_table *table, size_t size)
{
    if (size > table->remaining_bytes)
        return TXB_FAIL(table->env, TEXBAKE_ERROR_LIMIT,
                        "%s: its keys, aliases or entities repeat so much that it expands past %d "
                        "times the file's size",
                        table->options.path, MAX_EXPANSION_FACTOR);
    table->remaining_bytes -= size;
    return true;
}

const char *txb_format_plural_key(txb_env *env, texbake_plural_form form)
{
    if (form.kind == TEXBAKE_PLURAL_GETTEXT)
        return txb_format(env, "%s[%d]", form.base_key, form.index);
    return txb_format(env, "%s[%s]", form.base_key,
                      txb_get_plural_category_name((txb_plural_category)form.index));
}

bool txb_table_add(txb_table *table, texbake_table_entry entry)
{
    entry.locale = entry.locale ? entry.locale : table->locale;
    entry.text = txb_slice_of(entry.text).text;
    entry.source = !entry.source || (entry.text[0] && !table->is_catalog) ? "" : entry.source;
    entry.plural.base_key = entry.plural.kind ? entry.key : "";
    entry.plural.rule = txb_slice_of(entry.plural.rule).text;
    entry.plural.singular_source = txb_slice_of(entry.plural.singular_source).text;
    entry.plural.plural_source = txb_slice_of(entry.plural.plural_source).text;
    entry.is_plural = entry.plural.kind;
    entry.is_format |= entry.syntax == TEXBAKE_SYNTAX_PRINTF && strstr(entry.text, "%%");
    if (entry.is_plural && !(entry.key = txb_format_plural_key(table->env, entry.plural)))
        return false;
    size_t key_length = strlen(entry.key);
    size_t text_length = strlen(entry.text);
    size_t source_length = strlen(entry.source);
    if (TXB_MAX(key_length, TXB_MAX(text_length, source_length)) > TEXBAKE_MAX_TEXT_BYTES) {
        txb_table_record_failure(table, entry.line, "the entry '%.80s' is past the limit of 1 MiB",
                                 entry.key);
        table->env->status = TEXBAKE_ERROR_LIMIT;
        return false;
    }
    size_t size = sizeof entry + key_length + text_length + source_length +
                  strlen(entry.plural.base_key) + strlen(entry.plural.rule) +
                  strlen(entry.plural.singular_source) + strlen(entry.plural.plural_source);
    return txb_table_charge_memory(table, size) && TXB_PUSH(table->env, &table->entries, entry);
}

const char *txb_table_resolve_locale(const txb_table *table, txb_slice declared_tag)
{
    if (!txb_locale_is_valid(declared_tag))
        return table->locale;
    const char *locale = txb_locale_canonicalize(table->env, declared_tag);
    bool is_prefix = locale && txb_locale_match(locale, table->locale) == TXB_LOCALE_MATCH_PREFIX;
    return is_prefix ? table->locale : locale;
}

bool txb_table_parse_locale(const txb_table *table, size_t line, const char *tag,
                            const char **locale)
{
    txb_slice text = txb_slice_of(tag);
    if (!txb_locale_is_valid(text))
        return TXB_TABLE_FAIL(table, line, "expected a locale such as de or pt-BR, not '%.80s'",
                              text.text);
    return (*locale = txb_locale_canonicalize(table->env, text));
}

bool txb_table_parse_plural_form(const txb_table *table, size_t line, const char *category_name,
                                 texbake_plural_form *form)
{
    txb_slice name = txb_slice_of(category_name);
    txb_plural_category category;
    if (!txb_parse_plural_category(name, &category))
        return TXB_TABLE_FAIL(
            table, line, "expected zero, one, two, few, many or other, not '%.80s'", name.text);
    *form = (texbake_plural_form){TEXBAKE_PLURAL_CLDR, .index = (int)category};
    return true;
}

char *txb_copy_slice(txb_env *env, txb_slice slice)
{
    char *copy = txb_scratch_allocate(env, slice.length + 1, 1);
    if (!copy)
        return nullptr;
    copy[slice.length] = '\0';
    return memcpy(copy, slice.text, slice.length);
}

const char *txb_format_context_key(txb_env *env, const char *context, const char *key)
{
    return context ? txb_format(env, "%s|%s", context, key) : key;
}

const char *txb_find_closing_quote(const char *literal)
{
    const char *cursor = literal + 1;
    while (*cursor && *cursor != *literal)
        cursor += *cursor == '\\' && cursor[1] ? 2 : 1;
    return *cursor ? cursor : nullptr;
}

/* This is no call of strstr(), which under AddressSanitizer measures all the rest of the text. */
const char *txb_find_comment_end(const char *comment)
{
    const char *cursor = comment + 2;
    while (*cursor && (cursor[0] != '*' || cursor[1] != '/'))
        cursor++;
    return *cursor ? cursor + 2 : nullptr;
}

char *txb_take_line(char **rest)
{
    char *line = *rest;
    if (!*line)
        return nullptr;
    char *end = line + strcspn(line, "\n");
    *rest = end + (*end != '\0');
    *end = '\0';
    return line;
}
