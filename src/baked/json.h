/* Traversal of JSON text without a tree, which would take ten times the size of an atlas file.
 * One pass validates the syntax and indexes the containers. Values are then read in place. */
#ifndef TXB_BAKED_JSON_H
#define TXB_BAKED_JSON_H

#include <stdint.h>

#include "base/json_parse.h"

/* An array or an object. The index lists them in the order of their opening brackets. */
typedef struct txb_baked_container {
    uint32_t length; /* in bytes, with both brackets */
    uint32_t child_count;
    uint32_t descendant_count; /* of containers, which follow this one in the index */
} txb_baked_container;

/* A value in validated text. An all-zero value is absent, and has no children. */
typedef struct txb_baked_value {
    txb_slice key; /* between its quotes, with escapes undecoded; empty in an array */
    const char *text;
    const txb_baked_container *container; /* the first that opens at or after `text` */
} txb_baked_value;

/* An upper bound on the entries of the index of `json`. */
size_t txb_baked_count_containers(txb_slice json);

/* Validates `json`, which is under 4 GiB, and fills `index`. On a syntax error, fills `error` and
 * returns an absent value. A root that is not a container is absent too, with no error. */
txb_baked_value txb_baked_index_json(txb_slice json, txb_baked_container *index,
                                     txb_json_error *error);

/* 0 unless `value` is a container. */
static inline size_t txb_baked_count_children(txb_baked_value value)
{
    return value.text && (*value.text == '[' || *value.text == '{') ? value.container->child_count
                                                                    : 0;
}

typedef struct txb_baked_iterator {
    const char *next; /* after the opening bracket or the previous child */
    const txb_baked_container *container;
    size_t remaining_count;
    bool has_keys;
} txb_baked_iterator;

txb_baked_iterator txb_baked_iterate(txb_baked_value parent);

/* Returns false after the last child. */
bool txb_baked_next_child(txb_baked_iterator *iterator, txb_baked_value *child);

static inline bool txb_baked_is_number(txb_baked_value value)
{
    return *value.text == '-' || (*value.text >= '0' && *value.text <= '9');
}

/* `value` must be a number. The result does not depend on the C locale. */
double txb_baked_decode_number(txb_baked_value value);

/* The text between the quotes of `value`, which must be a string. */
txb_slice txb_baked_get_raw_string(txb_baked_value value);

#endif
