/* The placeholders that start with a sigil: printf's %d, Qt's %1, Ruby's %{name}, and $name. */
#include <string.h>

#include "catalog/message_parser.h"

#define COMMON_CONVERSIONS "diufegxXsc@"

typedef struct conversion {
    txb_slice name;  /* the argument's number or name, if it has one */
    txb_slice flags; /* with the width and precision */
    txb_slice size;  /* the length modifier */
    char specifier;
    bool is_common; /* has no rare flag, modifier or specifier */
    bool is_macro;  /* as gettext writes "%" PRId64: %<PRId64> */
} conversion;

static bool follows_one_of(const txb_message_parser *parser, const char *characters)
{
    return parser->token > parser->start && txb_is_one_of(parser->token[-1], characters);
}

/* Reads the "2$" of a conversion or of a star. */
static txb_slice read_argument_number(txb_message_parser *parser)
{
    txb_slice number = txb_parser_skip(parser, TXB_DIGITS);
    if (number.length && txb_parser_accept(parser, "$"))
        return number;
    parser->cursor = number.text;
    return (txb_slice){};
}

static bool read_conversion(txb_message_parser *parser, conversion *result)
{
    *result = (conversion){.name = read_argument_number(parser)};
    if (!result->name.length && txb_parser_accept(parser, "(")) {
        result->name = txb_parser_read_name(parser, "");
        if (!result->name.length || !txb_parser_accept(parser, ")"))
            return false;
    }
    /* A space is a flag only in a known format string, or "50% off" would hold a conversion. */
    const char *start = parser->cursor;
    txb_parser_skip(parser,
                    txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_PRINTF) ? "-+#0 " : "-+#0");
    bool has_grouping = txb_parser_skip(parser, "',").length;
    txb_parser_skip(parser, "-+#.I*" TXB_DIGITS);
    while (memchr(start, '*', (size_t)(parser->cursor - start)) && txb_parser_accept(parser, "$"))
        txb_parser_skip(parser, ".*" TXB_DIGITS);
    result->flags = (txb_slice){start, (size_t)(parser->cursor - start)};
    result->is_macro = txb_parser_accept(parser, "<PRI");
    bool has_rare_size = txb_is_one_of(*parser->cursor, "Lqjt");
    result->size = txb_parser_skip(parser, "hlLqjzt");
    result->specifier = *parser->cursor;
    result->is_common =
        !has_grouping && !has_rare_size && txb_is_one_of(result->specifier, COMMON_CONVERSIONS);
    if (!txb_parser_accept_any(parser, COMMON_CONVERSIONS "oEFGaApCSr"))
        return false;
    if (result->is_macro)
        result->size = txb_parser_read_name(parser, "");
    return !result->is_macro || txb_parser_accept(parser, ">");
}

/* The sign in "100%ig", "10%EXP" or "%APPDATA%" starts no conversion, nor does that of Qt's %1x%2.
 */
static bool is_lookalike(const txb_message_parser *parser, const conversion *parsed)
{
    bool follows_number = follows_one_of(parser, TXB_DIGITS "}");
    bool precedes_letter = txb_is_one_of(*parser->cursor, TXB_LETTERS);
    if (txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_QT) && !parsed->name.length &&
        txb_is_one_of(*parsed->flags.text, "123456789"))
        return true;
    return parsed->is_common ? follows_number && txb_is_one_of(*parser->cursor, TXB_LOWER_CASE)
                             : follows_number || precedes_letter;
}

/* Equal for conversions that read the same C type, as msgfmt --check compares them. */
static uint16_t get_argument_type(conversion parsed)
{
    static const char *const classes[] = {"di", "ouxX", "eEfFgGaA", "cC", "sSr", "p", "@"};
    size_t class_index = 0;
    while (!txb_is_one_of(parsed.specifier, classes[class_index]))
        class_index++;
    bool is_real = txb_is_one_of('f', classes[class_index]);
    if (txb_is_one_of(parsed.specifier, "CS"))
        parsed.size = txb_slice_of("l");
    else if (parsed.size.length == 1 && txb_is_one_of(*parsed.size.text, "Lq"))
        parsed.size = txb_slice_of("ll");
    else if (is_real && txb_slice_is(parsed.size, "l"))
        parsed.size.length = 0;
    size_t size_index = txb_slice_find_keyword(parsed.size, "hh|h|l|ll|j|z|t|8|16|32|64|max|ptr");
    return (uint16_t)((class_index + 1) << 8 | size_index);
}

/* Each star takes an int argument of its own, which prints nothing. Appends the other flags to
 * `written`. */
static bool add_star_arguments(txb_message_parser *parser, txb_node_list *pattern, txb_slice flags,
                               txb_string *written)
{
    const char *end = parser->cursor;
    txb_argument star = {.written = {"", 0},
                         .type = get_argument_type((conversion){.specifier = 'd'})};
    for (parser->cursor = flags.text; parser->cursor < flags.text + flags.length;) {
        if (txb_parser_accept(parser, "*") || txb_parser_accept(parser, ".*")) {
            star.name = read_argument_number(parser);
            if (!txb_parser_add_argument(parser, pattern, star))
                return false;
        } else if (!txb_parser_check_memory(
                       parser, txb_append(parser->env, written, parser->cursor++, 1))) {
            return false;
        }
    }
    parser->cursor = end;
    return true;
}

static bool add_conversion(txb_message_parser *parser, txb_node_list *pattern, conversion parsed)
{
    txb_argument argument = {parsed.name, txb_parser_get_token(parser), get_argument_type(parsed),
                             0};
    if (parsed.is_macro || memchr(parsed.flags.text, '*', parsed.flags.length)) {
        txb_string written = {};
        size_t prefix_length = (size_t)(parsed.flags.text - parser->token);
        if (!txb_parser_check_memory(
                parser, txb_append(parser->env, &written, parser->token, prefix_length)) ||
            !add_star_arguments(parser, pattern, parsed.flags, &written) ||
            !txb_parser_check_memory(parser,
                                     txb_append(parser->env, &written, &parsed.specifier, 1)))
            return false;
        argument.written = (txb_slice){written.items, written.count};
    }
    return txb_parser_add_argument(parser, pattern, argument);
}

bool txb_read_printf(txb_message_parser *parser, txb_node_list *pattern)
{
    if (txb_parser_accept(parser, "%%"))
        return txb_parser_add_text(parser, pattern,
                                   txb_slice_of(parser->options.preserves_offsets ? "\x1F%" : "%"));
    parser->cursor++;
    conversion parsed;
    return read_conversion(parser, &parsed) &&
           (txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_PRINTF) ||
            !is_lookalike(parser, &parsed)) &&
           add_conversion(parser, pattern, parsed);
}

bool txb_read_qt(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_QT);
    parser->cursor++;
    txb_parser_accept(parser, "L");
    txb_slice name = {parser->cursor, 1};
    if (!txb_parser_accept_any(parser, "123456789n"))
        return false;
    if (is_named && *name.text != 'n')
        name.length += txb_parser_accept_any(parser, TXB_DIGITS);
    /* Such as the %20 of a URL, or "100%natural". */
    bool is_prose = txb_is_one_of(*parser->cursor, TXB_DIGITS TXB_LETTERS) ||
                    (follows_one_of(parser, TXB_DIGITS) && *name.text == 'n');
    return (is_named || !is_prose) &&
           txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
}

bool txb_read_ruby(txb_message_parser *parser, txb_node_list *pattern)
{
    if (!txb_parser_accept(parser, "%{"))
        return false;
    txb_slice name = txb_parser_read_name(parser, "");
    bool is_percentage =
        txb_is_one_of(*name.text, TXB_DIGITS) || follows_one_of(parser, TXB_DIGITS "}");
    return name.length && txb_parser_accept(parser, "}") &&
           (txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_RUBY) || !is_percentage) &&
           txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
}

/* Unless the syntax is named, $5, ${price} and A$AP have a literal dollar sign. */
bool txb_read_dollar(txb_message_parser *parser, txb_node_list *pattern)
{
    bool is_named = txb_is_syntax_named(parser, TEXBAKE_PLACEHOLDERS_DOLLAR);
    if (is_named && txb_parser_accept(parser, "$$"))
        return txb_parser_add_text(parser, pattern, txb_slice_of("$"));
    parser->cursor++;
    bool has_braces = is_named && txb_parser_accept(parser, "{");
    txb_slice name = txb_parser_skip(parser, TXB_LETTERS TXB_DIGITS "_");
    bool follows_text = pattern->last && pattern->last->kind == TXB_NODE_TEXT;
    bool is_prose = txb_is_one_of(*name.text, TXB_DIGITS) ||
                    (follows_text && follows_one_of(parser, TXB_LETTERS TXB_DIGITS));
    if (!name.length || (has_braces && !txb_parser_accept(parser, "}")) || (is_prose && !is_named))
        return false;
    /* $NAME$ has a closing sign, and in $first$second that sign starts another placeholder. */
    if (!has_braces && *parser->cursor == '$' && !txb_is_one_of(parser->cursor[1], TXB_LETTERS))
        parser->cursor++;
    return txb_parser_add_argument(parser, pattern, (txb_argument){.name = name});
}
