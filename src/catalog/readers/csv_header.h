/* Finds the header row of a spreadsheet, and what each column holds. */
#ifndef TXB_CATALOG_READERS_CSV_HEADER_H
#define TXB_CATALOG_READERS_CSV_HEADER_H

#include "catalog/readers/column_header.h"
#include "catalog/readers/csv_scanner.h"
#include "catalog/table_builder.h"

typedef struct txb_csv_column {
    txb_column_role role;
    txb_slice header;
    /* For a column of texts; and for the keys if they are the source texts, as Godot allows. */
    const char *locale;
} txb_csv_column;

typedef struct txb_csv_layout {
    txb_csv_column *columns;
    size_t column_count; /* up to the last that has a header */
    size_t key_column;
    size_t min_cell_count, max_cell_count; /* of a row */
    bool is_padded;                        /* spaces align the columns, and are not text */
    bool has_escapes;                      /* it is shaped like Godot's or Unreal's tables */
} txb_csv_layout;

/* Tries each of `separators`, and leaves `scanner` on the earliest header row. If there is none,
 * `scanner->rest` is NULL. */
bool txb_csv_find_header(const txb_table *table, const char *text, const char *separators,
                         txb_csv_scanner *scanner);

/* Records the error for a text in which txb_csv_find_header() found none, and returns false. */
bool txb_csv_fail_without_header(txb_table *table, const char *text, const char *separators);

/* `scanner` is on the header row. Adds to `table->unknown_columns`. */
bool txb_csv_parse_header(txb_table *table, const txb_csv_scanner *scanner, txb_csv_layout *layout);

#endif
