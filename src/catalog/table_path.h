/* What the path of a string table says about it. */
#ifndef TXB_CATALOG_TABLE_PATH_H
#define TXB_CATALOG_TABLE_PATH_H

#include "base/env.h"
#include "base/slice.h"

typedef struct txb_table_path {
    txb_slice extension; /* without its dot; empty if there is none */
    txb_slice name;      /* the file's name less its locale, or else its directory's */
    const char *locale;  /* canonical, or NULL */
    /* The locale is from a plain directory or a suffix such as _de, which may be a coincidence. */
    bool is_locale_inferred;
    bool is_android_values; /* the directory is values or values-LOCALE, with no other qualifier */
} txb_table_path;

/* Understands de.json, menu.de.json, values-de/, de.lproj/, de/, de/LC_MESSAGES/ and menu_de.json,
 * in that order. Fails only for lack of memory. */
bool txb_parse_table_path(txb_env *env, const char *path, txb_table_path *result);

#endif
