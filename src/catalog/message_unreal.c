/* Unreal's format strings, whose arguments may take a modifier: {n}|plural(one=gem,other=gems). */
#include "catalog/message_parser.h"

typedef enum modifier { NO_MODIFIER, PLURAL, ORDINAL, GENDER, HANGUL_POSTPOSITION } modifier;

/* Reads a value that may be in quotes, and leaves the cursor at the comma or parenthesis. */
static bool read_value(txb_message_parser *parser, txb_node_list *pattern)
{
    txb_parser_skip(parser, " ");
    if (txb_parser_accept(parser, "\"")) {
        bool is_read =
            txb_parser_read_pattern(parser, "\"", pattern) && txb_parser_expect(parser, "\"");
        txb_parser_skip(parser, " ");
        return is_read;
    }
    if (!txb_parser_read_pattern(parser, ",)", pattern))
        return false;
    txb_trim_pattern_end(pattern);
    return true;
}

static bool read_plural_branches(txb_message_parser *parser, txb_message_node *node)
{
    do {
        txb_branch branch = {};
        txb_parser_skip(parser, " ");
        if (!txb_parser_parse_key(parser, &node->selector, txb_parser_skip(parser, TXB_LETTERS),
                                  &branch.key) ||
            !txb_parser_expect(parser, "=") || !read_value(parser, &branch.pattern) ||
            !txb_parser_add_branch(parser, node, branch))
            return false;
    } while (txb_parser_accept(parser, ","));
    return true;
}

/* The first branch is the default, and the others have the keys in the list `keys`. */
static bool read_positional_branches(txb_message_parser *parser, txb_message_node *node,
                                     txb_slice keys)
{
    txb_branch_key key = {};
    while (true) {
        txb_branch branch = {.key = key};
        if (!read_value(parser, &branch.pattern) || !txb_parser_add_branch(parser, node, branch))
            return false;
        if (!keys.length || !txb_parser_accept(parser, ","))
            return true;
        key = (txb_branch_key){.kind = TXB_KEY_VALUE, .value = txb_slice_split(&keys, ",")};
    }
}

static bool read_modifier(txb_message_parser *parser, txb_node_list *pattern, txb_slice name,
                          modifier kind)
{
    if (kind == HANGUL_POSTPOSITION) {
        /* It prints the value, and the game says how the value ends in a second argument. */
        const char *ending = txb_format(parser->env, "%.*s.hpp", (int)name.length, name.text);
        if (!txb_parser_check_memory(parser, ending) ||
            !txb_parser_add_argument(parser, pattern, (txb_argument){.name = name}))
            return false;
        name = txb_slice_of(ending);
    }
    txb_message_node *node = txb_parser_add_selector(parser, pattern, name);
    if (!node)
        return false;
    node->selector.is_derived = kind == HANGUL_POSTPOSITION;
    txb_plural_type type = kind == PLURAL ? TXB_PLURAL_CARDINAL : TXB_PLURAL_ORDINAL;
    bool is_read =
        kind >= GENDER
            ? read_positional_branches(parser, node,
                                       txb_slice_of(kind == GENDER ? "feminine,neuter" : "vowel"))
            : txb_parser_set_plural_rule(parser, &node->selector, type) &&
                  read_plural_branches(parser, node);
    return is_read && txb_parser_expect(parser, ")") &&
           txb_parser_check_default_branch(parser, node);
}

bool txb_read_unreal(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_UNREAL);
    if (txb_parser_accept(parser, "`"))
        return is_named && txb_parser_accept_any(parser, "`{}|") &&
               txb_parser_add_text(parser, pattern, (txb_slice){parser->cursor - 1, 1});
    parser->cursor++;
    txb_slice name = txb_parser_read_name(parser, " .-");
    if (!name.length || !txb_parser_accept(parser, "}"))
        return false;
    const char *argument_end = parser->cursor;
    if (txb_parser_accept(parser, "|")) {
        modifier kind = (modifier)txb_slice_find_keyword(txb_parser_skip(parser, TXB_LETTERS),
                                                         "plural|ordinal|gender|hpp");
        if (kind && txb_parser_accept(parser, "("))
            return read_modifier(parser, pattern, name, kind);
    }
    parser->cursor = argument_end;
    return is_named && txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
}
