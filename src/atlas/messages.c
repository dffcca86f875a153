#include "atlas/messages.h"

#include "atlas/storage.h"
#include "base/map.h"

constexpr texbake_variant_key DEFAULT_KEY = {.form = -1};

txb_message_options txb_get_source_message_options(const texbake_source_string *string,
                                                   const char *locale)
{
    return (txb_message_options){.syntax = string->placeholder_syntax,
                                 .locale = string->plural_locale ? string->plural_locale : locale,
                                 .preserves_offsets = true};
}

bool txb_store_message(txb_env *env, texbake_atlas *atlas, const txb_variant_set *set,
                       size_t first_string, texbake_message *message)
{
    size_t selector_count = set->selectors.count;
    size_t variant_count = set->variants.count;
    texbake_selector *selectors = txb_atlas_allocate(env, atlas, selector_count, sizeof *selectors);
    texbake_variant *variants = txb_atlas_allocate(env, atlas, variant_count, sizeof *variants);
    texbake_variant_key *keys =
        txb_atlas_allocate(env, atlas, selector_count * variant_count, sizeof *keys);
    if (!selectors || !variants || !keys)
        return false;
    *message = (texbake_message){selectors, selector_count, variants, variant_count};
    for (size_t i = 0; i < selector_count; i++) {
        const txb_selector *selector = &set->selectors.items[i];
        selectors[i] = (texbake_selector){txb_atlas_store_string(env, atlas, selector->argument),
                                          selector->rule ? selector->rule->expression : nullptr,
                                          selector->offset};
        if (!selectors[i].argument)
            return false;
    }
    for (size_t i = 0; i < variant_count; i++) {
        variants[i] = (texbake_variant){keys, first_string + i};
        for (size_t k = 0; k < selector_count; k++, keys++) {
            txb_branch_key key = set->variants.items[i].keys[k];
            keys->form = key.kind == TXB_KEY_FORM ? (int)key.form : -1;
            if (key.kind == TXB_KEY_VALUE &&
                !(keys->value = txb_atlas_store_string(env, atlas, key.value)))
                return false;
        }
    }
    return true;
}

typedef struct form_table {
    const char *key;
    const char *expression; /* in the atlas's storage */
    unsigned selectable_forms;
    bool has_categories;
    size_t string_numbers[TXB_MAX_PLURAL_FORM_COUNT]; /* by form; from 1, or 0 for none */
} form_table;

typedef TXB_ARRAY(form_table) form_table_list;

static bool collect_forms(txb_env *env, texbake_atlas *atlas, const texbake_source_locale *locale,
                          txb_map *table_numbers, form_table_list *tables)
{
    txb_plural_rule_cache cache = {};
    if (!TXB_RESERVE(env, tables, 1))
        return false;
    for (size_t i = 0; i < locale->string_count; i++) {
        const texbake_source_string *string = &locale->strings[i];
        txb_resolved_form resolved;
        if (!txb_resolve_plural_form(env, &cache, &string->plural,
                                     txb_get_source_message_options(string, locale->name).locale,
                                     &resolved))
            return txb_prefix_failure(env, string->key);
        if (!resolved.rule)
            continue;
        size_t number = tables->count + 1;
        if (!txb_map_add(env, table_numbers, txb_hash_text(string->plural.base_key), &number))
            return false;
        if (number > tables->count) {
            form_table table = {.key = string->plural.base_key,
                                .expression = txb_atlas_store_string(
                                    env, atlas, txb_slice_of(resolved.rule->expression)),
                                .selectable_forms = resolved.rule->forms,
                                .has_categories = resolved.is_category};
            if (!table.expression || !TXB_PUSH(env, tables, table))
                return false;
        }
        tables->items[number - 1].string_numbers[resolved.form] = i + 1;
    }
    return true;
}

/* Without a count, a plain string with the group's key applies, and otherwise the last form. */
static bool store_group(txb_env *env, texbake_atlas *atlas, const form_table *table,
                        txb_plural_group *group)
{
    size_t capacity = 1;
    for (int form = 0; form < TXB_MAX_PLURAL_FORM_COUNT; form++)
        capacity += table->string_numbers[form] != 0;
    texbake_selector *selector = txb_atlas_allocate(env, atlas, 1, sizeof *selector);
    texbake_variant *variants = txb_atlas_allocate(env, atlas, capacity, sizeof *variants);
    texbake_variant_key *keys = txb_atlas_allocate(env, atlas, capacity, sizeof *keys);
    if (!selector || !variants || !keys)
        return false;
    *selector = (texbake_selector){.argument = "count", .plural_rule = table->expression};
    size_t count = 0;
    for (int form = 0; form < TXB_MAX_PLURAL_FORM_COUNT; form++) {
        if (!table->string_numbers[form])
            continue;
        /* As in i18next and on Apple's systems, "zero" is for 0 in a locale without that form. */
        bool is_exact_zero = table->has_categories && form == TXB_PLURAL_ZERO &&
                             !(table->selectable_forms >> form & 1);
        keys[count] =
            is_exact_zero ? (texbake_variant_key){"0", -1} : (texbake_variant_key){.form = form};
        variants[count] = (texbake_variant){&keys[count], table->string_numbers[form] - 1};
        count++;
    }
    if (group->plain_string != SIZE_MAX) {
        variants[count] = (texbake_variant){&keys[count], group->plain_string};
        count++;
    }
    keys[count - 1] = DEFAULT_KEY;
    group->message = (texbake_message){selector, 1, variants, count};
    return true;
}

bool txb_group_plural_forms(txb_env *env, texbake_atlas *atlas, const texbake_source_locale *locale,
                            txb_plural_group_list *groups)
{
    txb_map table_numbers = {};
    form_table_list tables = {};
    *groups = (txb_plural_group_list){};
    if (!collect_forms(env, atlas, locale, &table_numbers, &tables))
        return false;
    for (size_t i = 0; i < tables.count; i++) {
        if (!TXB_PUSH(env, groups, (txb_plural_group){tables.items[i].key, SIZE_MAX, {}}))
            return false;
    }
    for (size_t i = 0; tables.count && i < locale->string_count; i++) {
        size_t number = txb_map_get(&table_numbers, txb_hash_text(locale->strings[i].key));
        if (number)
            groups->items[number - 1].plain_string = i;
    }
    for (size_t i = 0; i < tables.count; i++) {
        if (!store_group(env, atlas, &tables.items[i], &groups->items[i]))
            return false;
    }
    return true;
}
