/* The readers that the registry in catalog/table.c lists. Each takes the whole file as
 * zero-terminated UTF-8 with \n for every line ending. It may modify that text, and its entries may
 * point into it. */
#ifndef TXB_CATALOG_READERS_READERS_H
#define TXB_CATALOG_READERS_READERS_H

#include "catalog/table_builder.h"

bool txb_read_csv_table(txb_table *table, char *text);
bool txb_read_verbatim_csv_table(txb_table *table, char *text);
bool txb_read_tsv_table(txb_table *table, char *text);
bool txb_read_po_table(txb_table *table, char *text);
bool txb_read_pot_table(txb_table *table, char *text);
bool txb_read_json_table(txb_table *table, char *text);
bool txb_read_arb_table(txb_table *table, char *text);
bool txb_read_yaml_table(txb_table *table, char *text);
bool txb_read_properties_table(txb_table *table, char *text);
bool txb_read_lang_table(txb_table *table, char *text);
bool txb_read_xliff_table(txb_table *table, char *text);
bool txb_read_android_table(txb_table *table, char *text);
bool txb_read_resx_table(txb_table *table, char *text);
bool txb_read_strings_table(txb_table *table, char *text);
bool txb_read_stringsdict_table(txb_table *table, char *text);
bool txb_read_xcstrings_table(txb_table *table, char *text);
bool txb_read_fluent_table(txb_table *table, char *text);
bool txb_read_lines_table(txb_table *table, char *text);

/* Reads TSV if the text has such a header, like Excel's "Unicode Text", and otherwise lines. */
bool txb_read_text_table(txb_table *table, char *text);

/* These return the encoding that an undecoded file declares, or an empty slice. */
txb_slice txb_find_po_encoding(txb_slice bytes);
txb_slice txb_find_xml_encoding(txb_slice bytes);

#endif
