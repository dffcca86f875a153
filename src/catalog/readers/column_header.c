#include "catalog/readers/column_header.h"

#include <string.h>

#include "unicode/locale.h"

constexpr int MAX_HEADER_LENGTH = 1000;

size_t txb_column_header_get_key_rank(txb_slice header)
{
    return txb_slice_find_keyword(
        header, "key|keys|string id|string_id|stringid|msgid|identifier|term|name|id");
}

/* Names come before brackets, since "English (UK)" is not Ukrainian. */
txb_slice txb_column_header_get_locale(txb_slice header)
{
    if (txb_locale_is_known(header))
        return header;
    txb_slice named_tag = txb_locale_find_by_name(header);
    if (named_tag.length)
        return named_tag;
    size_t start = header.length;
    while (start && header.text[start - 1] != '(')
        start--;
    if (!start || header.text[header.length - 1] != ')')
        return txb_slice_of(nullptr);
    txb_slice tag = {header.text + start, header.length - start - 1};
    return txb_locale_is_valid(tag) && !txb_slice_is(tag, "px") ? tag : txb_slice_of(nullptr);
}

txb_column_role txb_column_header_get_role(txb_slice header)
{
    if (header.length > MAX_HEADER_LENGTH)
        return TXB_COLUMN_UNKNOWN;
    if (txb_slice_is(header, "?context"))
        return TXB_COLUMN_CONTEXT;
    if (txb_slice_is(header, "?plural"))
        return TXB_COLUMN_PLURAL;
    if (!header.length || strchr("_#?", header.text[0]))
        return TXB_COLUMN_NOTES;
    if (txb_locale_is_known(header) ||
        txb_slice_find_keyword(header, "text|value|string|translation|SourceString|source string"))
        return TXB_COLUMN_TEXT;
    if (txb_slice_find_keyword(header, "max lines|max_lines|max-lines|maxlines"))
        return TXB_COLUMN_LINES;
    /* Its words outrank its brackets: "Width (pt)" is not Portuguese. */
    txb_column_role role =
        txb_column_header_get_locale(header).length ? TXB_COLUMN_TEXT : TXB_COLUMN_UNKNOWN;
    while (header.length) {
        txb_slice word = txb_slice_split(&header, " _-(");
        if (txb_slice_find_keyword(word, "comment|comments|note|notes|description|context|id"))
            return TXB_COLUMN_NOTES;
        if (txb_slice_find_keyword(word, "width|maxwidth"))
            role = TXB_COLUMN_WIDTH;
        if (txb_slice_find_keyword(word, "height|maxheight"))
            role = TXB_COLUMN_HEIGHT;
    }
    return role;
}

bool txb_column_header_may_name_unit(txb_slice header)
{
    txb_slice name = txb_slice_split(&header, "(");
    return txb_slice_find_keyword(txb_slice_split(&header, ")"), "ms|sec|min|pt|em|mm|cm|km|kg") &&
           !txb_locale_find_by_name(name).length;
}
