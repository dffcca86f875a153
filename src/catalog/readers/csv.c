/* Spreadsheets: a header row, a column of keys, and a column of texts for each locale. As in Godot,
 * a row with a ?plural cell starts a plural message, and the keyless rows after it continue it. */
#include <string.h>

#include "base/math.h"
#include "catalog/readers/csv_header.h"
#include "catalog/readers/escapes.h"
#include "catalog/readers/readers.h"

typedef struct column_plurals {
    const char *rule; /* from the ?pluralrule row, or NULL */
    int form_count;   /* of the current plural message */
} column_plurals;

typedef struct csv_reader {
    txb_table *table;
    txb_csv_scanner scanner;
    txb_csv_layout layout;
    column_plurals *plurals;          /* for each column */
    texbake_table_entry plural_entry; /* the plural message that a keyless row would continue */
} csv_reader;

/* Returns a cell of the current row in scratch memory, with a doubled quote as one. */
static char *copy_cell(const csv_reader *reader, size_t index)
{
    const txb_csv_scanner *row = &reader->scanner;
    txb_slice trimmed = txb_csv_get_trimmed_cell(row, index);
    txb_csv_cell cell = index < row->cells.count ? row->cells.items[index] : (txb_csv_cell){};
    if (index == reader->layout.key_column ||
        (!cell.is_quoted && (reader->layout.is_padded || !trimmed.length)))
        cell.text = trimmed;
    /* Even if it is all escapes, this much is past the limit, and will be refused. */
    cell.text.length = TXB_MIN(cell.text.length, 2 * (size_t)TEXBAKE_MAX_TEXT_BYTES + 2);
    char *copy = txb_scratch_allocate(reader->table->env, cell.text.length + 1, 1);
    if (!copy)
        return nullptr;
    char *output = copy;
    for (size_t i = 0; i < cell.text.length; i++) {
        *output++ = cell.text.text[i];
        i += cell.is_quoted && cell.text.text[i] == '"';
    }
    *output = '\0';
    return copy;
}

static bool read_text(const csv_reader *reader, size_t index, const char **text)
{
    static const txb_escape_syntax syntax = {"abfnrtv\\\"'", .keeps_unknown = true};
    char *copy = copy_cell(reader, index);
    *text = copy;
    return copy && (!reader->layout.has_escapes ||
                    txb_unescape(reader->table, reader->scanner.row_line, syntax, copy));
}

static bool read_length(const csv_reader *reader, size_t index, int *length)
{
    txb_slice cell = txb_csv_get_trimmed_cell(&reader->scanner, index);
    double number = 0;
    if (cell.length && (!txb_slice_to_number(cell, &number) || number < 0 ||
                        number > (double)TEXBAKE_MAX_IMAGE_SIDE || number != (int)number))
        return TXB_TABLE_FAIL(reader->table, reader->scanner.row_line,
                              "%.*s must be a whole number up to %d, not '%.*s'",
                              TXB_SLICE_ARGS(reader->layout.columns[index].header),
                              TEXBAKE_MAX_IMAGE_SIDE, TXB_SLICE_ARGS(cell));
    *length = (int)number;
    return true;
}

/* An empty cell past the header's end counts too: an unquoted separator shifts the later ones. */
static bool check_cell_count(const csv_reader *reader)
{
    const txb_csv_scanner *row = &reader->scanner;
    const txb_csv_layout *layout = &reader->layout;
    size_t count = row->cells.count;
    if (count <= layout->max_cell_count) {
        while (count > layout->column_count && !txb_csv_get_trimmed_cell(row, count - 1).length)
            count--;
    }
    return (count >= layout->min_cell_count && count <= layout->column_count) ||
           TXB_TABLE_FAIL(reader->table, row->row_line,
                          "the row has %zu cell%s and the header %zu; text that holds a separator "
                          "or a line break needs quotes",
                          count, count == 1 ? "" : "s", layout->column_count);
}

/* What the entries of a row have in common. `entry.source` is the row's first text. */
typedef struct csv_row {
    texbake_table_entry entry;
    const char *context;
    const char *plural_source; /* the ?plural cell */
} csv_row;

static bool read_shared_cell(const csv_reader *reader, size_t index, csv_row *row)
{
    texbake_table_entry *entry = &row->entry;
    switch (reader->layout.columns[index].role) {
    case TXB_COLUMN_WIDTH:
        return read_length(reader, index, &entry->width);
    case TXB_COLUMN_HEIGHT:
        return read_length(reader, index, &entry->height);
    case TXB_COLUMN_LINES:
        return read_length(reader, index, &entry->max_lines);
    case TXB_COLUMN_CONTEXT:
        return (row->context = copy_cell(reader, index));
    case TXB_COLUMN_PLURAL:
        return read_text(reader, index, &row->plural_source);
    case TXB_COLUMN_KEY:
        return (entry->key = copy_cell(reader, index)) &&
               (!reader->layout.columns[index].locale || read_text(reader, index, &entry->source));
    case TXB_COLUMN_TEXT:
        return entry->source[0] || read_text(reader, index, &entry->source);
    default:
        return true;
    }
}

/* The entries of a key column that is headed by a locale. */
static bool add_source_texts(const csv_reader *reader, const csv_row *row)
{
    texbake_table_entry entry = row->entry;
    entry.locale = reader->layout.columns[reader->layout.key_column].locale;
    if (!entry.locale)
        return true;
    entry.text = entry.source;
    entry.is_template = true;
    if (!txb_table_add(reader->table, entry))
        return false;
    entry.text = row->plural_source;
    entry.plural.index = 1;
    return !entry.plural.kind || txb_table_add(reader->table, entry);
}

/* In a plural message an empty cell is no form, since the locales have different numbers of them.
 */
static bool add_texts(csv_reader *reader, texbake_table_entry entry)
{
    for (size_t i = 0; i < reader->layout.column_count; i++) {
        if (reader->layout.columns[i].role != TXB_COLUMN_TEXT)
            continue;
        entry.locale = reader->layout.columns[i].locale;
        if (!read_text(reader, i, &entry.text))
            return false;
        if (entry.plural.kind) {
            if (!entry.text[0])
                continue;
            entry.plural.index = reader->plurals[i].form_count++;
            entry.plural.rule = reader->plurals[i].rule;
        }
        if (!txb_table_add(reader->table, entry))
            return false;
    }
    return true;
}

static bool add_message(csv_reader *reader, csv_row *row)
{
    texbake_table_entry *entry = &row->entry;
    entry->key = txb_format_context_key(reader->table->env,
                                        row->context[0] ? row->context : nullptr, entry->key);
    if (row->plural_source[0]) {
        entry->plural.kind = TEXBAKE_PLURAL_GETTEXT;
        reader->plural_entry = *entry;
        for (size_t i = 0; i < reader->layout.column_count; i++)
            reader->plurals[i].form_count = 0;
    }
    return entry->key && add_source_texts(reader, row) && add_texts(reader, *entry);
}

static bool is_blank_or_comment(const txb_csv_scanner *row)
{
    size_t filled_count = txb_csv_count_filled_cells(row);
    const char *first = txb_csv_get_trimmed_cell(row, 0).text;
    return !filled_count ||
           (filled_count == 1 && (first[0] == '#' || txb_starts_with(first, "//")));
}

static bool is_plural_rule_row(const csv_reader *reader)
{
    return txb_slice_is(txb_csv_get_trimmed_cell(&reader->scanner, reader->layout.key_column),
                        "?pluralrule");
}

static bool read_row(csv_reader *reader)
{
    const txb_csv_scanner *scanner = &reader->scanner;
    if (scanner->error)
        return TXB_TABLE_FAIL(reader->table, scanner->row_line, "%s", scanner->error);
    if (is_blank_or_comment(scanner) || is_plural_rule_row(reader))
        return true;
    if (!check_cell_count(reader))
        return false;
    csv_row row = {{.key = "", .source = "", .line = scanner->row_line}, "", ""};
    for (size_t i = 0; i < TXB_MIN(reader->layout.column_count, scanner->cells.count); i++) {
        if (!read_shared_cell(reader, i, &row))
            return false;
    }
    bool is_continuation = !row.entry.key[0] && !row.context[0] && !row.plural_source[0];
    if (is_continuation && reader->plural_entry.key) {
        reader->plural_entry.line = row.entry.line;
        return add_texts(reader, reader->plural_entry);
    }
    reader->plural_entry.key = nullptr;
    if (!row.entry.source[0]) /* the title of a section */
        return true;
    return row.entry.key[0]
               ? add_message(reader, &row)
               : TXB_TABLE_FAIL(reader->table, row.entry.line, "the row has text and no key");
}

/* The row may follow the messages that it applies to. */
static bool read_plural_rules(csv_reader reader)
{
    if (!strstr(reader.scanner.rest, "?plural"))
        return true;
    reader.scanner = txb_csv_fork_scanner(&reader.scanner);
    while (*reader.scanner.rest) {
        if (!txb_csv_read_row(reader.table->env, &reader.scanner))
            return false;
        if (!is_plural_rule_row(&reader))
            continue;
        for (size_t i = 0; i < reader.layout.column_count; i++) {
            if (!(reader.plurals[i].rule = copy_cell(&reader, i)))
                return false;
        }
        break;
    }
    return true;
}

static bool read_rows(txb_table *table, txb_csv_scanner scanner, bool allows_escapes)
{
    csv_reader reader = {table, .scanner = scanner};
    if (!txb_csv_parse_header(table, &scanner, &reader.layout))
        return false;
    reader.layout.has_escapes &= allows_escapes;
    reader.plurals =
        txb_scratch_allocate_zeroed(table->env, reader.layout.column_count, sizeof *reader.plurals);
    if (!reader.plurals || !read_plural_rules(reader))
        return false;
    while (*reader.scanner.rest) {
        if (!txb_csv_read_row(table->env, &reader.scanner) || !read_row(&reader))
            return false;
    }
    return true;
}

static bool read_table(txb_table *table, const char *text, const char *separators,
                       bool allows_escapes)
{
    txb_csv_scanner scanner;
    return txb_csv_find_header(table, text, separators, &scanner) &&
           (scanner.rest ? read_rows(table, scanner, allows_escapes)
                         : txb_csv_fail_without_header(table, text, separators));
}

bool txb_read_csv_table(txb_table *table, char *text)
{
    return read_table(table, text, ",;\t", true);
}

bool txb_read_verbatim_csv_table(txb_table *table, char *text)
{
    return read_table(table, text, ",;\t", false);
}

bool txb_read_tsv_table(txb_table *table, char *text)
{
    return read_table(table, text, "\t,;", true);
}

/* An indented "No" is not a header. */
bool txb_read_text_table(txb_table *table, char *text)
{
    txb_csv_scanner scanner;
    return txb_csv_find_header(table, text, "\t", &scanner) &&
           (txb_csv_count_filled_cells(&scanner) > 1 ? read_rows(table, scanner, true)
                                                     : txb_read_lines_table(table, text));
}
