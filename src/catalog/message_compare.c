#include "catalog/message_compare.h"

#include "base/map.h"
#include "catalog/message_branch.h"

constexpr int MAX_LISTED_COUNT = 4;
constexpr int ANY_TYPE = -1;

typedef struct placeholder_list {
    txb_string text; /* the first few, as they are spelled */
    size_t count;
} placeholder_list;

typedef struct comparison {
    txb_env *env;
    const txb_variant_set *source, *translation;
    txb_map source_arguments; /* each with its type, and again with ANY_TYPE */
    placeholder_list added, lost;
} comparison;

static txb_hash128 hash_argument(txb_slice name, int type)
{
    txb_hash128 hash = txb_hash(name.text, name.length);
    hash.low += (uint64_t)type;
    return hash;
}

static bool insert_argument(txb_env *env, txb_map *set, txb_slice name, int type)
{
    return txb_map_add(env, set, hash_argument(name, type), &(size_t){1});
}

/* Appends the placeholder to `list` unless `known` has it, and then adds it to `known`. */
static bool list_if_unknown(txb_env *env, const txb_variant *variant,
                            const txb_placeholder *placeholder, txb_map *known,
                            placeholder_list *list)
{
    size_t known_count = known->count;
    if (!insert_argument(env, known, placeholder->argument.name, placeholder->argument.type))
        return false;
    txb_slice spelling = {variant->text.text + placeholder->start,
                          placeholder->end - placeholder->start};
    if (!spelling.length)
        spelling = txb_slice_of("*");
    else if (txb_slice_is(spelling, "#") || txb_slice_is(spelling, "{}"))
        spelling = placeholder->argument.written;
    return known->count == known_count || ++list->count > MAX_LISTED_COUNT ||
           txb_append_format(env, &list->text, " %.*s", TXB_SLICE_ARGS(spelling));
}

static bool collect_source_arguments(comparison *state)
{
    const txb_variant_set *source = state->source;
    txb_map *set = &state->source_arguments;
    bool is_inserted = true;
    for (size_t i = 0; is_inserted && i < source->selectors.count; i++) {
        txb_slice name = source->selectors.items[i].argument;
        is_inserted = insert_argument(state->env, set, name, 0) &&
                      insert_argument(state->env, set, name, ANY_TYPE);
    }
    for (size_t i = 0; i < source->variants.count; i++) {
        const txb_variant *variant = &source->variants.items[i];
        for (size_t k = 0; is_inserted && k < variant->placeholders.count; k++) {
            const txb_argument *argument = &variant->placeholders.items[k].argument;
            is_inserted = insert_argument(state->env, set, argument->name, argument->type) &&
                          insert_argument(state->env, set, argument->name, ANY_TYPE);
        }
    }
    return is_inserted;
}

/* Returns the index of the translation's selector on an argument, or SIZE_MAX. */
static size_t find_selector(const txb_variant_set *translation, txb_slice argument)
{
    for (size_t i = 0; i < translation->selectors.count; i++) {
        if (txb_slices_match(translation->selectors.items[i].argument, argument))
            return i;
    }
    return SIZE_MAX;
}

static bool has_matching_keys(const comparison *state, const txb_variant *original,
                              const txb_variant *translated)
{
    for (size_t i = 0; i < state->source->selectors.count; i++) {
        const txb_selector *selector = &state->source->selectors.items[i];
        size_t index = find_selector(state->translation, selector->argument);
        if (original->keys[i].kind != TXB_KEY_DEFAULT &&
            (index == SIZE_MAX ||
             !txb_branch_keys_equal(selector, original->keys[i], translated->keys[index])))
            return false;
    }
    return true;
}

typedef enum count_role { NOT_A_COUNT, OPTIONAL_COUNT, REQUIRED_COUNT } count_role;

/* Russian's "one" is also 21 and 31, so unlike English's it must print its count. */
static count_role get_count_role(const comparison *state, const txb_variant *translated,
                                 txb_slice argument)
{
    size_t index = find_selector(state->translation, argument);
    if (index == SIZE_MAX || !state->translation->selectors.items[index].rule)
        return NOT_A_COUNT;
    txb_branch_key key = translated->keys[index];
    unsigned open_forms = state->translation->selectors.items[index].rule->open_forms;
    if (key.kind == TXB_KEY_DEFAULT)
        return NOT_A_COUNT;
    return key.kind == TXB_KEY_FORM && open_forms >> key.form & 1 ? REQUIRED_COUNT : OPTIONAL_COUNT;
}

static bool compare_variant(comparison *state, const txb_variant *translated)
{
    txb_env *env = state->env;
    txb_map printed = {};
    for (size_t i = 0; i < translated->placeholders.count; i++) {
        const txb_placeholder *placeholder = &translated->placeholders.items[i];
        if (!list_if_unknown(env, translated, placeholder, &state->source_arguments,
                             &state->added) ||
            !insert_argument(env, &printed, placeholder->argument.name, placeholder->argument.type))
            return false;
    }
    const txb_variant *original = state->source->variants.items;
    const txb_variant *general = original + state->source->variants.count - 1;
    while (!has_matching_keys(state, original, translated))
        original++;
    for (size_t i = 0; i < original->placeholders.count; i++) {
        const txb_placeholder *placeholder = &original->placeholders.items[i];
        if (get_count_role(state, translated, placeholder->argument.name) != OPTIONAL_COUNT &&
            !list_if_unknown(env, original, placeholder, &printed, &state->lost))
            return false;
    }
    for (size_t i = 0; general != original && i < general->placeholders.count; i++) {
        const txb_placeholder *placeholder = &general->placeholders.items[i];
        if (get_count_role(state, translated, placeholder->argument.name) == REQUIRED_COUNT &&
            !list_if_unknown(env, general, placeholder, &printed, &state->lost))
            return false;
    }
    return true;
}

static bool report_mismatch(const comparison *state, const txb_variant *translated)
{
    txb_env *env = state->env;
    const char *variant_key =
        txb_format_variant_key(env, "its variant ", state->translation, translated);
    if (!variant_key)
        return false;
    const char *subject = state->translation->selectors.count ? variant_key : "it";
    const char *added = state->added.text.items;
    const char *lost = state->lost.text.items;
    if (added && lost)
        return TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "placeholder-mismatch",
                             "%s has the placeholders%s where its source has%s", subject, added,
                             lost);
    return TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "placeholder-mismatch",
                         "%s %s placeholders that its source %s:%s", subject,
                         added ? "has" : "lacks", added ? "lacks" : "has", added ? added : lost);
}

bool txb_compare_messages(txb_env *env, const txb_variant_set *source,
                          const txb_variant_set *translation, bool may_drop_count)
{
    comparison state = {.env = env, .source = source, .translation = translation};
    if (!collect_source_arguments(&state))
        return false;
    for (size_t i = 0; i < translation->variants.count; i++) {
        state.lost = (placeholder_list){};
        if (!compare_variant(&state, &translation->variants.items[i]))
            return false;
        if (state.added.count || state.lost.count > (size_t)may_drop_count)
            return report_mismatch(&state, &translation->variants.items[i]);
    }
    for (size_t i = 0; i < translation->selectors.count; i++) {
        const txb_selector *selector = &translation->selectors.items[i];
        if (!selector->is_derived &&
            !txb_map_get(&state.source_arguments, hash_argument(selector->argument, ANY_TYPE)))
            return TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "placeholder-mismatch",
                                 "it selects on the argument '%.*s', which its source lacks",
                                 TXB_SLICE_ARGS(selector->argument));
    }
    return true;
}
