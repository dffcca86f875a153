/* Plain text: each line that is not blank is a string, and its number is its key. */
#include <string.h>

#include "catalog/readers/readers.h"

bool txb_read_lines_table(txb_table *table, char *text)
{
    texbake_table_entry entry = {.locale = table->locale, .source = ""};
    for (entry.line = 1; (entry.text = txb_take_line(&text)); entry.line++) {
        if (!entry.text[strspn(entry.text, " \t")])
            continue;
        entry.key = txb_format(table->env, "%zu", entry.line);
        if (!entry.key || !txb_table_add(table, entry))
            return false;
    }
    return true;
}
