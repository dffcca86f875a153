#include <texbake/input.h>

#include "unicode/sanitize.h"

size_t texbake_sanitize_text(const void *bytes, size_t size,
                             const texbake_sanitize_options *options, char *text, size_t capacity)
{
    if (!text || !capacity)
        return 0;
    txb_sanitize_rules rules = {.keep_lines = options && options->keep_lines};
    if (options && options->escape_markup) {
        bool is_bbcode = options->markup_syntax == TEXBAKE_MARKUP_BBCODE;
        rules.escaped_character = is_bbcode ? '[' : '<';
        rules.escape = is_bbcode ? "[lb]" : "<noparse><</noparse>";
    }
    return txb_sanitize_text((txb_slice){bytes, bytes ? size : 0}, rules, text, capacity);
}
