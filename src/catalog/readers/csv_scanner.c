#include "catalog/readers/csv_scanner.h"

#include <string.h>

static const char *find_cell_end(const char *cursor)
{
    while ((cursor = strchr(cursor, '"')) && cursor[1] == '"')
        cursor += 2;
    return cursor;
}

/* Returns the syntax error, or NULL on success. */
static const char *read_quoted_cell(txb_csv_scanner *scanner, const char *start, txb_csv_cell *cell)
{
    const char *end = find_cell_end(start);
    if (!end)
        return "a quote is never closed";
    const char *after = end + 1 + strspn(end + 1, " ");
    if (*after && *after != '\n' && *after != scanner->separator)
        return "text follows a closing quote; write a quote inside a cell as \"\"";
    *cell = (txb_csv_cell){{start, (size_t)(end - start)}, true};
    for (; start < end; start++)
        scanner->line += *start == '\n';
    scanner->rest = after;
    return nullptr;
}

static txb_csv_cell read_cell(txb_csv_scanner *scanner)
{
    txb_csv_cell cell = {{scanner->rest, 0}, false};
    const char *first = scanner->rest + strspn(scanner->rest, " ");
    if (*first == '"') {
        const char *error = read_quoted_cell(scanner, first + 1, &cell);
        if (!error)
            return cell;
        /* Some tools quote nothing between tabs, and then a quote is an ordinary character. */
        if (scanner->separator != '\t')
            scanner->error = error;
    }
    cell.text.length = strcspn(scanner->rest, (const char[]){scanner->separator, '\n', '\0'});
    scanner->rest += cell.text.length;
    return cell;
}

bool txb_csv_read_row(txb_env *env, txb_csv_scanner *scanner)
{
    scanner->cells.count = 0;
    scanner->row_line = scanner->line;
    scanner->error = nullptr;
    for (;; scanner->rest++) {
        txb_csv_cell cell = read_cell(scanner);
        if (!TXB_PUSH(env, &scanner->cells, cell))
            return false;
        if (*scanner->rest != scanner->separator)
            break;
    }
    scanner->rest += *scanner->rest == '\n';
    scanner->line++;
    return true;
}

txb_slice txb_csv_get_trimmed_cell(const txb_csv_scanner *scanner, size_t column)
{
    txb_slice text =
        column < scanner->cells.count ? scanner->cells.items[column].text : txb_slice_of(nullptr);
    return txb_slice_split(&text, "");
}

txb_csv_scanner txb_csv_fork_scanner(const txb_csv_scanner *scanner)
{
    return (txb_csv_scanner){scanner->rest, scanner->line, .separator = scanner->separator};
}

size_t txb_csv_count_filled_cells(const txb_csv_scanner *scanner)
{
    size_t count = 0;
    for (size_t i = 0; i < scanner->cells.count; i++) {
        txb_slice text = scanner->cells.items[i].text;
        while (text.length && txb_is_one_of(text.text[text.length - 1], " \t"))
            text.length--;
        count += text.length > 0;
    }
    return count;
}
