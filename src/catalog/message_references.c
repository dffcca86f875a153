#include "catalog/message_references.h"

/* In a variant, whitespace is written as a literal wherever Fluent would trim it. */
static bool write_text(txb_env *env, txb_string *output, txb_slice text, bool is_in_variant)
{
    bool is_written = true;
    for (size_t i = 0; is_written && i < text.length; i++) {
        char c = text.text[i];
        bool is_outer_space = c == ' ' && (i == 0 || i + 1 == text.length);
        is_written = c == '{' || c == '}' || (is_in_variant && (c == '\n' || is_outer_space))
                         ? txb_append_format(env, output, "{\"\\u%04X\"}", (unsigned)c)
                         : txb_append(env, output, &c, 1);
    }
    return is_written;
}

static bool write_pattern(txb_env *env, txb_string *output, txb_node_list pattern,
                          bool is_in_variant);

/* NOLINTBEGIN(misc-no-recursion): bounded by TEXBAKE_MAX_MESSAGE_DEPTH */
static bool write_selector(txb_env *env, txb_string *output, const txb_message_node *node)
{
    txb_slice name = node->selector.argument;
    bool is_written = txb_append_format(env, output,
                                        node->selector.plural_type == TXB_PLURAL_ORDINAL
                                            ? "{ NUMBER($%.*s, type: \"ordinal\") ->"
                                            : "{ $%.*s ->",
                                        (int)name.length, name.text);
    for (size_t i = 0; is_written && i < node->branches.count; i++) {
        const txb_branch *branch = &node->branches.items[i];
        txb_slice key =
            branch->key.kind == TXB_KEY_DEFAULT ? txb_slice_of("other") : branch->key.value;
        is_written = txb_append_format(env, output, "\n%c[%.*s] ",
                                       branch->key.kind == TXB_KEY_DEFAULT ? '*' : ' ',
                                       (int)key.length, key.text) &&
                     write_pattern(env, output, branch->pattern, true);
    }
    return is_written && txb_append_text(env, output, "\n}");
}

static bool write_pattern(txb_env *env, txb_string *output, txb_node_list pattern,
                          bool is_in_variant)
{
    bool is_written = true;
    for (const txb_message_node *node = pattern.first; node && is_written; node = node->next) {
        txb_slice name = node->argument.name;
        if (node->kind == TXB_NODE_SELECTOR)
            is_written = write_selector(env, output, node);
        else if (node->kind == TXB_NODE_ARGUMENT)
            is_written = txb_append_format(env, output, "{ $%.*s }", (int)name.length, name.text);
        else
            is_written = write_text(env, output, node->text, is_in_variant);
    }
    return is_written;
}
/* NOLINTEND(misc-no-recursion) */

const char *txb_inline_fluent_references(txb_env *env, const char *text,
                                         txb_message_resolver *resolve, const void *user)
{
    txb_message_options options = {
        .syntax = TEXBAKE_PLACEHOLDERS_FLUENT, .resolve = resolve, .user = user};
    txb_message message;
    if (!txb_parse_message(env, txb_slice_of(text), options, &message))
        return nullptr;
    if (!message.has_references)
        return text;
    txb_string output = {};
    if (!write_pattern(env, &output, message.pattern, false))
        return nullptr;
    return output.count ? output.items : "{\"\"}";
}
