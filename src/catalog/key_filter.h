#ifndef TXB_CATALOG_KEY_FILTER_H
#define TXB_CATALOG_KEY_FILTER_H

#include <texbake/table.h>

/* Whether the key of `entry`, or the base key of its plural message, matches one of `patterns`. In
 * a pattern, * matches any text and ? any one character. */
bool txb_key_matches_any(const texbake_table_entry *entry, const char *const *patterns,
                         size_t pattern_count);

#endif
