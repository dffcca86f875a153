/* A message is the text of a string with its placeholders and selectors, parsed to a tree. A
 * selector chooses a branch by an argument's value or plural form. Everything is in scratch memory,
 * and points into the source text. */
#ifndef TXB_CATALOG_MESSAGE_H
#define TXB_CATALOG_MESSAGE_H

#include <texbake/message.h>

#include "base/array.h"
#include "catalog/plural.h"

typedef struct txb_argument {
    txb_slice name;    /* empty for a printf conversion that has no number or name */
    txb_slice written; /* its spelling for an engine; empty if it prints nothing, as %*d's width */
    uint16_t type;     /* equal for printf conversions that take one C type; 0 accepts any type */
    int offset;        /* subtracted from the value, for ICU's # */
} txb_argument;

typedef enum txb_key_kind { TXB_KEY_DEFAULT, TXB_KEY_VALUE, TXB_KEY_FORM } txb_key_kind;

/* What an argument must be for a branch to be chosen. */
typedef struct txb_branch_key {
    txb_key_kind kind;
    txb_slice value;
    txb_plural_category form;
} txb_branch_key;

typedef struct txb_selector {
    txb_slice argument;
    const txb_plural_rule *rule; /* NULL if its keys are only compared as text */
    txb_plural_type plural_type;
    int offset;      /* subtracted before the rule applies */
    bool is_derived; /* from another argument, so a translation may use it without its source */
} txb_selector;

typedef struct txb_message_node txb_message_node;

/* A list of nodes. All zero is empty. */
typedef struct txb_node_list {
    txb_message_node *first, *last;
} txb_node_list;

typedef struct txb_branch {
    txb_branch_key key;
    txb_node_list pattern;
} txb_branch;

typedef enum txb_node_kind { TXB_NODE_TEXT, TXB_NODE_ARGUMENT, TXB_NODE_SELECTOR } txb_node_kind;

struct txb_message_node {
    txb_message_node *next;
    txb_node_kind kind;
    txb_slice text; /* the literal text, or the source of an argument */
    txb_argument argument;
    txb_selector selector;
    TXB_ARRAY(txb_branch) branches; /* exactly one has the default key */
};

typedef struct txb_message {
    txb_node_list pattern;
    unsigned used_syntaxes; /* texbake_placeholder_syntax bits */
    bool has_references;    /* to other Fluent entries, which are inlined in `pattern` */
} txb_message;

/* Returns the text of a Fluent entry such as "-brand" or "menu.title", or NULL. */
typedef const char *txb_message_resolver(const void *user, txb_slice key);

typedef struct txb_message_options {
    unsigned syntax;    /* texbake_placeholder_syntax bits */
    const char *locale; /* selects the plural rules; NULL accepts every plural category */
    /* The dropped half of %% becomes a control character, so that clusters are source offsets. */
    bool preserves_offsets;
    txb_message_resolver *resolve; /* may be NULL */
    const void *user;
} txb_message_options;

/* A zero byte must follow `text`. Fails with TEXBAKE_ERROR_TEXT and the code "invalid-message". */
bool txb_parse_message(txb_env *env, txb_slice text, txb_message_options options,
                       txb_message *message);

/* Whether the language writes five percent as %5, as Turkish does. Detection then leaves out Qt's
 * %1 and Ruby's %{n}. */
bool txb_is_percent_sign_leading(const char *locale);

/* Parses a list such as "printf,icu" to texbake_placeholder_syntax bits. */
bool txb_parse_syntax_list(txb_env *env, txb_slice list, unsigned *syntax);

#endif
