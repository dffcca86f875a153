#include "layout/words.h"

/* A segment of UAX #29 is a word if it has such a character, so emoji and symbols are words too. */
static bool is_word_character(const txb_text *text, size_t index)
{
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), text->code_points[index]);
    bool is_punctuation_or_separator =
        (category >= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION &&
         category <= HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION) ||
        category >= HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR;
    const txb_char *character = &text->chars[index];
    return !is_punctuation_or_separator && character->start < character->end &&
           !(character->flags & (TXB_CHAR_SPACE | TXB_CHAR_NEWLINE | TXB_CHAR_DEFAULT_IGNORABLE));
}

bool txb_mark_words(const txb_text *text, texbake_layout *exported)
{
    const bool *starts_segment =
        txb_unicode_find_word_boundaries(text->unicode, text->code_points, text->count);
    if (!starts_segment)
        return false;
    texbake_cluster *cluster = exported->clusters;
    const texbake_cluster *clusters_end = cluster + exported->cluster_count;
    for (size_t start = 0, end = 0; start < text->count; start = end) {
        bool is_word = false;
        do {
            is_word |= is_word_character(text, end++);
        } while (end < text->count && !starts_segment[end]);
        while (cluster < clusters_end && cluster->end <= text->chars[start].start)
            cluster++;
        if (!is_word || cluster == clusters_end) /* an ellipsis replaces the last clusters */
            continue;
        cluster->starts_word = true;
        while (cluster + 1 < clusters_end && cluster->end < text->chars[end - 1].end)
            cluster++;
        cluster->ends_word = true;
    }
    return true;
}
