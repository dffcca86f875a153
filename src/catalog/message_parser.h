/* What the readers of the message syntaxes share. */
#ifndef TXB_CATALOG_MESSAGE_PARSER_H
#define TXB_CATALOG_MESSAGE_PARSER_H

#include "catalog/message.h"

#define TXB_DIGITS "0123456789"
#define TXB_LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define TXB_LETTERS TXB_LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define TXB_WHITESPACE " \t\r\n"

typedef struct txb_message_parser txb_message_parser;
typedef struct txb_fluent_arguments txb_fluent_arguments;

/* Reads the construct at the cursor into `pattern`. Returns false if there is none, with the cursor
 * anywhere, or on failure, which sets `has_failed`. */
typedef bool txb_syntax_reader(txb_message_parser *parser, txb_node_list *pattern);

typedef struct txb_syntax_row {
    texbake_placeholder_syntax syntax;
    const char *first_characters; /* of what it reads */
    txb_syntax_reader *read;
} txb_syntax_row;

struct txb_message_parser {
    txb_env *env;
    txb_message_options options;
    const txb_syntax_row *rows; /* in order of precedence, up to one that is all zero */
    unsigned enabled_syntaxes;  /* named in `options`, or detected */
    txb_message *message;
    bool has_failed;

    const char *start, *end; /* of the text */
    const char *token;       /* where the current reader started */
    const char *cursor;
    int depth;
    int next_position;                /* of Python's {} */
    const txb_selector *icu_plural;   /* what # stands for, or NULL */
    const txb_selector *unity_parent; /* what {} stands for, or NULL */
    /* A selector shows that the rest of the message has the same syntax. */
    bool has_icu_selector, has_fluent_selector;
    const txb_fluent_arguments *term_arguments; /* NULL outside a term */
    int reference_count;
    size_t referenced_bytes;
};

txb_syntax_reader txb_read_printf, txb_read_qt, txb_read_ruby, txb_read_dollar, txb_read_braces,
    txb_read_i18next, txb_read_icu, txb_read_unity, txb_read_unreal, txb_read_fluent;

/* Whether the caller named the syntax, so that it applies even to text that may be prose. */
static inline bool txb_is_syntax_named(const txb_message_parser *parser,
                                       texbake_placeholder_syntax syntax)
{
    return parser->options.syntax & syntax;
}

/* Records a failure at the cursor unless there is one already, and returns false. */
bool txb_parser_fail(txb_message_parser *parser, const char *format, ...) TXB_PRINTF(2, 3);

/* Returns `is_allocated`, and sets `has_failed` if it is false. */
bool txb_parser_check_memory(txb_message_parser *parser, bool is_allocated);

/* These move the cursor past what they match. */
bool txb_parser_accept(txb_message_parser *parser, const char *prefix);
bool txb_parser_accept_any(txb_message_parser *parser, const char *characters);
txb_slice txb_parser_skip(txb_message_parser *parser, const char *characters);
txb_slice txb_parser_skip_until(txb_message_parser *parser, const char *characters);
/* Letters of any script, digits and underscores, and `punctuation` after the first of those. */
txb_slice txb_parser_read_name(txb_message_parser *parser, const char *punctuation);
/* As txb_parser_accept(), after any whitespace, and fails without a match. */
bool txb_parser_expect(txb_message_parser *parser, const char *prefix);
/* Moves past the brace that closes one that is already open. Returns false if there is none. */
bool txb_parser_skip_braces(txb_message_parser *parser);

/* From the start of the current construct to the cursor. */
txb_slice txb_parser_get_token(const txb_message_parser *parser);

/* Reads text and constructs up to one of `terminators`, or to the end of the text. */
bool txb_parser_read_pattern(txb_message_parser *parser, const char *terminators,
                             txb_node_list *pattern);

/* Adds one to `depth`, or fails at TEXBAKE_MAX_MESSAGE_DEPTH. */
bool txb_parser_descend(txb_message_parser *parser);

bool txb_parser_add_text(txb_message_parser *parser, txb_node_list *pattern, txb_slice text);

/* Adds the current token as an argument. One with a name and no `written` gets "{NAME}". */
bool txb_parser_add_argument(txb_message_parser *parser, txb_node_list *pattern,
                             txb_argument argument);

/* Adds a node with no branches, or returns NULL. */
txb_message_node *txb_parser_add_selector(txb_message_parser *parser, txb_node_list *pattern,
                                          txb_slice argument);
/* Gives a selector the plural rule of the message's locale. */
bool txb_parser_set_plural_rule(txb_message_parser *parser, txb_selector *selector,
                                txb_plural_type type);
bool txb_parser_add_branch(txb_message_parser *parser, txb_message_node *node, txb_branch branch);

/* Parses the key of a branch: "other", a plural category if the selector has a rule, or a value. */
bool txb_parser_parse_key(txb_message_parser *parser, const txb_selector *selector, txb_slice name,
                          txb_branch_key *key);

/* Fails unless `number` is a plain decimal number. */
bool txb_parser_parse_number_key(txb_message_parser *parser, txb_slice number, txb_branch_key *key);

/* Removes the spaces that end the last node, if that is text. */
void txb_trim_pattern_end(txb_node_list *pattern);

/* Fails unless exactly one branch has the default key. */
bool txb_parser_check_default_branch(txb_message_parser *parser, const txb_message_node *node);

#endif
