/* Fluent's .ftl files. An entry's text is its pattern, still in Fluent's syntax. An attribute has
 * the key MESSAGE.ATTRIBUTE, and a term's key starts with a hyphen. */
#include <string.h>

#include "base/math.h"
#include "catalog/readers/readers.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct fluent_reader {
    txb_table *table;
    const char *cursor;
    size_t line;
} fluent_reader;

static size_t count_spaces(const char *text)
{
    return strspn(text, " ");
}

static const char *find_next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool is_blank_line(const char *line)
{
    return !line[count_spaces(line)] || line[count_spaces(line)] == '\n';
}

/* Variant keys and closing braces have no meaningful indentation, and need none. */
static bool is_selector_line(const char *line)
{
    return txb_is_one_of(line[count_spaces(line)], "[*}");
}

static bool continues_pattern(const char *line)
{
    size_t indent = count_spaces(line);
    return *line && line[indent] != '.' &&
           (indent || is_blank_line(line) || is_selector_line(line) || *line == '{');
}

/* Reads from after the equals sign to the next attribute or entry, and removes the indentation that
 * the lines share. Returns NULL on failure. */
static const char *read_pattern(fluent_reader *reader)
{
    const char *start = reader->cursor + count_spaces(reader->cursor);
    size_t common_indent = SIZE_MAX;
    reader->line++;
    for (reader->cursor = find_next_line(start); continues_pattern(reader->cursor);
         reader->cursor = find_next_line(reader->cursor), reader->line++) {
        if (!is_blank_line(reader->cursor) && !is_selector_line(reader->cursor))
            common_indent = TXB_MIN(common_indent, count_spaces(reader->cursor));
    }
    char *text = txb_scratch_allocate(reader->table->env, (size_t)(reader->cursor - start) + 1, 1);
    if (!text)
        return nullptr;
    size_t length = 0;
    for (const char *line = start; line < reader->cursor; line = find_next_line(line)) {
        size_t indent = count_spaces(line);
        const char *content =
            line + (is_blank_line(line) ? indent : TXB_MIN(indent, common_indent));
        size_t size = length || !is_blank_line(line) ? (size_t)(find_next_line(line) - content) : 0;
        memcpy(text + length, content, size);
        length += size;
    }
    while (length && txb_is_one_of(text[length - 1], " \n"))
        length--;
    text[length] = '\0';
    return text;
}

/* Reads "NAME =", with `sigil` before it if that is there. Returns an empty slice on failure. */
static txb_slice read_name(fluent_reader *reader, char sigil)
{
    const char *start = reader->cursor + count_spaces(reader->cursor);
    const char *identifier = start + (*start == sigil);
    const char *end = identifier + strspn(identifier, LETTERS "0123456789_-");
    reader->cursor = end + count_spaces(end);
    if (txb_is_one_of(*identifier, LETTERS) && *reader->cursor++ == '=')
        return (txb_slice){start, (size_t)(end - start)};
    txb_table_record_failure(
        reader->table, reader->line,
        "expected a comment, 'name = value', or a line that is indented with spaces");
    return (txb_slice){};
}

/* The key is `message` followed by `attribute`. A message may have only attributes. */
static bool read_value(fluent_reader *reader, txb_slice message, txb_slice attribute)
{
    texbake_table_entry entry = {.line = reader->line, .syntax = TEXBAKE_SYNTAX_FLUENT};
    entry.key = txb_format(reader->table->env, "%.*s%.*s", (int)message.length, message.text,
                           (int)attribute.length, attribute.text);
    if (!entry.key || !(entry.text = read_pattern(reader)))
        return false;
    if (*entry.text)
        return txb_table_add(reader->table, entry);
    return (!attribute.length && reader->cursor[count_spaces(reader->cursor)] == '.') ||
           TXB_TABLE_FAIL(reader->table, entry.line,
                          "'%.80s' has no value; write {\"\"} for an empty one", entry.key);
}

static bool read_entry(fluent_reader *reader)
{
    txb_slice message = read_name(reader, '-');
    if (!message.length || !read_value(reader, message, txb_slice_of("")))
        return false;
    while (reader->cursor[count_spaces(reader->cursor)] == '.') {
        txb_slice attribute = read_name(reader, '.');
        if (!attribute.length || !read_value(reader, message, attribute))
            return false;
    }
    return true;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the registry's signature */
bool txb_read_fluent_table(txb_table *table, char *text)
{
    fluent_reader reader = {table, text, 1};
    while (*reader.cursor) {
        if (*reader.cursor == '#' || is_blank_line(reader.cursor)) {
            reader.cursor = find_next_line(reader.cursor);
            reader.line++;
        } else if (*reader.cursor == ' ') {
            return TXB_TABLE_FAIL(table, reader.line, "an indented line belongs to no message");
        } else if (!read_entry(&reader)) {
            return false;
        }
    }
    return true;
}
