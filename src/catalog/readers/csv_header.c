#include "catalog/readers/csv_header.h"

#include <string.h>

#include "base/map.h"
#include "base/math.h"
#include "base/utf8.h"
#include "unicode/locale.h"

constexpr int MAX_TITLE_ROW_COUNT = 50;

/* The locale that the caller gave for a header, or NULL. */
static const char *find_assigned_locale(const txb_table *table, txb_slice header)
{
    for (size_t i = 0; i < table->options.column_count; i++) {
        if (txb_slice_is(header, table->options.columns[i].header))
            return table->options.columns[i].locale;
    }
    return nullptr;
}

static txb_column_role get_role(const txb_table *table, txb_slice header)
{
    return find_assigned_locale(table, header) ? TXB_COLUMN_TEXT
                                               : txb_column_header_get_role(header);
}

/* Returns SIZE_MAX if no header names the keys. */
static size_t find_key_column(const txb_table *table, const txb_csv_scanner *row)
{
    size_t key_column = SIZE_MAX;
    size_t best_rank = SIZE_MAX;
    txb_slice first = txb_csv_get_trimmed_cell(row, 0);
    bool starts_with_text = get_role(table, first) == TXB_COLUMN_TEXT;
    for (size_t i = 0; i < row->cells.count; i++) {
        txb_slice header = txb_csv_get_trimmed_cell(row, i);
        size_t rank = txb_column_header_get_key_rank(header);
        bool is_indonesian =
            txb_slice_is(header, "id") && i > 0 && (i > 1 || first.length) && !starts_with_text;
        if (rank && rank < best_rank && !is_indonesian && !find_assigned_locale(table, header)) {
            best_rank = rank;
            key_column = i;
        }
    }
    return key_column;
}

/* Keys need no header if they are in the first column, and nothing above looks like a row. A row
 * such as "no,No" is data. */
static bool is_header_row(const txb_table *table, const txb_csv_scanner *row, bool follows_data)
{
    size_t key_column = find_key_column(table, row);
    if (row->error || (key_column == SIZE_MAX && follows_data))
        return false;
    txb_slice key_header = txb_csv_get_trimmed_cell(row, key_column == SIZE_MAX ? 0 : key_column);
    for (size_t i = 0; i < row->cells.count; i++) {
        txb_slice header = txb_csv_get_trimmed_cell(row, i);
        if (!txb_slice_equals(header, key_header) && get_role(table, header) == TXB_COLUMN_TEXT)
            return true;
    }
    return false;
}

bool txb_csv_find_header(const txb_table *table, const char *text, const char *separators,
                         txb_csv_scanner *scanner)
{
    *scanner = (txb_csv_scanner){};
    for (; *separators; separators++) {
        txb_csv_scanner candidate = {.rest = text, .line = 1, .separator = *separators};
        bool follows_data = false;
        for (size_t i = 0; i <= MAX_TITLE_ROW_COUNT && *candidate.rest; i++) {
            if (!txb_csv_read_row(table->env, &candidate))
                return false;
            if (is_header_row(table, &candidate, follows_data)) {
                if (!scanner->rest || candidate.row_line < scanner->row_line)
                    *scanner = candidate;
                break;
            }
            follows_data |= txb_csv_count_filled_cells(&candidate) > 1;
        }
    }
    return true;
}

static bool add_unknown_column(txb_table *table, txb_slice header)
{
    return txb_append_format(table->env, &table->unknown_columns, "%s'%.*s'",
                             table->unknown_columns.count ? ", " : "", TXB_SLICE_ARGS(header));
}

/* Finds the row that was likely meant for a header: the first that has several cells, unless a
 * later one names the keys. */
static bool guess_header_row(const txb_table *table, const char *text, const char *separators,
                             txb_csv_scanner *guess)
{
    int best_score = 0;
    for (; *separators; separators++) {
        txb_csv_scanner row = {.rest = text, .line = 1, .separator = *separators};
        for (size_t i = 0; i <= MAX_TITLE_ROW_COUNT && *row.rest; i++) {
            if (!txb_csv_read_row(table->env, &row))
                return false;
            int score = txb_csv_count_filled_cells(&row) < 2
                            ? 0
                            : 1 + (find_key_column(table, &row) != SIZE_MAX);
            if (score > best_score) {
                best_score = score;
                *guess = row;
                row = txb_csv_fork_scanner(&row);
            }
        }
    }
    return true;
}

bool txb_csv_fail_without_header(txb_table *table, const char *text, const char *separators)
{
    constexpr int MAX_LISTED_BYTES = 120;
    txb_csv_scanner guess = {.row_line = 1};
    if (!guess_header_row(table, text, separators, &guess))
        return false;
    const txb_string *unknown = &table->unknown_columns;
    for (size_t i = 0; i < guess.cells.count && unknown->count < MAX_LISTED_BYTES; i++) {
        txb_slice header = txb_csv_get_trimmed_cell(&guess, i);
        if (get_role(table, header) == TXB_COLUMN_UNKNOWN &&
            !txb_column_header_get_key_rank(header) && !add_unknown_column(table, header))
            return false;
    }
    return TXB_TABLE_FAIL(table, guess.row_line,
                          "found no header row, which names a key column and then each locale, "
                          "such as key,en,pt-BR%s%s",
                          unknown->count ? "; --column can give a locale to these headers: " : "",
                          unknown->count ? unknown->items : "");
}

static bool is_numeric(txb_slice cell)
{
    for (size_t i = 0; i < cell.length; i++) {
        if (!strchr("0123456789.,E+-", cell.text[i]))
            return false;
    }
    return true;
}

/* "id", "no" and "Length (ms)" are locales only after the key, and above more than numbers. */
static bool classify_numeric_columns(txb_env *env, const txb_csv_scanner *scanner,
                                     const txb_csv_layout *layout)
{
    size_t undecided_count = 0;
    for (size_t i = layout->key_column; i < layout->column_count; i++)
        undecided_count += layout->columns[i].role == TXB_COLUMN_NUMBER_OR_TEXT;
    txb_csv_scanner row = txb_csv_fork_scanner(scanner);
    while (undecided_count && *row.rest) {
        if (!txb_csv_read_row(env, &row))
            return false;
        for (size_t i = layout->key_column; i < TXB_MIN(layout->column_count, row.cells.count);
             i++) {
            txb_csv_column *column = &layout->columns[i];
            if (column->role == TXB_COLUMN_NUMBER_OR_TEXT &&
                !is_numeric(txb_csv_get_trimmed_cell(&row, i))) {
                column->role = TXB_COLUMN_TEXT;
                undecided_count--;
            }
        }
    }
    return true;
}

/* Otherwise the last would win, or each key would be reported as a duplicate. */
static bool reject_repeated_columns(const txb_table *table, size_t line,
                                    const txb_csv_layout *layout)
{
    static const char *const subjects[] = {[TXB_COLUMN_CONTEXT] = "the context",
                                           [TXB_COLUMN_PLURAL] = "the plural key",
                                           [TXB_COLUMN_WIDTH] = "the width",
                                           [TXB_COLUMN_HEIGHT] = "the height",
                                           [TXB_COLUMN_LINES] = "max lines"};
    txb_map number_by_subject = {};
    for (size_t i = 0; i < layout->column_count; i++) {
        const txb_csv_column *column = &layout->columns[i];
        const char *subject =
            column->role == TXB_COLUMN_TEXT ? column->locale : subjects[column->role];
        size_t first_number = i + 1;
        if (subject &&
            !txb_map_add(table->env, &number_by_subject, txb_hash_text(subject), &first_number))
            return false;
        if (first_number <= i)
            return TXB_TABLE_FAIL(table, line,
                                  "the columns '%.*s' and '%.*s' both give %s; to have one "
                                  "ignored, start its header with #",
                                  TXB_SLICE_ARGS(layout->columns[first_number - 1].header),
                                  TXB_SLICE_ARGS(column->header), subject);
    }
    return true;
}

static bool parse_column(txb_table *table, txb_slice header, size_t index, txb_csv_layout *layout)
{
    txb_csv_column *column = &layout->columns[index];
    *column = (txb_csv_column){get_role(table, header), header, nullptr};
    const char *assigned_locale = find_assigned_locale(table, header);
    txb_slice tag = {};
    if (column->role == TXB_COLUMN_TEXT)
        tag =
            assigned_locale ? txb_slice_of(assigned_locale) : txb_column_header_get_locale(header);
    if (index == layout->key_column) {
        column->role = TXB_COLUMN_KEY;
        if (!tag.length || (!assigned_locale && txb_column_header_get_key_rank(header)))
            return true;
    } else if (column->role != TXB_COLUMN_TEXT) {
        return column->role != TXB_COLUMN_UNKNOWN || add_unknown_column(table, header);
    } else if (!assigned_locale &&
               (txb_slice_find_keyword(header, "id|no") ||
                (index > layout->key_column && txb_column_header_may_name_unit(header)))) {
        column->role = TXB_COLUMN_NUMBER_OR_TEXT;
    }
    column->locale = tag.length ? txb_locale_canonicalize(table->env, tag) : table->locale;
    return column->locale;
}

/* Godot ignores the header of its first column, and has a bare tag above each text. */
static bool has_escapes(const txb_csv_layout *layout)
{
    bool is_godot_shaped = layout->key_column == 0;
    for (size_t i = 0; i < layout->column_count; i++) {
        const txb_csv_column *column = &layout->columns[i];
        if (txb_slice_is(column->header, i == layout->key_column ? "keys" : "SourceString"))
            return true;
        is_godot_shaped &= column->role != TXB_COLUMN_TEXT || txb_locale_is_valid(column->header);
    }
    return is_godot_shaped;
}

bool txb_csv_parse_header(txb_table *table, const txb_csv_scanner *scanner, txb_csv_layout *layout)
{
    size_t key_column = find_key_column(table, scanner);
    *layout = (txb_csv_layout){.column_count = scanner->cells.count,
                               .key_column = key_column == SIZE_MAX ? 0 : key_column,
                               .max_cell_count = scanner->cells.count};
    while (!txb_csv_get_trimmed_cell(scanner, layout->column_count - 1).length)
        layout->column_count--;
    layout->columns =
        txb_scratch_allocate(table->env, layout->column_count, sizeof *layout->columns);
    for (size_t i = 0; i < layout->column_count; i++) {
        if (!layout->columns ||
            !parse_column(table, txb_csv_get_trimmed_cell(scanner, i), i, layout))
            return false;
    }
    if (!classify_numeric_columns(table->env, scanner, layout) ||
        !reject_repeated_columns(table, scanner->row_line, layout))
        return false;
    for (size_t i = 0; i < layout->column_count; i++) {
        layout->is_padded |= layout->columns[i].header.length < scanner->cells.items[i].text.length;
        /* Editors strip tabs from the ends of lines. */
        if (layout->columns[i].role == TXB_COLUMN_TEXT && scanner->separator != '\t')
            layout->min_cell_count = i + 1;
    }
    if (table->unknown_columns.count)
        txb_utf8_sanitize(table->unknown_columns.items); /* a long header is truncated */
    layout->has_escapes = has_escapes(layout);
    return true;
}
