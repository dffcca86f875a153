/* Reading parts of the JSON into memory that the atlas owns. */
#ifndef TXB_BAKED_LOADER_H
#define TXB_BAKED_LOADER_H

#include "baked/atlas.h"
#include "baked/reader.h"

/* Of any length in the file. It keeps all sums far from overflow. */
constexpr int TXB_BAKED_MAX_LENGTH = 1 << 20;

typedef struct txb_baked_loader {
    txb_baked_reader reader;
    texbake_baked *atlas;
    /* Writable aliases of the atlas's arrays, whose items later rows complete. */
    txb_baked_glyph *glyphs, *shapes;
    texbake_baked_string *strings;
    int64_t last_key; /* of the previous row, in an array that must be sorted */
    bool has_variants;
} txb_baked_loader;

/* A child of an array or object, with its members if it is an object. */
typedef struct txb_baked_row {
    txb_baked_value value;
    txb_baked_object fields;
} txb_baked_row;

typedef void txb_baked_row_reader(txb_baked_loader *load, const txb_baked_row *row, void *item);

static inline bool txb_baked_has_failed(const txb_baked_loader *load)
{
    return load->reader.status != TEXBAKE_OK;
}

void *txb_baked_load_memory(txb_baked_loader *load, size_t count, size_t item_size);

/* These return decoded copies, or NULL on failure. */
const char *txb_baked_load_text(txb_baked_loader *load, txb_baked_value string);
const char *txb_baked_load_key(txb_baked_loader *load, txb_baked_value member);
const char *txb_baked_load_string(txb_baked_loader *load, const txb_baked_object *object,
                                  const char *key);

float txb_baked_load_length(txb_baked_loader *load, const txb_baked_object *object,
                            const char *key);
/* Returns the member "offset", or 0 if there is none. */
int txb_baked_load_offset(txb_baked_loader *load, const txb_baked_object *object);
txb_baked_value txb_baked_load_array(txb_baked_loader *load, const txb_baked_object *object,
                                     const char *key);

/* Returns false after the last row. */
bool txb_baked_next_row(txb_baked_loader *load, txb_baked_iterator *rows, txb_baked_row *row);

/* Reads each member of an array or object into an item. `count` may be NULL. */
void *txb_baked_load_rows(txb_baked_loader *load, txb_baked_value rows,
                          txb_baked_row_reader *read_row, size_t item_size, size_t *count);

/* Reads a shaped atlas's locales, once its shapes are there. */
void txb_baked_load_locales(txb_baked_loader *load, const txb_baked_object *root);

/* Reads the selectors and variants of a string, once all the strings are there and sorted. */
void txb_baked_load_message(txb_baked_loader *load, const char *locale, const txb_baked_row *row);

#endif
