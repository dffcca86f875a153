/* One self-contained HTML page that shows the strings of a table, with locales side by side. */
#ifndef TXB_EXPORT_STRINGS_PREVIEW_H
#define TXB_EXPORT_STRINGS_PREVIEW_H

#include "base/env.h"
#include "base/slice.h"

typedef struct txb_preview_string {
    const char *locale, *key, *text;
    txb_slice png; /* empty if the string cannot be drawn */
    const char *const *findings;
    size_t finding_count;
    bool is_untranslated;
} txb_preview_string;

/* Rows and columns are in the order of each key's and locale's first string. `html` is in scratch
 * memory. */
bool txb_strings_preview_write(txb_env *env, const txb_preview_string *strings, size_t count,
                               txb_slice *html);

#endif
