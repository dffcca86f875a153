/* ICU MessageFormat. Flutter and others leave its apostrophe quoting off, and French has l'{name},
 * so an apostrophe quotes only if the syntax is named. */
#include <stdlib.h>
#include <string.h>

#include "catalog/message_parser.h"

constexpr int MAX_OFFSET_DIGIT_COUNT = 6;

typedef enum argument_type {
    TYPE_UNKNOWN,
    TYPE_PLURAL,
    TYPE_SELECT_ORDINAL,
    TYPE_SELECT,
    TYPE_CHOICE,
    TYPE_FIRST_SIMPLE
} argument_type;

static const char type_names[] =
    "plural|selectordinal|select|choice|number|date|time|spellout|ordinal|duration";

static bool read_apostrophe(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_ICU);
    if ((is_named || parser->has_icu_selector) && txb_parser_accept(parser, "''"))
        return txb_parser_add_text(parser, pattern, txb_slice_of("'"));
    parser->cursor++;
    if (!is_named || !txb_is_one_of(*parser->cursor, parser->icu_plural ? "{}#" : "{}"))
        return false;
    while (txb_parser_add_text(parser, pattern, txb_parser_skip_until(parser, "'")) &&
           txb_parser_accept(parser, "'") && txb_parser_accept(parser, "'"))
        txb_parser_add_text(parser, pattern, txb_slice_of("'"));
    return !parser->has_failed;
}

static bool read_offset(txb_message_parser *parser, txb_selector *selector)
{
    txb_parser_skip(parser, TXB_WHITESPACE);
    if (!txb_parser_accept(parser, "offset:"))
        return true;
    txb_parser_skip(parser, TXB_WHITESPACE);
    txb_slice digits = txb_parser_skip(parser, TXB_DIGITS);
    if (!digits.length || digits.length > MAX_OFFSET_DIGIT_COUNT)
        return txb_parser_fail(parser, "expected an offset of 1 to %d digits",
                               MAX_OFFSET_DIGIT_COUNT);
    selector->offset = (int)strtol(digits.text, nullptr, 10);
    return true;
}

static bool read_branch(txb_message_parser *parser, txb_message_node *node)
{
    txb_branch branch = {};
    bool has_key = node->selector.rule && txb_parser_accept(parser, "=")
                       ? txb_parser_parse_number_key(
                             parser, txb_parser_skip(parser, TXB_DIGITS "-."), &branch.key)
                       : txb_parser_parse_key(parser, &node->selector,
                                              txb_parser_read_name(parser, "-"), &branch.key);
    return has_key && txb_parser_expect(parser, "{") &&
           txb_parser_read_pattern(parser, "}", &branch.pattern) &&
           txb_parser_expect(parser, "}") && txb_parser_add_branch(parser, node, branch);
}

static bool read_selector(txb_message_parser *parser, txb_node_list *pattern, txb_slice name,
                          argument_type type)
{
    txb_message_node *node = txb_parser_add_selector(parser, pattern, name);
    if (!node || !txb_parser_expect(parser, ","))
        return false;
    const txb_selector *outer_plural = parser->icu_plural;
    if (type != TYPE_SELECT) {
        txb_plural_type plural_type =
            type == TYPE_PLURAL ? TXB_PLURAL_CARDINAL : TXB_PLURAL_ORDINAL;
        if (!txb_parser_set_plural_rule(parser, &node->selector, plural_type) ||
            !read_offset(parser, &node->selector))
            return false;
        parser->icu_plural = &node->selector;
    }
    for (txb_parser_skip(parser, TXB_WHITESPACE); *parser->cursor && *parser->cursor != '}';
         txb_parser_skip(parser, TXB_WHITESPACE)) {
        if (!read_branch(parser, node))
            return false;
    }
    parser->icu_plural = outer_plural;
    return txb_parser_expect(parser, "}") && txb_parser_check_default_branch(parser, node);
}

static bool read_argument(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_ICU);
    parser->cursor++;
    txb_parser_skip(parser, TXB_WHITESPACE);
    txb_argument argument = {.name = txb_parser_read_name(parser, ".-")};
    txb_parser_skip(parser, TXB_WHITESPACE);
    if (!argument.name.length)
        return false;
    if ((is_named || parser->has_icu_selector) && txb_parser_accept(parser, "}"))
        return txb_parser_add_argument(parser, pattern, argument);
    if (!txb_parser_accept(parser, ","))
        return false;
    txb_parser_skip(parser, TXB_WHITESPACE);
    txb_slice type_name = txb_parser_skip(parser, TXB_LETTERS);
    argument_type type = (argument_type)txb_slice_find_keyword(type_name, type_names);
    txb_parser_skip(parser, TXB_WHITESPACE);
    if (type == TYPE_CHOICE)
        return txb_parser_fail(parser, "ICU's deprecated 'choice' is not supported; use 'plural'");
    /* With a second comma, this is a misspelled selector and not prose such as {red, green}. */
    if (type == TYPE_UNKNOWN && type_name.length &&
        (is_named ||
         (*parser->cursor == ',' && parser->cursor[strcspn(parser->cursor, "{}")] == '{')))
        return txb_parser_fail(parser, "'%.*s' is not an argument type of ICU MessageFormat",
                               TXB_SLICE_ARGS(type_name));
    if (type == TYPE_UNKNOWN)
        return false;
    if (type < TYPE_FIRST_SIMPLE)
        return read_selector(parser, pattern, argument.name, type);
    return (txb_parser_skip_braces(parser) || txb_parser_expect(parser, "}")) &&
           txb_parser_add_argument(parser, pattern, argument);
}

bool txb_read_icu(txb_message_parser *parser, txb_node_list *pattern)
{
    if (*parser->cursor == '\'')
        return read_apostrophe(parser, pattern);
    if (*parser->cursor == '{')
        return read_argument(parser, pattern);
    const txb_selector *plural = parser->icu_plural;
    /* The # of a color in markup, as in [color=#f00] or <#f00>, is not the count. */
    if (!plural || (txb_is_one_of(parser->cursor[-1], "=<\"") &&
                    strspn(parser->cursor + 1, TXB_DIGITS "abcdefABCDEF") >= 3))
        return false;
    parser->cursor++;
    return txb_parser_add_argument(
        parser, pattern, (txb_argument){.name = plural->argument, .offset = plural->offset});
}
