/* Reads a string table in any format of the registry. */
#ifndef TXB_CATALOG_TABLE_H
#define TXB_CATALOG_TABLE_H

#include "catalog/table_builder.h"

/* If `is_one_of_several`, `options.locale` may be meant for another table. It then yields to any
 * locale in the path, and does not apply to a base file such as values/strings.xml. */
bool txb_table_read(txb_env *env, txb_slice bytes, texbake_table_options options,
                    bool is_one_of_several, txb_table *table);

/* Whether a file that was found in a directory is a table, judging by its path. */
bool txb_is_table_path(txb_env *env, const char *path, bool *is_table);

#endif
