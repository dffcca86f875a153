/* Writing JSON. cJSON builds the document and escapes its strings. Numbers and long arrays go in as
 * text that is formatted here: cJSON prints 0.1f with 17 digits, follows the locale's decimal
 * point, and needs several allocations for each value of an array of objects. */
#ifndef TXB_BASE_JSON_WRITE_H
#define TXB_BASE_JSON_WRITE_H

#include <cJSON.h>

#include "base/array.h"
#include "base/chunks.h"

typedef struct txb_json_field {
    const char *name; /* needs no escaping */
    double value;
    bool is_boolean;
} txb_json_field;

/* clang-format off */
#define TXB_NUMBER(name, value) {name, (double)(value), false}
#define TXB_BOOLEAN(name, value) {name, (value) ? 1 : 0, true}
/* clang-format on */

constexpr int TXB_JSON_MAX_FIELD_COUNT = 12;

/* A flat object. Its fields end at the first that has no name, and a row with none is left out. */
typedef struct txb_json_row {
    txb_json_field fields[TXB_JSON_MAX_FIELD_COUNT];
} txb_json_row;

/* The row must have room for the field. */
static inline void txb_json_row_append(txb_json_row *row, txb_json_field field)
{
    txb_json_field *end = row->fields;
    while (end->name)
        end++;
    *end = field;
}

typedef txb_json_row txb_json_row_getter(const void *source, size_t index);

typedef struct txb_json_table {
    txb_json_row_getter *get_row;
    const void *source;
    size_t row_count;
} txb_json_table;

typedef struct txb_json {
    txb_env *env;
    cJSON *root;
    bool failed; /* once set, it is reported at the end, so that no call in between needs a check */
    TXB_ARRAY(txb_json_table) tables;
} txb_json;

/* Starts an object with `format` and `version`. */
txb_json txb_json_start(txb_env *env, const char *format, int version);

/* Frees the tree. The text is in scratch memory, and ends with a newline. */
bool txb_json_finish(txb_json *json, txb_slice *text);

/* The same, but passes the text to `write` in chunks, and holds no table's text in memory. */
bool txb_json_stream(txb_json *json, txb_chunk_writer *write, void *user);

/* Numbers keep four decimal places. */
void txb_json_add_fields(txb_json *json, cJSON *object, const txb_json_field *fields, size_t count);
void txb_json_add_string(txb_json *json, cJSON *object, const char *name, const char *value);
cJSON *txb_json_add_object(txb_json *json, cJSON *object, const char *name);
cJSON *txb_json_add_array(txb_json *json, cJSON *object, const char *name);
cJSON *txb_json_append_object(txb_json *json, cJSON *array);

/* Adds a locale as both an atlas and an index of labels hold it, and gives its `strings`. */
cJSON *txb_json_add_locale(txb_json *json, cJSON *locales, const char *name, bool right_to_left);

void txb_json_append_number(txb_json *json, txb_string *text, double value);

/* Adds an array with a row on each line. The rows are read only when the text is written, so the
 * table's source must last until then. */
void txb_json_add_table(txb_json *json, cJSON *object, const char *name, txb_json_table table);

#endif
