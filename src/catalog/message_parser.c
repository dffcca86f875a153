#include "catalog/message_parser.h"

#include <string.h>

#include "base/plural_expression.h"
#include "base/utf8.h"

/* For a message with no locale, which is compared and laid out but never baked. */
static const txb_plural_rule unknown_rule = {"5", 0x3F, 1U << TXB_PLURAL_OTHER,
                                             1U << TXB_PLURAL_OTHER};

bool txb_parser_fail(txb_message_parser *parser, const char *format, ...)
{
    if (parser->has_failed)
        return false;
    parser->has_failed = true;
    va_list arguments;
    va_start(arguments);
    const char *cause = txb_format_list(parser->env, format, arguments);
    va_end(arguments);
    return cause && TXB_FAIL_CODE(parser->env, TEXBAKE_ERROR_TEXT, "invalid-message",
                                  "the message is malformed at byte %zu: %s",
                                  (size_t)(parser->cursor - parser->start), cause);
}

bool txb_parser_check_memory(txb_message_parser *parser, bool is_allocated)
{
    parser->has_failed |= !is_allocated;
    return is_allocated;
}

bool txb_parser_accept(txb_message_parser *parser, const char *prefix)
{
    bool is_match = txb_starts_with(parser->cursor, prefix);
    parser->cursor += is_match ? strlen(prefix) : 0;
    return is_match;
}

bool txb_parser_accept_any(txb_message_parser *parser, const char *characters)
{
    bool is_match = txb_is_one_of(*parser->cursor, characters);
    parser->cursor += is_match;
    return is_match;
}

static txb_slice advance_cursor(txb_message_parser *parser, size_t length)
{
    parser->cursor += length;
    return (txb_slice){parser->cursor - length, length};
}

txb_slice txb_parser_skip(txb_message_parser *parser, const char *characters)
{
    return advance_cursor(parser, strspn(parser->cursor, characters));
}

txb_slice txb_parser_skip_until(txb_message_parser *parser, const char *characters)
{
    return advance_cursor(parser, strcspn(parser->cursor, characters));
}

/* Excludes the blocks of punctuation, symbols and emoji. */
static bool is_name_code_point(uint32_t code_point)
{
    if (code_point < 0x80)
        return txb_is_one_of((char)code_point, TXB_LETTERS TXB_DIGITS "_");
    return (code_point >= 0xC0 && code_point < 0x2000) ||
           (code_point > 0x3040 && code_point < 0xD800);
}

txb_slice txb_parser_read_name(txb_message_parser *parser, const char *punctuation)
{
    const char *end = parser->cursor;
    for (size_t size = 0; end < parser->end; end += size) {
        uint32_t code_point = 0;
        size = txb_utf8_decode(end, (size_t)(parser->end - end), &code_point);
        if (!size || !(is_name_code_point(code_point) ||
                       (end > parser->cursor && txb_is_one_of(*end, punctuation))))
            break;
    }
    return advance_cursor(parser, (size_t)(end - parser->cursor));
}

bool txb_parser_expect(txb_message_parser *parser, const char *prefix)
{
    txb_parser_skip(parser, TXB_WHITESPACE);
    return txb_parser_accept(parser, prefix) || txb_parser_fail(parser, "expected '%s'", prefix);
}

bool txb_parser_skip_braces(txb_message_parser *parser)
{
    for (size_t open_count = 1; open_count;) {
        txb_parser_skip_until(parser, "{}");
        if (!txb_parser_accept_any(parser, "{}"))
            return false;
        open_count = parser->cursor[-1] == '{' ? open_count + 1 : open_count - 1;
    }
    return true;
}

txb_slice txb_parser_get_token(const txb_message_parser *parser)
{
    return (txb_slice){parser->token, (size_t)(parser->cursor - parser->token)};
}

static bool read_construct(txb_message_parser *parser, txb_node_list *pattern)
{
    const char *token = parser->cursor;
    for (const txb_syntax_row *row = parser->rows; row->read && !parser->has_failed; row++) {
        if (!(row->syntax & parser->enabled_syntaxes) ||
            !txb_is_one_of(*token, row->first_characters))
            continue;
        parser->token = token;
        if (row->read(parser, pattern)) {
            parser->message->used_syntaxes |= row->syntax;
            return true;
        }
        parser->cursor = token;
    }
    return false;
}

bool txb_parser_descend(txb_message_parser *parser)
{
    return parser->depth++ <= TEXBAKE_MAX_MESSAGE_DEPTH ||
           txb_parser_fail(parser, "selectors or references are nested more than %d deep",
                           TEXBAKE_MAX_MESSAGE_DEPTH);
}

bool txb_parser_read_pattern(txb_message_parser *parser, const char *terminators,
                             txb_node_list *pattern)
{
    if (!txb_parser_descend(parser))
        return false;
    while (parser->cursor < parser->end && !parser->has_failed &&
           !txb_is_one_of(*parser->cursor, terminators)) {
        if (read_construct(parser, pattern) || parser->has_failed)
            continue;
        if (*parser->cursor == '{' && txb_is_one_of('}', terminators))
            return txb_parser_fail(parser, "a '{' in a branch starts no placeholder");
        /* No construct starts with, or is ended by, a letter or a space. */
        size_t length = 1 + strspn(parser->cursor + 1, TXB_LETTERS " ");
        txb_parser_add_text(parser, pattern, advance_cursor(parser, length));
    }
    parser->depth--;
    return !parser->has_failed;
}

static txb_message_node *add_node(txb_message_parser *parser, txb_node_list *pattern,
                                  txb_message_node value)
{
    txb_message_node *node = txb_scratch_allocate(parser->env, 1, sizeof *node);
    if (!txb_parser_check_memory(parser, node))
        return nullptr;
    *node = value;
    *(pattern->last ? &pattern->last->next : &pattern->first) = node;
    return pattern->last = node;
}

bool txb_parser_add_text(txb_message_parser *parser, txb_node_list *pattern, txb_slice text)
{
    txb_message_node *last = pattern->last;
    if (last && last->kind == TXB_NODE_TEXT && last->text.text + last->text.length == text.text) {
        last->text.length += text.length;
        return true;
    }
    return !text.length || add_node(parser, pattern, (txb_message_node){.text = text});
}

bool txb_parser_add_argument(txb_message_parser *parser, txb_node_list *pattern,
                             txb_argument argument)
{
    if (!argument.written.text) {
        int length = (int)argument.name.length;
        const char *name = argument.name.text;
        const char *written =
            argument.offset ? txb_format(parser->env, "{%.*s#%d}", length, name, argument.offset)
                            : txb_format(parser->env, "{%.*s}", length, name);
        if (!txb_parser_check_memory(parser, written))
            return false;
        argument.written = txb_slice_of(written);
    }
    return add_node(parser, pattern,
                    (txb_message_node){.kind = TXB_NODE_ARGUMENT,
                                       .text = txb_parser_get_token(parser),
                                       .argument = argument});
}

txb_message_node *txb_parser_add_selector(txb_message_parser *parser, txb_node_list *pattern,
                                          txb_slice argument)
{
    return add_node(parser, pattern,
                    (txb_message_node){.kind = TXB_NODE_SELECTOR, .selector.argument = argument});
}

bool txb_parser_set_plural_rule(txb_message_parser *parser, txb_selector *selector,
                                txb_plural_type type)
{
    const char *locale = parser->options.locale;
    selector->plural_type = type;
    selector->rule = locale ? txb_find_plural_rule(locale, type) : &unknown_rule;
    return selector->rule ||
           txb_parser_fail(parser,
                           "it has plural forms, and CLDR has no plural rules for the locale "
                           "'%.80s'; name the language of the table",
                           locale);
}

bool txb_parser_add_branch(txb_message_parser *parser, txb_message_node *node, txb_branch branch)
{
    if (node->branches.count == TEXBAKE_MAX_MESSAGE_VARIANTS)
        return txb_parser_fail(parser, "a selector has more than %d branches",
                               TEXBAKE_MAX_MESSAGE_VARIANTS);
    return txb_parser_check_memory(parser, TXB_PUSH(parser->env, &node->branches, branch));
}

bool txb_parser_parse_key(txb_message_parser *parser, const txb_selector *selector, txb_slice name,
                          txb_branch_key *key)
{
    *key = (txb_branch_key){.kind = TXB_KEY_VALUE, .value = name};
    bool is_category = txb_parse_plural_category(name, &key->form);
    if (is_category && key->form == TXB_PLURAL_OTHER)
        key->kind = TXB_KEY_DEFAULT;
    else if (selector->rule && !is_category)
        return txb_parser_fail(parser, "'%.*s' is not zero, one, two, few, many or other",
                               TXB_SLICE_ARGS(name));
    else if (selector->rule)
        key->kind = TXB_KEY_FORM;
    return name.length || txb_parser_fail(parser, "expected the key of a branch");
}

bool txb_parser_parse_number_key(txb_message_parser *parser, txb_slice number, txb_branch_key *key)
{
    const char *text = txb_format(parser->env, "%.*s", (int)number.length, number.text);
    if (!txb_parser_check_memory(parser, text))
        return false;
    *key = (txb_branch_key){.kind = TXB_KEY_VALUE, .value = txb_slice_of(text)};
    return txb_parse_plural_operands(text, &(txb_plural_operands){}) ||
           txb_parser_fail(parser, "the key '%.80s' is not a decimal number", text);
}

void txb_trim_pattern_end(txb_node_list *pattern)
{
    txb_message_node *last = pattern->last;
    while (last && last->kind == TXB_NODE_TEXT && last->text.length &&
           last->text.text[last->text.length - 1] == ' ')
        last->text.length--;
}

bool txb_parser_check_default_branch(txb_message_parser *parser, const txb_message_node *node)
{
    size_t default_count = 0;
    for (size_t i = 0; i < node->branches.count; i++)
        default_count += node->branches.items[i].key.kind == TXB_KEY_DEFAULT;
    return default_count == 1 ||
           txb_parser_fail(parser,
                           "the selector on '%.*s' has %zu default ('other') branches, and "
                           "needs one",
                           TXB_SLICE_ARGS(node->selector.argument), default_count);
}
