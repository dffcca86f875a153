/* Strict reading of JSON values. The first failure is recorded, and later reads return harmless
 * defaults, so a caller checks only before it uses a value as an index. */
#ifndef TXB_BAKED_READER_H
#define TXB_BAKED_READER_H

#include <texbake/baked.h>

#include "baked/json.h"
#include "base/env.h"

constexpr int TXB_BAKED_MAX_MEMBER_COUNT = 64;

typedef struct txb_baked_reader {
    texbake_status status;
    texbake_baked_error error;
    txb_slice array_name; /* with `row_index`, locates a message; empty at the top level */
    size_t row_index;
} txb_baked_reader;

/* An object with a fixed set of keys, ready for look-ups by key. */
typedef struct txb_baked_object {
    size_t member_count;
    txb_baked_value members[TXB_BAKED_MAX_MEMBER_COUNT];
} txb_baked_object;

typedef enum txb_baked_type {
    TXB_BAKED_NUMBER,
    TXB_BAKED_STRING,
    TXB_BAKED_ARRAY,
    TXB_BAKED_OBJECT,
    TXB_BAKED_BOOLEAN,
    TXB_BAKED_NULL
} txb_baked_type;

void txb_baked_fail(txb_baked_reader *reader, texbake_status status, const char *format, ...)
    TXB_PRINTF(3, 4);

/* Lists the members of `value`. It has none unless it is an object. */
void txb_baked_read_object(txb_baked_reader *reader, txb_baked_value value,
                           txb_baked_object *object);

bool txb_baked_has_member(const txb_baked_object *object, const char *key);

/* Fails and returns an absent value unless exactly one member has `key`, and is of `type`. */
txb_baked_value txb_baked_read_member(txb_baked_reader *reader, const txb_baked_object *object,
                                      const char *key, txb_baked_type type);

/* On failure these return `min`, false and 0. */
float txb_baked_read_number(txb_baked_reader *reader, const txb_baked_object *object,
                            const char *key, int min, int max);
int txb_baked_read_integer(txb_baked_reader *reader, const txb_baked_object *object,
                           const char *key, int min, int max);
bool txb_baked_read_boolean(txb_baked_reader *reader, const txb_baked_object *object,
                            const char *key);
int txb_baked_read_keyword(txb_baked_reader *reader, const txb_baked_object *object,
                           const char *key, const char *const *keywords, size_t keyword_count);

/* As txb_baked_read_integer(), for a member that the caller has found. */
int txb_baked_to_integer(txb_baked_reader *reader, txb_baked_value member, int min, int max);

#endif
