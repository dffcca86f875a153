#include "catalog/key_filter.h"

static const char *skip_character(const char *text)
{
    do
        text++;
    while ((*text & 0xC0) == 0x80);
    return text;
}

/* On a mismatch only the last * needs to take more text, so there is no exponential case. */
static bool matches_glob(const char *pattern, const char *text)
{
    const char *after_star = nullptr;
    const char *star_end = nullptr; /* of the text that the last * matches */
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?' || *pattern == *text) {
            text = *pattern++ == '?' ? skip_character(text) : text + 1;
        } else if (after_star) {
            pattern = after_star;
            text = star_end = skip_character(star_end);
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}

bool txb_key_matches_any(const texbake_table_entry *entry, const char *const *patterns,
                         size_t pattern_count)
{
    for (size_t i = 0; i < pattern_count; i++) {
        if (matches_glob(patterns[i], entry->key) ||
            (entry->is_plural && matches_glob(patterns[i], entry->plural.base_key)))
            return true;
    }
    return false;
}
