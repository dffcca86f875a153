/* The selectors of Unity's Smart Strings, such as {0:plural:a gem|{} gems} and
 * {0:choose(a|b):A|B|other}. Their branches have no keys, and are told apart by position. */
#include "catalog/message_parser.h"

static bool read_branches(txb_message_parser *parser, txb_message_node *node)
{
    const txb_selector *outer_parent = parser->unity_parent;
    parser->unity_parent = &node->selector;
    do {
        txb_branch branch = {};
        if (!txb_parser_read_pattern(parser, "|}", &branch.pattern) ||
            !txb_parser_add_branch(parser, node, branch))
            return false;
    } while (txb_parser_accept(parser, "|"));
    parser->unity_parent = outer_parent;
    return txb_parser_expect(parser, "}");
}

static size_t count_forms(unsigned forms)
{
    size_t count = 0;
    for (; forms; forms &= forms - 1)
        count++;
    return count;
}

/* The branches are the locale's forms in CLDR's order, with or without those that only fractions
 * and millions select. A locale with two forms may have a branch for zero before them. */
static bool assign_plural_keys(txb_message_parser *parser, txb_message_node *node)
{
    const txb_plural_rule *rule = node->selector.rule;
    txb_branch *branch = node->branches.items;
    txb_branch *last = branch + node->branches.count - 1;
    size_t form_count = count_forms(rule->integer_forms);
    unsigned forms = rule->integer_forms;
    if (node->branches.count == 1 || form_count == 1) {
        node->branches.count = parser->options.locale ? 1 : node->branches.count;
        forms = rule->forms;
    } else if (form_count == 2 && node->branches.count == 3) {
        branch++->key = (txb_branch_key){.kind = TXB_KEY_VALUE, .value = txb_slice_of("0")};
    } else if (node->branches.count == count_forms(rule->forms)) {
        forms = rule->forms;
    } else if (node->branches.count != form_count) {
        return txb_parser_fail(parser, "the plural of '%.*s' has %zu forms, and %s has %zu",
                               TXB_SLICE_ARGS(node->selector.argument), node->branches.count,
                               parser->options.locale, form_count);
    }
    for (int form = 0; form < TXB_PLURAL_OTHER && branch < last; form++) {
        if (forms >> form & 1)
            branch++->key =
                (txb_branch_key){.kind = TXB_KEY_FORM, .form = (txb_plural_category)form};
    }
    return txb_parser_check_default_branch(parser, node);
}

/* Without a branch for other values, the last choice stands in for it. */
static bool assign_choice_keys(txb_message_parser *parser, txb_message_node *node,
                               txb_slice choices)
{
    for (size_t i = 0; choices.length && i < node->branches.count; i++) {
        txb_slice value = txb_slice_split(&choices, "|");
        if (i + 1 < node->branches.count)
            node->branches.items[i].key = (txb_branch_key){.kind = TXB_KEY_VALUE, .value = value};
    }
    if (choices.length)
        return txb_parser_fail(parser, "'choose' has more choices than branches");
    return txb_parser_check_default_branch(parser, node);
}

/* Whether the format at the cursor has a bar of its own, as in {0:gem|gems}. */
static bool has_branches(txb_message_parser lookahead)
{
    for (int i = 0; i < TEXBAKE_MAX_MESSAGE_DEPTH; i++) {
        txb_parser_skip_until(&lookahead, "{|}");
        if (!txb_parser_accept(&lookahead, "{"))
            break;
        txb_parser_skip_until(&lookahead, "{}");
        if (!txb_parser_accept(&lookahead, "}"))
            return false;
    }
    return *lookahead.cursor == '|';
}

bool txb_read_unity(txb_message_parser *parser, txb_node_list *pattern)
{
    enum { IMPLICIT, PLURAL, PLURAL_SHORT, CHOOSE, CHOOSE_SHORT, LIST, LIST_SHORT };
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_UNITY);
    if (txb_parser_accept(parser, "\\"))
        return is_named && txb_parser_accept_any(parser, "\\{}:|") &&
               txb_parser_add_text(parser, pattern, (txb_slice){parser->cursor - 1, 1});
    parser->cursor++;
    txb_slice name = txb_parser_read_name(parser, ".-");
    if (!name.length || !txb_parser_accept(parser, ":"))
        return false;
    const char *format = parser->cursor;
    txb_slice formatter_name = txb_parser_skip(parser, TXB_LETTERS);
    size_t formatter =
        txb_slice_find_keyword(formatter_name, "plural|p|choose|c|list|l|cond|conditional|ismatch");
    txb_slice formatter_options = {};
    if (formatter && txb_parser_accept(parser, "(")) {
        formatter_options = txb_parser_skip_until(parser, "{)");
        txb_parser_accept(parser, ")");
    }
    if (!formatter || !txb_parser_accept(parser, ":")) {
        formatter = IMPLICIT;
        parser->cursor = format;
        if (!has_branches(*parser))
            return false;
    }
    if (formatter > LIST_SHORT)
        return txb_parser_fail(parser,
                               "the formatter '%.*s' is not supported; use 'plural' or 'choose'",
                               TXB_SLICE_ARGS(formatter_name));
    if (formatter >= LIST)
        return (txb_parser_skip_braces(parser) || txb_parser_expect(parser, "}")) &&
               txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
    txb_message_node *node = txb_parser_add_selector(parser, pattern, name);
    if (!node || !read_branches(parser, node))
        return false;
    if (formatter >= CHOOSE)
        return assign_choice_keys(parser, node, formatter_options);
    return txb_parser_set_plural_rule(parser, &node->selector, TXB_PLURAL_CARDINAL) &&
           assign_plural_keys(parser, node);
}
