/* Apple's .strings files: "KEY" = "TEXT"; with comments as in C. */
#include <string.h>

#include "catalog/readers/escapes.h"
#include "catalog/readers/readers.h"

typedef struct strings_reader {
    txb_table *table;
    const char *cursor;
    size_t line;
} strings_reader;

static void advance_to(strings_reader *reader, const char *end)
{
    for (; reader->cursor < end; reader->cursor++)
        reader->line += *reader->cursor == '\n';
}

static bool skip_whitespace_and_comments(strings_reader *reader)
{
    for (;;) {
        advance_to(reader, reader->cursor + strspn(reader->cursor, " \t\n\f\v"));
        if (txb_starts_with(reader->cursor, "//")) {
            reader->cursor += strcspn(reader->cursor, "\n");
            continue;
        }
        if (!txb_starts_with(reader->cursor, "/*"))
            return true;
        const char *end = txb_find_comment_end(reader->cursor);
        if (!end)
            return TXB_TABLE_FAIL(reader->table, reader->line, "a comment is never closed");
        advance_to(reader, end);
    }
}

static bool read_string(strings_reader *reader, const char **string)
{
    static const txb_escape_syntax syntax = {.characters = "abfnrtvuU0\\"};
    static const char unquoted_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$/:.-";
    txb_table *table = reader->table;
    bool is_quoted = txb_is_one_of(*reader->cursor, "\"'");
    const char *start = reader->cursor + is_quoted;
    const char *end = is_quoted ? txb_find_closing_quote(reader->cursor)
                                : start + strspn(start, unquoted_characters);
    if (!end)
        return TXB_TABLE_FAIL(table, reader->line, "the closing quote is missing");
    if (!is_quoted && end == start)
        return TXB_TABLE_FAIL(table, reader->line, "expected text in quotes");
    char *copy = txb_copy_slice(table->env, (txb_slice){start, (size_t)(end - start)});
    if (!copy || !txb_unescape(table, reader->line, syntax, copy))
        return false;
    *string = copy;
    advance_to(reader, end + is_quoted);
    return skip_whitespace_and_comments(reader);
}

static bool read_entry(strings_reader *reader)
{
    texbake_table_entry entry = {.line = reader->line, .syntax = TEXBAKE_SYNTAX_PRINTF};
    if (!read_string(reader, &entry.key))
        return false;
    entry.text = entry.key; /* "KEY"; is short for "KEY" = "KEY"; */
    if (*reader->cursor == '=') {
        reader->cursor++;
        if (!skip_whitespace_and_comments(reader) || !read_string(reader, &entry.text))
            return false;
    }
    if (*reader->cursor++ != ';')
        return TXB_TABLE_FAIL(reader->table, entry.line,
                              "expected \"KEY\" = \"TEXT\"; with a semicolon, and \\\" for a quote "
                              "inside the text");
    return txb_table_add(reader->table, entry) && skip_whitespace_and_comments(reader);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every reader has this signature */
bool txb_read_strings_table(txb_table *table, char *text)
{
    strings_reader reader = {table, text, 1};
    if (!skip_whitespace_and_comments(&reader))
        return false;
    while (*reader.cursor) {
        if (!read_entry(&reader))
            return false;
    }
    return true;
}
