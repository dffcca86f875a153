/* Backslash escapes, as in C and Java. */
#ifndef TXB_CATALOG_READERS_ESCAPES_H
#define TXB_CATALOG_READERS_ESCAPES_H

#include "catalog/table_builder.h"

typedef struct txb_escape_syntax {
    /* The characters that form an escape after a backslash. `u` and `U` take four hexadecimal
     * digits of UTF-16, and a 0 in the list enables octal escapes. */
    const char *characters;
    bool keeps_unknown; /* the backslash before any other character is text, and not dropped */
} txb_escape_syntax;

/* Replaces the escapes of `text` in place. An error names `line`. */
bool txb_unescape(const txb_table *table, size_t line, txb_escape_syntax syntax, char *text);

#endif
