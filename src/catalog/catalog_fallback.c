#include "catalog/catalog_fallback.h"

#include <string.h>

#include "catalog/plural.h"
#include "unicode/locale.h"

/* Adds `fallback` to `locale`, or gives its text to the untranslated string with that key. A msgid
 * may be only a key, so it yields to any other text. */
static bool apply_fallback(txb_env *env, txb_catalog_locale *locale, txb_catalog_string fallback)
{
    txb_catalog_string *string = txb_catalog_insert_string(env, locale, &fallback);
    if (!string || string->is_translated)
        return string;
    if (fallback.is_translated || string->has_msgid || !string->entry.text[0]) {
        string->entry.text = fallback.entry.text;
        string->entry.is_format = fallback.entry.is_format;
        string->entry.is_invariant = fallback.entry.is_invariant;
        string->is_translated = fallback.is_translated;
    }
    return true;
}

static bool inherit_from_parents(txb_env *env, const txb_catalog *catalog,
                                 txb_catalog_locale *locale)
{
    for (txb_slice name = txb_locale_get_parent(txb_slice_of(locale->name)); name.length;
         name = txb_locale_get_parent(name)) {
        const txb_catalog_locale *parent = txb_catalog_find_locale(catalog, name);
        for (size_t i = 0; parent && i < parent->strings.count; i++) {
            const txb_catalog_string *string = &parent->strings.items[i];
            if (string->is_translated && !apply_fallback(env, locale, *string))
                return false;
        }
    }
    return true;
}

static const txb_plural_rule *find_cldr_rule(const txb_catalog_locale *locale,
                                             const txb_catalog_string *form)
{
    return txb_find_plural_rule(locale->name,
                                form->is_ordinal ? TXB_PLURAL_ORDINAL : TXB_PLURAL_CARDINAL);
}

/* `other` is every format's last resort. A category such as French `many`, which starts at a
 * million, is not required. */
static unsigned get_required_categories(const txb_plural_rule *rule)
{
    return rule->integer_forms | 1U << TXB_PLURAL_OTHER;
}

bool txb_catalog_is_unused_form(const txb_catalog_locale *locale, const txb_catalog_string *string)
{
    if (string->is_translated || string->entry.plural.kind != TEXBAKE_PLURAL_CLDR)
        return false;
    const txb_plural_rule *rule = find_cldr_rule(locale, string);
    return rule && !(get_required_categories(rule) >> string->entry.plural.index & 1);
}

/* Sets `result` to the string for form `index` of the message of `form`, or to NULL. */
static bool find_form(txb_env *env, const txb_catalog_locale *locale,
                      const txb_catalog_string *form, int index, const txb_catalog_string **result)
{
    const char *key = txb_catalog_format_form_key(env, form, index);
    *result = key ? txb_catalog_find_string(locale, key) : nullptr;
    return key;
}

static txb_catalog_string make_untranslated(const txb_catalog_string *source)
{
    txb_catalog_string string = *source;
    string.is_translated = source->entry.is_invariant;
    return string;
}

static bool add_untranslated_form(txb_env *env, txb_catalog_locale *locale,
                                  const txb_catalog_string *source_form, int index)
{
    txb_catalog_string string = make_untranslated(source_form);
    string.entry.plural.index = index;
    if (string.entry.plural.kind == TEXBAKE_PLURAL_GETTEXT)
        string.entry.plural.rule = txb_slice_of(locale->plural_rule).text;
    return (string.entry.key = txb_catalog_format_form_key(env, source_form, index)) &&
           apply_fallback(env, locale, string);
}

static bool fill_cldr_forms(txb_env *env, const txb_catalog_locale *source,
                            const txb_catalog_string *first_form, txb_catalog_locale *locale)
{
    const txb_plural_rule *rule = find_cldr_rule(locale, first_form);
    const txb_catalog_string *other = nullptr;
    if (!find_form(env, source, first_form, TXB_PLURAL_OTHER, &other))
        return false;
    for (int index = 0; index < TXB_PLURAL_CATEGORY_COUNT; index++) {
        const txb_catalog_string *form = nullptr;
        if (!find_form(env, source, first_form, index, &form))
            return false;
        bool is_required = rule ? get_required_categories(rule) >> index & 1 : form != nullptr;
        if (!form || !form->is_translated)
            form = other ? other : first_form;
        if (is_required && !add_untranslated_form(env, locale, form, index))
            return false;
    }
    return true;
}

/* A malformed rule is reported where it is used, so here CLDR stands in for it. */
static bool count_gettext_forms(txb_env *env, const txb_catalog_locale *locale, int *count)
{
    txb_plural_rule parsed_rule;
    const txb_plural_rule *rule = txb_find_plural_rule(locale->name, TXB_PLURAL_CARDINAL);
    if (locale->plural_rule) {
        if (txb_parse_plural_forms(env, txb_slice_of(locale->plural_rule), &parsed_rule))
            rule = &parsed_rule;
        else if (env->status == TEXBAKE_ERROR_MEMORY)
            return false;
    }
    *count = rule ? __builtin_popcount(rule->integer_forms) : 2;
    return true;
}

/* Form 0 takes the singular, unless it is the only one. The others take the plural. */
static bool fill_gettext_forms(txb_env *env, const txb_catalog_locale *source,
                               const txb_catalog_string *singular, txb_catalog_locale *locale,
                               int form_count)
{
    const txb_catalog_string *plural = nullptr;
    if (!find_form(env, source, singular, 1, &plural))
        return false;
    plural = plural ? plural : singular;
    bool has_forms = txb_catalog_find_first_form(locale, singular->entry.plural.base_key);
    for (int index = 0; index < form_count; index++) {
        const txb_catalog_string *existing = nullptr;
        if (!find_form(env, locale, singular, index, &existing))
            return false;
        if ((existing || !has_forms) &&
            !add_untranslated_form(env, locale, index || form_count == 1 ? plural : singular,
                                   index))
            return false;
    }
    return true;
}

/* A locale may translate a plural message with one string, or one string with plural forms. */
static bool has_other_structure(const txb_catalog_locale *locale, const txb_catalog_string *string)
{
    const texbake_plural_form *form = &string->entry.plural;
    const txb_catalog_string *first_form =
        txb_catalog_find_first_form(locale, form->kind ? form->base_key : string->entry.key);
    if (!form->kind)
        return first_form && !first_form->plural_separator;
    return first_form
               ? first_form->entry.plural.kind != form->kind
               : !string->plural_separator && txb_catalog_find_string(locale, form->base_key);
}

static bool fill_from_source(txb_env *env, const txb_catalog_locale *source,
                             txb_catalog_locale *locale)
{
    int gettext_form_count = 0;
    if (!count_gettext_forms(env, locale, &gettext_form_count))
        return false;
    for (size_t i = 0; i < source->strings.count; i++) {
        const txb_catalog_string *string = &source->strings.items[i];
        texbake_plural_form form = string->entry.plural;
        if (has_other_structure(locale, string) ||
            (form.kind && txb_catalog_find_first_form(source, form.base_key) != string))
            continue;
        bool is_filled = form.kind == TEXBAKE_PLURAL_GETTEXT
                             ? fill_gettext_forms(env, source, string, locale, gettext_form_count)
                         : form.kind ? fill_cldr_forms(env, source, string, locale)
                                     : apply_fallback(env, locale, make_untranslated(string));
        if (!is_filled)
            return false;
    }
    return true;
}

/* The source's string for the same message; for plural forms, the most general one. */
static bool find_source_string(txb_env *env, const txb_catalog_locale *source,
                               const txb_catalog_string *string, const txb_catalog_string **result)
{
    const texbake_table_entry *entry = &string->entry;
    const char *key = entry->is_plural ? entry->plural.base_key : entry->key;
    *result = entry->is_plural ? nullptr : txb_catalog_find_string(source, key);
    if (*result)
        return true;
    const txb_catalog_string *form = txb_catalog_find_first_form(source, key);
    if (!form) {
        *result = txb_catalog_find_string(source, key);
        return true;
    }
    int index = form->entry.plural.kind == TEXBAKE_PLURAL_GETTEXT ? 1 : TXB_PLURAL_OTHER;
    if (!find_form(env, source, form, index, result))
        return false;
    *result = *result ? *result : form;
    return true;
}

/* A msgid such as MENU_COINS is only a key. */
static bool set_source_text(txb_env *env, const txb_catalog *catalog,
                            const txb_catalog_locale *locale, txb_catalog_string *string)
{
    const texbake_table_entry *entry = &string->entry;
    string->source_text = nullptr;
    if (!string->is_translated || entry->syntax == TEXBAKE_SYNTAX_NO_PRINTF)
        return true;
    if (string->has_msgid && strpbrk(entry->source, " %{")) {
        string->source_text = entry->source;
        return true;
    }
    const txb_catalog_string *source_string = nullptr;
    if (locale != catalog->reference &&
        !find_source_string(env, catalog->reference, string, &source_string))
        return false;
    if (source_string && source_string->is_translated)
        string->source_text = source_string->entry.text;
    return true;
}

/* A box in one table applies to the key's translations in the others, whose format may have none.
 */
static void inherit_box(const txb_catalog_locale *boxes, texbake_table_entry *entry)
{
    if (!boxes->strings.count)
        return;
    const txb_catalog_string *box = txb_catalog_find_string(boxes, entry->key);
    if (!box && entry->is_plural)
        box = txb_catalog_find_first_form(boxes, entry->plural.base_key);
    if (!box && entry->is_plural)
        box = txb_catalog_find_string(boxes, entry->plural.base_key);
    if (!box)
        return;
    entry->width = entry->width ? entry->width : box->entry.width;
    entry->height = entry->height ? entry->height : box->entry.height;
    entry->max_lines = entry->max_lines ? entry->max_lines : box->entry.max_lines;
}

bool txb_catalog_resolve_fallbacks(txb_env *env, const txb_catalog *catalog,
                                   txb_catalog_locale *locale)
{
    if (locale != catalog->source && (!inherit_from_parents(env, catalog, locale) ||
                                      !fill_from_source(env, catalog->source, locale)))
        return false;
    for (size_t i = 0; i < locale->strings.count; i++) {
        inherit_box(&catalog->boxes, &locale->strings.items[i].entry);
        if (!set_source_text(env, catalog, locale, &locale->strings.items[i]))
            return false;
    }
    return true;
}
