#include "catalog/message_variants.h"

#include <string.h>

#include "catalog/message_branch.h"

typedef struct expander {
    txb_env *env;
    txb_node_list root;
    txb_variant_set *set;
    /* For each selector: its keys in all of the message's nodes, and the one that is chosen now. */
    TXB_ARRAY(txb_branch_key) keys[TEXBAKE_MAX_MESSAGE_SELECTORS];
    const txb_branch_key *choices[TEXBAKE_MAX_MESSAGE_SELECTORS];
    size_t total_bytes;
} expander;

/* Returns the count of selectors if the set lacks this one. */
static size_t find_selector(const txb_variant_set *set, const txb_selector *selector)
{
    size_t index = 0;
    for (; index < set->selectors.count; index++) {
        const txb_selector *other = &set->selectors.items[index];
        if (txb_slices_match(other->argument, selector->argument) &&
            other->rule == selector->rule && other->offset == selector->offset)
            break;
    }
    return index;
}

static bool fail_variant_limit(txb_env *env)
{
    return TXB_FAIL_CODE(env, TEXBAKE_ERROR_LIMIT, "message-too-complex",
                         "the message expands to more than %d variants, or %d bytes in all",
                         TEXBAKE_MAX_MESSAGE_VARIANTS, TEXBAKE_MAX_TEXT_BYTES);
}

/* Leaves out the default, and any form that no number selects in this locale. */
static bool add_key(expander *state, size_t selector_index, txb_branch_key key)
{
    const txb_selector *selector = &state->set->selectors.items[selector_index];
    auto keys = &state->keys[selector_index];
    if (key.kind == TXB_KEY_DEFAULT ||
        (key.kind == TXB_KEY_FORM && !(selector->rule->forms >> key.form & 1)))
        return true;
    for (size_t i = 0; i < keys->count; i++) {
        if (txb_branch_keys_equal(selector, keys->items[i], key))
            return true;
    }
    return keys->count < TEXBAKE_MAX_MESSAGE_VARIANTS ? TXB_PUSH(state->env, keys, key)
                                                      : fail_variant_limit(state->env);
}

static unsigned find_missing_forms(const txb_message_node *node)
{
    const txb_plural_rule *rule = node->selector.rule;
    unsigned forms = rule ? rule->integer_forms & ~(1U << TXB_PLURAL_OTHER) : 0;
    for (size_t i = 0; rule && i < node->branches.count; i++) {
        txb_branch_key key = node->branches.items[i].key;
        txb_plural_category form = txb_get_key_form(&node->selector, key);
        if (key.kind == TXB_KEY_FORM || !(rule->open_forms >> form & 1))
            forms &= ~(1U << form);
    }
    return forms;
}

/* NOLINTBEGIN(misc-no-recursion): bounded by the limits on depth and on selectors */
static bool collect_selectors(expander *state, txb_node_list pattern)
{
    txb_variant_set *set = state->set;
    for (const txb_message_node *node = pattern.first; node; node = node->next) {
        if (node->kind != TXB_NODE_SELECTOR)
            continue;
        size_t index = find_selector(set, &node->selector);
        if (index == TEXBAKE_MAX_MESSAGE_SELECTORS)
            return TXB_FAIL_CODE(state->env, TEXBAKE_ERROR_LIMIT, "message-too-complex",
                                 "the message has more than %d different selectors",
                                 TEXBAKE_MAX_MESSAGE_SELECTORS);
        if (index == set->selectors.count && !TXB_PUSH(state->env, &set->selectors, node->selector))
            return false;
        set->missing_forms |= find_missing_forms(node);
        for (size_t i = 0; i < node->branches.count; i++) {
            const txb_branch *branch = &node->branches.items[i];
            if (!add_key(state, index, branch->key) || !collect_selectors(state, branch->pattern))
                return false;
        }
    }
    return true;
}

/* Returns the index of the first selector on the chosen path that has no choice yet, or SIZE_MAX.
 */
static size_t find_open_selector(const expander *state, txb_node_list pattern)
{
    for (const txb_message_node *node = pattern.first; node; node = node->next) {
        if (node->kind != TXB_NODE_SELECTOR)
            continue;
        size_t index = find_selector(state->set, &node->selector);
        if (state->choices[index])
            index =
                find_open_selector(state, txb_choose_branch(node, *state->choices[index])->pattern);
        if (index != SIZE_MAX)
            return index;
    }
    return SIZE_MAX;
}

typedef struct variant_builder {
    txb_variant variant;
    txb_string text;
    size_t ordinal_count;
} variant_builder;

static bool append_placeholder(txb_env *env, variant_builder *builder, const txb_message_node *node)
{
    txb_placeholder placeholder = {.argument = node->argument, .start = builder->text.count};
    if (!node->argument.name.length) {
        placeholder.ordinal = ++builder->ordinal_count;
        placeholder.argument.name = txb_slice_of(txb_format(env, "%zu", placeholder.ordinal));
    }
    if (node->argument.written.length &&
        !txb_append(env, &builder->text, node->text.text, node->text.length))
        return false;
    placeholder.end = builder->text.count;
    return placeholder.argument.name.length &&
           TXB_PUSH(env, &builder->variant.placeholders, placeholder);
}

static bool append_chosen_path(const expander *state, txb_node_list pattern,
                               variant_builder *builder)
{
    bool is_appended = true;
    for (const txb_message_node *node = pattern.first; node && is_appended; node = node->next) {
        if (node->kind == TXB_NODE_SELECTOR) {
            const txb_branch_key *choice =
                state->choices[find_selector(state->set, &node->selector)];
            is_appended =
                append_chosen_path(state, txb_choose_branch(node, *choice)->pattern, builder);
        } else if (node->kind == TXB_NODE_ARGUMENT) {
            is_appended = append_placeholder(state->env, builder, node);
        } else {
            is_appended =
                txb_append(state->env, &builder->text, node->text.text, node->text.length);
        }
    }
    return is_appended;
}

static bool add_variant(expander *state)
{
    txb_variant_set *set = state->set;
    txb_branch_key *keys = txb_scratch_allocate(state->env, set->selectors.count, sizeof *keys);
    variant_builder builder = {.variant.keys = keys};
    if (!keys || !append_chosen_path(state, state->root, &builder))
        return false;
    for (size_t i = 0; i < set->selectors.count; i++)
        keys[i] = state->choices[i] ? *state->choices[i] : (txb_branch_key){};
    builder.variant.text =
        (txb_slice){builder.text.count ? builder.text.items : "", builder.text.count};
    state->total_bytes += builder.text.count;
    if (set->variants.count == TEXBAKE_MAX_MESSAGE_VARIANTS ||
        (set->variants.count && state->total_bytes > TEXBAKE_MAX_TEXT_BYTES))
        return fail_variant_limit(state->env);
    return TXB_PUSH(state->env, &set->variants, builder.variant);
}

/* Tries a selector's values, then its forms, then its default: the order of precedence. */
static bool add_variants(expander *state)
{
    static const txb_branch_key default_key = {};
    size_t index = find_open_selector(state, state->root);
    if (index == SIZE_MAX)
        return add_variant(state);
    for (txb_key_kind kind = TXB_KEY_VALUE; kind <= TXB_KEY_FORM; kind++) {
        for (size_t i = 0; i < state->keys[index].count; i++) {
            state->choices[index] = &state->keys[index].items[i];
            if (state->choices[index]->kind == kind && !add_variants(state))
                return false;
        }
    }
    state->choices[index] = &default_key;
    bool is_added = add_variants(state);
    state->choices[index] = nullptr;
    return is_added;
}
/* NOLINTEND(misc-no-recursion) */

bool txb_expand_message(txb_env *env, txb_slice text, txb_message_options options,
                        txb_variant_set *set)
{
    txb_message message;
    if (!txb_parse_message(env, text, options, &message))
        return false;
    *set = (txb_variant_set){.used_syntaxes = message.used_syntaxes};
    expander state = {.env = env, .root = message.pattern, .set = set};
    return collect_selectors(&state, message.pattern) && add_variants(&state);
}

const char *txb_format_variant_key(txb_env *env, const char *key, const txb_variant_set *set,
                                   const txb_variant *variant)
{
    if (!set->selectors.count)
        return key;
    txb_string text = {};
    bool is_formatted = txb_append_text(env, &text, key);
    for (size_t i = 0; is_formatted && i < set->selectors.count; i++) {
        txb_branch_key choice = variant->keys[i];
        txb_slice name = choice.value;
        if (choice.kind != TXB_KEY_VALUE)
            name = txb_slice_of(txb_get_plural_category_name(
                choice.kind == TXB_KEY_FORM ? choice.form : TXB_PLURAL_OTHER));
        /* The sign marks an exact number, and an explicit "other" that is not the default. */
        bool has_sign = choice.kind != TXB_KEY_DEFAULT &&
                        (txb_slices_match(name, txb_slice_of("other")) ||
                         (choice.kind == TXB_KEY_VALUE && set->selectors.items[i].rule));
        is_formatted = txb_append_format(env, &text, "%c%s%.*s", i ? ',' : '[', has_sign ? "=" : "",
                                         (int)name.length, name.text);
    }
    return is_formatted && txb_append_text(env, &text, "]") ? text.items : nullptr;
}
