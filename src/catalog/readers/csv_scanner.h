/* Splits comma-separated values, or those with another separator, into rows of cells. */
#ifndef TXB_CATALOG_READERS_CSV_SCANNER_H
#define TXB_CATALOG_READERS_CSV_SCANNER_H

#include "base/array.h"
#include "base/slice.h"

typedef struct txb_csv_cell {
    txb_slice text; /* inside any quotes, with a quote still doubled */
    bool is_quoted;
} txb_csv_cell;

typedef struct txb_csv_scanner {
    const char *rest;
    size_t line; /* where `rest` starts */
    char separator;

    size_t row_line;
    TXB_ARRAY(txb_csv_cell) cells;
    const char *error; /* the row's syntax error, or NULL */
} txb_csv_scanner;

/* Reads the next row, of at least one cell. Fails only for lack of memory. */
bool txb_csv_read_row(txb_env *env, txb_csv_scanner *scanner);

/* A scanner that continues from the same position, and leaves the current row as it is. */
txb_csv_scanner txb_csv_fork_scanner(const txb_csv_scanner *scanner);

/* Returns a cell without its outer spaces; empty if the row ends before `column`. */
txb_slice txb_csv_get_trimmed_cell(const txb_csv_scanner *scanner, size_t column);

/* Counts the row's cells that have more than spaces and tabs. */
size_t txb_csv_count_filled_cells(const txb_csv_scanner *scanner);

#endif
