/* The placeables of Project Fluent. References and a term's arguments are resolved here, so the
 * tree holds only what depends on the game's arguments. */
#include <string.h>

#include "base/math.h"
#include "base/utf8.h"
#include "catalog/message_branch.h"
#include "catalog/message_parser.h"

#define IDENTIFIER_CHARACTERS TXB_LETTERS TXB_DIGITS "_-"

/* In one message, including indirect references. */
constexpr int MAX_REFERENCE_COUNT = 100;
constexpr int MAX_REFERENCED_BYTES = 1 << 16;
constexpr int MAX_NAMED_ARGUMENT_COUNT = 16;

/* A variable, or else a pattern that is known when the message is parsed. */
typedef struct expression {
    txb_slice variable;
    bool is_ordinal;
    txb_node_list pattern;
} expression;

typedef struct named_argument {
    txb_slice name;
    txb_slice value;
} named_argument;

struct txb_fluent_arguments {
    TXB_ARRAY(named_argument) named;
    txb_slice first_variable; /* among the positional ones */
};

static bool read_expression(txb_message_parser *parser, expression *result);

static txb_slice find_named_argument(const txb_fluent_arguments *arguments, txb_slice name)
{
    for (size_t i = 0; i < arguments->named.count; i++) {
        if (txb_slices_match(arguments->named.items[i].name, name))
            return arguments->named.items[i].value;
    }
    return (txb_slice){};
}

/* Joins a pattern's text, for comparison with the keys of a selector. */
static bool flatten_pattern(txb_message_parser *parser, txb_node_list pattern, txb_slice *text)
{
    txb_string joined = {};
    for (const txb_message_node *node = pattern.first; node; node = node->next) {
        if (node->kind != TXB_NODE_TEXT)
            return txb_parser_fail(parser, "expected a value that depends on no variable");
        if (!txb_parser_check_memory(
                parser, txb_append(parser->env, &joined, node->text.text, node->text.length)))
            return false;
    }
    *text = (txb_slice){joined.items ? joined.items : "", joined.count};
    return true;
}

static void append_pattern(txb_node_list *pattern, txb_node_list tail)
{
    if (!tail.first)
        return;
    *(pattern->last ? &pattern->last->next : &pattern->first) = tail.first;
    pattern->last = tail.last;
}

static bool read_escape(txb_message_parser *parser, txb_node_list *pattern)
{
    if (txb_parser_accept_any(parser, "\"\\"))
        return txb_parser_add_text(parser, pattern, (txb_slice){parser->cursor - 1, 1});
    int digit_count = txb_parser_accept(parser, "u") ? 4 : txb_parser_accept(parser, "U") ? 6 : -1;
    uint32_t code_point = 0;
    for (; digit_count > 0 && txb_hex_digit(*parser->cursor) >= 0; digit_count--)
        code_point = code_point * 16 + (uint32_t)txb_hex_digit(*parser->cursor++);
    if (digit_count || !code_point || code_point > 0x10FFFF || code_point >> 11 == 0xD800 >> 11)
        return txb_parser_fail(parser,
                               "expected \\\", \\\\, \\uXXXX or \\UXXXXXX, for a character");
    char *bytes = txb_scratch_allocate(parser->env, 4, 1);
    return txb_parser_check_memory(parser, bytes) &&
           txb_parser_add_text(parser, pattern,
                               (txb_slice){bytes, txb_utf8_encode(code_point, bytes)});
}

static bool read_string_literal(txb_message_parser *parser, txb_node_list *pattern)
{
    while (txb_parser_add_text(parser, pattern, txb_parser_skip_until(parser, "\"\\\n")) &&
           txb_parser_accept(parser, "\\") && read_escape(parser, pattern)) {
    }
    return !parser->has_failed && (txb_parser_accept(parser, "\"") ||
                                   txb_parser_fail(parser, "a string literal is not closed"));
}

/* NOLINTBEGIN(misc-no-recursion): bounded by txb_parser_descend() */
static bool read_call_argument(txb_message_parser *parser, txb_fluent_arguments *arguments)
{
    named_argument named = {.name = txb_parser_skip(parser, IDENTIFIER_CHARACTERS)};
    txb_parser_skip(parser, TXB_WHITESPACE);
    bool is_named = named.name.length && txb_parser_accept(parser, ":");
    parser->cursor = is_named ? parser->cursor : named.name.text;
    expression value;
    if (!read_expression(parser, &value))
        return false;
    if (!is_named) {
        if (!arguments->first_variable.length)
            arguments->first_variable = value.variable;
        return true;
    }
    if (value.variable.length)
        return txb_parser_fail(parser, "a named argument must be a literal");
    if (arguments->named.count == MAX_NAMED_ARGUMENT_COUNT)
        return txb_parser_fail(parser, "a call has more than %d named arguments",
                               MAX_NAMED_ARGUMENT_COUNT);
    return flatten_pattern(parser, value.pattern, &named.value) &&
           txb_parser_check_memory(parser, TXB_PUSH(parser->env, &arguments->named, named));
}

/* Reads what follows the opening parenthesis of a call. */
static bool read_call_arguments(txb_message_parser *parser, txb_fluent_arguments *arguments)
{
    do {
        txb_parser_skip(parser, TXB_WHITESPACE);
        if (*parser->cursor == ')')
            break;
        if (!read_call_argument(parser, arguments))
            return false;
    } while (txb_parser_accept(parser, ","));
    return txb_parser_expect(parser, ")");
}

/* `arguments` is NULL for a message, which has the variables of the one that refers to it. */
static bool inline_reference(txb_message_parser *parser, txb_slice key,
                             const txb_fluent_arguments *arguments, txb_node_list *pattern)
{
    const txb_message_options *options = &parser->options;
    const char *text = options->resolve ? options->resolve(options->user, key) : nullptr;
    if (!text)
        return txb_parser_fail(parser, "it refers to '%.*s', which the locale does not define",
                               TXB_SLICE_ARGS(key));
    parser->referenced_bytes += strnlen(text, MAX_REFERENCED_BYTES + 1);
    if (++parser->reference_count > MAX_REFERENCE_COUNT ||
        parser->referenced_bytes > MAX_REFERENCED_BYTES)
        return txb_parser_fail(parser,
                               "it expands more than %d references, or more than %d bytes of them",
                               MAX_REFERENCE_COUNT, MAX_REFERENCED_BYTES);
    parser->message->has_references = true;
    txb_message_parser nested = *parser;
    nested.start = nested.cursor = text;
    nested.end = text + strlen(text);
    nested.term_arguments = arguments ? arguments : parser->term_arguments;
    parser->has_failed = !txb_parser_read_pattern(&nested, "", pattern);
    parser->reference_count = nested.reference_count;
    parser->referenced_bytes = nested.referenced_bytes;
    return !parser->has_failed;
}

/* A function only formats its variable, which the game does. One that has no variable, such as
 * PLATFORM(), is an argument of its own name. */
static bool read_reference_or_call(txb_message_parser *parser, expression *result)
{
    txb_slice key = txb_parser_skip(parser, IDENTIFIER_CHARACTERS ".");
    if (!key.length)
        return txb_parser_fail(parser, "expected a variable, a literal or a reference");
    txb_parser_skip(parser, TXB_WHITESPACE);
    txb_fluent_arguments arguments = {};
    bool is_call = txb_parser_accept(parser, "(");
    if (is_call && !read_call_arguments(parser, &arguments))
        return false;
    bool is_term = *key.text == '-';
    if (is_term || !is_call)
        return inline_reference(parser, key, is_term ? &arguments : nullptr, &result->pattern);
    result->variable = arguments.first_variable.length ? arguments.first_variable : key;
    result->is_ordinal =
        txb_slice_is(find_named_argument(&arguments, txb_slice_of("type")), "ordinal");
    return true;
}

/* In a term, a variable is one of the term's arguments, or has no value. */
static bool read_variable(txb_message_parser *parser, expression *result)
{
    txb_slice name = txb_parser_skip(parser, IDENTIFIER_CHARACTERS);
    if (txb_starts_with(parser->cursor - 1, "->")) {
        name.length--;
        parser->cursor--;
    }
    if (!name.length)
        return txb_parser_fail(parser, "expected the name of a variable");
    if (parser->term_arguments)
        return txb_parser_add_text(parser, &result->pattern,
                                   find_named_argument(parser->term_arguments, name));
    result->variable = name;
    return true;
}

static bool read_expression(txb_message_parser *parser, expression *result)
{
    *result = (expression){};
    if (!txb_parser_descend(parser))
        return false;
    txb_parser_skip(parser, TXB_WHITESPACE);
    const char *start = parser->cursor;
    if (txb_parser_accept(parser, "$"))
        read_variable(parser, result);
    else if (txb_parser_accept(parser, "\""))
        read_string_literal(parser, &result->pattern);
    else if (*start == '{')
        txb_read_fluent(parser, &result->pattern);
    else if (txb_is_one_of(start[*start == '-'], TXB_DIGITS))
        txb_parser_add_text(parser, &result->pattern, txb_parser_skip(parser, TXB_DIGITS "-."));
    else
        read_reference_or_call(parser, result);
    txb_parser_skip(parser, TXB_WHITESPACE);
    parser->depth--;
    return !parser->has_failed;
}

/* The indentation of a variant's lines. Each node starts with the newline before its line. */
typedef struct indentation {
    TXB_ARRAY(txb_message_node *) nodes;
    size_t common_length;
} indentation;

/* `blank` is the whitespace between two lines of a pattern. */
static bool add_line_break(txb_message_parser *parser, txb_node_list *pattern, txb_slice blank,
                           indentation *indents)
{
    txb_slice indent = blank;
    for (size_t i = 0; i < blank.length; i++) {
        if (blank.text[i] != '\n')
            continue;
        indent = (txb_slice){blank.text + i, blank.length - i};
        if (pattern->first && !txb_parser_add_text(parser, pattern, txb_slice_of("\n")))
            return false;
    }
    indents->common_length = TXB_MIN(indents->common_length, indent.length);
    txb_node_list line = {};
    if (!txb_parser_add_text(parser, &line, indent))
        return false;
    append_pattern(pattern, line);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    return txb_parser_check_memory(parser, TXB_PUSH(parser->env, &indents->nodes, line.first));
}

/* A variant's pattern continues up to a line that starts with '[', '*' or '}'. */
static bool read_variant_pattern(txb_message_parser *parser, txb_node_list *pattern)
{
    indentation indents = {.common_length = SIZE_MAX};
    txb_slice blank = txb_parser_skip(parser, " ");
    while (txb_parser_read_pattern(parser, "\n}", pattern)) {
        blank = txb_parser_skip(parser, " \n");
        if (!blank.length || !*parser->cursor || txb_is_one_of(*parser->cursor, "[*}"))
            break;
        if (!add_line_break(parser, pattern, blank, &indents))
            return false;
    }
    for (size_t i = 0; i < indents.nodes.count; i++) {
        indents.nodes.items[i]->text.text += indents.common_length;
        indents.nodes.items[i]->text.length -= indents.common_length;
    }
    if (blank.text[-1] == ' ') /* as opposed to a space in a string literal */
        txb_trim_pattern_end(pattern);
    return !parser->has_failed;
}

static bool read_variants(txb_message_parser *parser, txb_message_node *node)
{
    txb_parser_skip(parser, TXB_WHITESPACE);
    while (txb_is_one_of(*parser->cursor, "*[")) {
        txb_branch branch = {};
        branch.key.kind = txb_parser_accept(parser, "*") ? TXB_KEY_DEFAULT : TXB_KEY_VALUE;
        if (!txb_parser_expect(parser, "["))
            return false;
        txb_parser_skip(parser, TXB_WHITESPACE);
        branch.key.value = txb_parser_skip(parser, IDENTIFIER_CHARACTERS ".");
        if (!branch.key.value.length)
            return txb_parser_fail(parser, "expected the key of a variant");
        if (!txb_parser_expect(parser, "]") || !read_variant_pattern(parser, &branch.pattern) ||
            !txb_parser_add_branch(parser, node, branch))
            return false;
    }
    return txb_parser_check_default_branch(parser, node);
}

static bool is_number(txb_slice text)
{
    return txb_slice_to_number(text, &(double){});
}

/* A selector is a plural if each key that is not the default is a number or a plural category. */
static bool detect_plural(txb_message_parser *parser, txb_message_node *node, bool is_ordinal)
{
    txb_branch default_branch = {};
    for (size_t i = 0; i < node->branches.count; i++) {
        txb_branch_key *key = &node->branches.items[i].key;
        if (key->kind == TXB_KEY_DEFAULT)
            default_branch = node->branches.items[i];
        else if (!is_number(key->value) && !txb_parse_plural_category(key->value, &key->form))
            return true;
    }
    if (node->branches.count == 1)
        return true;
    /* A default such as *[0] is still chosen for its own key, ahead of [other]. */
    default_branch.key.kind = TXB_KEY_VALUE;
    if (is_number(default_branch.key.value) && !txb_parser_add_branch(parser, node, default_branch))
        return false;
    for (size_t i = 0; i < node->branches.count; i++) {
        txb_branch_key *key = &node->branches.items[i].key;
        if (key->kind == TXB_KEY_VALUE && !is_number(key->value))
            key->kind = TXB_KEY_FORM;
        else if (key->kind == TXB_KEY_VALUE &&
                 !txb_parser_parse_number_key(parser, key->value, key))
            return false;
    }
    return txb_parser_set_plural_rule(parser, &node->selector,
                                      is_ordinal ? TXB_PLURAL_ORDINAL : TXB_PLURAL_CARDINAL);
}

static bool read_selector(txb_message_parser *parser, txb_node_list *pattern, expression selector)
{
    txb_node_list result = {};
    txb_message_node *node = txb_parser_add_selector(parser, &result, selector.variable);
    parser->has_fluent_selector = true;
    if (!node || !read_variants(parser, node) || !detect_plural(parser, node, selector.is_ordinal))
        return false;
    if (!selector.variable.length) {
        txb_branch_key key = {.kind = TXB_KEY_VALUE};
        if (!flatten_pattern(parser, selector.pattern, &key.value))
            return false;
        result = txb_choose_branch(node, key)->pattern;
    }
    append_pattern(pattern, result);
    return true;
}

bool txb_read_fluent(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_FLUENT);
    const char *token = parser->cursor;
    if (!txb_parser_accept(parser, "{"))
        return is_named && txb_parser_fail(parser, "a '}' closes no placeable");
    txb_parser_skip(parser, TXB_WHITESPACE);
    const char *start = parser->cursor;
    bool has_variable = (txb_parser_accept(parser, "$") || txb_parser_accept(parser, "NUMBER($") ||
                         txb_parser_accept(parser, "DATETIME($")) &&
                        txb_is_one_of(*parser->cursor, TXB_LETTERS);
    if (!is_named && !parser->has_fluent_selector && !has_variable)
        return false;
    parser->cursor = start;
    expression value;
    if (!read_expression(parser, &value))
        return false;
    if (txb_parser_accept(parser, "->"))
        return read_selector(parser, pattern, value) && txb_parser_expect(parser, "}");
    if (!txb_parser_expect(parser, "}"))
        return false;
    parser->token = token;
    append_pattern(pattern, value.pattern);
    return !value.variable.length ||
           txb_parser_add_argument(parser, pattern, (txb_argument){.name = value.variable});
}
/* NOLINTEND(misc-no-recursion) */
