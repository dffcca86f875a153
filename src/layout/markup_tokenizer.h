/* Finds the tags in a text, and splits them into a name, a value and attributes. */
#ifndef TXB_LAYOUT_MARKUP_TOKENIZER_H
#define TXB_LAYOUT_MARKUP_TOKENIZER_H

#include "layout/markup_syntax.h"

typedef struct txb_tag {
    const txb_tag_type *type; /* NULL if the syntax has no tag of this name */
    txb_slice name;
    txb_slice value;      /* without quotes */
    txb_slice attributes; /* for txb_read_attribute() */
    size_t start, end;    /* bytes of the source, with the brackets */
    bool is_closing;
} txb_tag;

/* Finds the first tag that starts at or after `offset`, and returns false if there is none. A
 * bracket that starts no well-formed tag is text. */
bool txb_find_tag(const txb_markup_syntax *syntax, txb_slice source, size_t offset, txb_tag *tag);

/* Removes the first NAME=VALUE from `attributes`, and returns false if there is none. */
bool txb_read_attribute(txb_slice *attributes, txb_slice *name, txb_slice *value);

#endif
