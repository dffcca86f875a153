#ifndef TXB_UNICODE_SANITIZE_H
#define TXB_UNICODE_SANITIZE_H

#include "base/slice.h"

typedef struct txb_sanitize_rules {
    bool keep_lines;
    char escaped_character;
    const char *escape; /* replaces `escaped_character`; NULL for none */
} txb_sanitize_rules;

/* See texbake_sanitize_text(). `capacity` is at least 1. */
size_t txb_sanitize_text(txb_slice input, txb_sanitize_rules rules, char *text, size_t capacity);

#endif
