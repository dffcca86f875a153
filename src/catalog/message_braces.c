/* The placeholders of .NET and Python, such as {0,5} and {name:.2f}, and i18next's {{name}}. */
#include "catalog/message_parser.h"

/* Returns the name of the next {} in the message. */
static txb_slice take_position(txb_message_parser *parser)
{
    const char *name = txb_format(parser->env, "%d", parser->next_position++);
    txb_parser_check_memory(parser, name);
    return txb_slice_of(name);
}

/* Moves past a conversion, an alignment and a format, each if it is there. */
static void skip_format(txb_message_parser *parser, bool is_named)
{
    if (txb_parser_accept(parser, "!"))
        txb_parser_accept_any(parser, "rsa");
    if (*parser->cursor == ',' &&
        txb_is_one_of(parser->cursor[1], is_named ? " -" TXB_DIGITS : "-" TXB_DIGITS))
        txb_parser_skip(parser, ", -" TXB_DIGITS);
    /* A space after the colon suggests prose or JSON. */
    if (*parser->cursor == ':' && (is_named || parser->cursor[1] != ' '))
        txb_parser_skip_until(parser, "{}\n");
}

bool txb_read_braces(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_BRACES);
    if (is_named && (txb_parser_accept(parser, "{{") || txb_parser_accept(parser, "}}")))
        return txb_parser_add_text(parser, pattern, (txb_slice){parser->token, 1});
    if (!txb_parser_accept(parser, "{"))
        return false;
    txb_argument argument = {.name = txb_parser_read_name(parser, ".-")};
    skip_format(parser, is_named);
    if (!txb_parser_accept(parser, "}"))
        return false;
    if (argument.name.length)
        argument.written = txb_parser_get_token(parser);
    else
        argument.name =
            parser->unity_parent ? parser->unity_parent->argument : take_position(parser);
    return !parser->has_failed && txb_parser_add_argument(parser, pattern, argument);
}

/* $t(key) nests another string, which the game passes as the value of an argument named `key`. */
static bool read_nested_key(txb_message_parser *parser, txb_node_list *pattern)
{
    txb_slice name = txb_parser_read_name(parser, ".-");
    if (txb_parser_accept(parser, ":"))
        name = txb_parser_read_name(parser, ".-");
    if (txb_parser_accept(parser, ","))
        txb_parser_skip_until(parser, ")");
    if (!name.length || !txb_parser_accept(parser, ")"))
        return txb_parser_fail(parser, "expected a key and ')' after '$t('");
    return txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
}

bool txb_read_i18next(txb_message_parser *parser, txb_node_list *pattern)
{
    if (txb_parser_accept(parser, "$t("))
        return read_nested_key(parser, pattern);
    /* With both syntaxes available, {{ is an escape only if braces alone is named. */
    bool is_escape = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_BRACES) &&
                     !txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_I18NEXT);
    if (is_escape || !txb_parser_accept(parser, "{{"))
        return false;
    bool is_unescaped = txb_parser_accept(parser, "-");
    txb_parser_skip(parser, " ");
    txb_argument argument = {.name = txb_parser_read_name(parser, ".-")};
    txb_parser_skip(parser, " ");
    if (txb_parser_accept_any(parser, ",:"))
        txb_parser_skip_until(parser, "{}\n");
    if (!argument.name.length || !txb_parser_accept(parser, "}}"))
        return false;
    if (!is_unescaped)
        argument.written = txb_parser_get_token(parser);
    return txb_parser_add_argument(parser, pattern, argument);
}
