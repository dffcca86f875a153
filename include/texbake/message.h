/* Messages: strings with placeholders, plural forms and selectors. */
#ifndef TEXBAKE_MESSAGE_H
#define TEXBAKE_MESSAGE_H

#include <texbake/common.h>

enum {
    TEXBAKE_MAX_MESSAGE_DEPTH = 16,    /* of selectors and references inside one another */
    TEXBAKE_MAX_MESSAGE_SELECTORS = 8, /* different ones, in one message */
    TEXBAKE_MAX_MESSAGE_VARIANTS = 256 /* combinations of branches, in one message */
};

/* How a string spells its placeholders. Bits; 0 means TEXBAKE_PLACEHOLDERS_AUTO. A syntax that is
 * named is read in full, with its escapes. */
typedef enum texbake_placeholder_syntax {
    TEXBAKE_PLACEHOLDERS_AUTO = 1 << 0,   /* every other syntax, where it is unlikely to be prose */
    TEXBAKE_PLACEHOLDERS_NONE = 1 << 1,   /* by itself, makes the whole string literal text */
    TEXBAKE_PLACEHOLDERS_PRINTF = 1 << 2, /* %d, %2$s, %(name)s */
    TEXBAKE_PLACEHOLDERS_QT = 1 << 3,     /* %1, %L2, %n */
    TEXBAKE_PLACEHOLDERS_RUBY = 1 << 4,   /* %{name} */
    TEXBAKE_PLACEHOLDERS_DOLLAR = 1 << 5, /* $name */
    TEXBAKE_PLACEHOLDERS_BRACES = 1 << 6, /* {0}, {name:.2f}, {} */
    TEXBAKE_PLACEHOLDERS_I18NEXT = 1 << 7,    /* {{name}} */
    TEXBAKE_PLACEHOLDERS_ICU = 1 << 8,        /* {n, plural, one {# gem} other {# gems}} */
    TEXBAKE_PLACEHOLDERS_UNITY = 1 << 9,      /* {0:plural:a gem|{} gems} */
    TEXBAKE_PLACEHOLDERS_UNREAL = 1 << 10,    /* {n}|plural(one=gem,other=gems) */
    TEXBAKE_PLACEHOLDERS_FLUENT = 1 << 11,    /* { $name } */
    TEXBAKE_PLACEHOLDERS_NO_PERCENT = 1 << 12 /* with AUTO, keeps percent signs as text */
} texbake_placeholder_syntax;

/* An argument by which a message chooses its variant. */
typedef struct texbake_selector {
    const char *argument;
    /* A C expression, as in gettext's Plural-Forms, that gives the plural form of a number. NULL if
     * the argument is only compared as text. */
    const char *plural_rule;
    int offset; /* subtracted from the number before the rule applies */
} texbake_selector;

/* What a selector's argument must be. With no value and no form, anything matches. */
typedef struct texbake_variant_key {
    const char *value; /* compared as a number if the selector has a rule; may be NULL */
    int form;          /* the rule's result, or -1 */
} texbake_variant_key;

typedef struct texbake_variant {
    const texbake_variant_key *keys; /* one for each selector */
    size_t string;                   /* an index in the locale's strings */
} texbake_variant;

/* A run time draws the first variant whose keys all match. The last one always does. */
typedef struct texbake_message {
    const texbake_selector *selectors;
    size_t selector_count;
    const texbake_variant *variants;
    size_t variant_count;
} texbake_message;

#endif
