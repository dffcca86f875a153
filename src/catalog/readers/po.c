/* gettext's PO files, as msgfmt reads them. The key is the msgid, or CONTEXT|MSGID. A fuzzy entry
 * is untranslated, and an obsolete one is skipped. The texts of a template are its msgids. */
#include <string.h>

#include "catalog/readers/readers.h"
#include "unicode/unicode.h"

typedef struct po_flags {
    bool is_fuzzy;
    texbake_message_syntax syntax;
} po_flags;

typedef struct po_reader {
    txb_table *table;
    const char *cursor; /* at the start of a token, or at the end of the text */
    size_t line;
    po_flags flags; /* from the comments before the next entry */
    const char *plural_rule;
    bool is_template;
    txb_string value, escaped_bytes; /* buffers that each value reuses */
} po_reader;

static void parse_flags(txb_slice list, po_flags *flags)
{
    static const char printf_flags[] =
        "c-format|possible-c-format|objc-format|python-format|lua-format|php-format|perl-format|"
        "javascript-format|java-printf-format|ruby-format|awk-format|tcl-format|go-format|"
        "boost-format";
    static const char *const flags_by_syntax[] = {
        [TEXBAKE_SYNTAX_NO_PRINTF] = "no-c-format|no-python-format|no-lua-format|no-php-format",
        [TEXBAKE_SYNTAX_PRINTF] = printf_flags,
        [TEXBAKE_SYNTAX_BRACES] = "csharp-format|python-brace-format|c++-format|rust-format",
        [TEXBAKE_SYNTAX_ICU] = "java-format",
        [TEXBAKE_SYNTAX_QT] = "qt-format|qt-plural-format|kde-format",
    };
    while (list.length) {
        txb_slice flag = txb_slice_split(&list, ", \t");
        flags->is_fuzzy |= txb_slice_is(flag, "fuzzy");
        /* A flag that names a syntax takes precedence over one that excludes printf. */
        for (int i = TEXBAKE_SYNTAX_NO_PRINTF; i <= TEXBAKE_SYNTAX_QT; i++) {
            if (flags->syntax <= TEXBAKE_SYNTAX_NO_PRINTF &&
                txb_slice_find_keyword(flag, flags_by_syntax[i]))
                flags->syntax = (texbake_message_syntax)i;
        }
    }
}

static void skip_whitespace_and_comments(po_reader *reader)
{
    for (;;) {
        const char *start = reader->cursor;
        if (txb_is_one_of(*start, " \t\n\f\v")) {
            reader->line += *reader->cursor++ == '\n';
            continue;
        }
        if (*start != '#')
            return;
        size_t length = strcspn(start, "\n");
        reader->cursor += length;
        if (start[1] == ',')
            parse_flags((txb_slice){start + 2, length - 2}, &reader->flags);
        else if (start[1] == '~') /* the flags were those of an obsolete entry */
            reader->flags = (po_flags){};
    }
}

/* Parses what follows a backslash, and returns its byte. Returns 0 if it is no escape. */
static uint8_t parse_escape(const char **cursor)
{
    static const char letters[] = "abfnrtv\\\"'?";
    if (txb_is_one_of(**cursor, letters))
        return (uint8_t)"\a\b\f\n\r\t\v\\\"'?"[strchr(letters, *(*cursor)++) - letters];
    bool is_hex = **cursor == 'x';
    int base = is_hex ? 16 : 8;
    int byte = 0;
    *cursor += is_hex;
    for (int i = 0; is_hex || i < 3; i++, ++*cursor) {
        int digit = txb_hex_digit(**cursor);
        if (digit < 0 || digit >= base)
            break;
        byte = (byte * base + digit) & 0xFF;
    }
    return (uint8_t)byte;
}

/* Escapes such as \303\274 are bytes in the file's charset. */
static bool flush_escaped_bytes(po_reader *reader)
{
    txb_table *table = reader->table;
    txb_string *bytes = &reader->escaped_bytes;
    if (!bytes->count)
        return true;
    txb_string text;
    if (!txb_unicode_decode(table->env, bytes->items, bytes->count, table->options.encoding, &text))
        return table->env->status != TEXBAKE_ERROR_MEMORY &&
               TXB_TABLE_FAIL(table, reader->line, "the escaped bytes are not valid %s",
                              table->options.encoding ? table->options.encoding : "UTF-8");
    bytes->count = 0;
    return txb_append(table->env, &reader->value, text.items, text.count);
}

static bool append_escape(po_reader *reader)
{
    if (*reader->cursor == '\n') { /* a line continuation */
        reader->cursor++;
        reader->line++;
        return true;
    }
    txb_env *env = reader->table->env;
    uint8_t byte = parse_escape(&reader->cursor);
    if (!byte)
        return TXB_TABLE_FAIL(reader->table, reader->line,
                              "an unknown escape; write a backslash as \\\\");
    bool is_encoded = byte >= 0x80 || reader->escaped_bytes.count;
    return txb_append(env, is_encoded ? &reader->escaped_bytes : &reader->value, &byte, 1);
}

static bool append_string_literal(po_reader *reader)
{
    for (reader->cursor++;;) {
        size_t length = strcspn(reader->cursor, "\"\\\n");
        if (length && (!flush_escaped_bytes(reader) ||
                       !txb_append(reader->table->env, &reader->value, reader->cursor, length)))
            return false;
        reader->cursor += length;
        if (!txb_is_one_of(*reader->cursor, "\"\\"))
            return TXB_TABLE_FAIL(reader->table, reader->line, "the closing quote is missing");
        if (*reader->cursor++ == '"')
            return true;
        if (!append_escape(reader))
            return false;
    }
}

static bool is_at_keyword(const po_reader *reader, const char *keyword)
{
    return txb_starts_with(reader->cursor, keyword) && reader->cursor[strlen(keyword)] != '_';
}

static bool expect_token(po_reader *reader, const char *token)
{
    if (!is_at_keyword(reader, token))
        return TXB_TABLE_FAIL(reader->table, reader->line, "expected %s", token);
    reader->cursor += strlen(token);
    skip_whitespace_and_comments(reader);
    return true;
}

/* Reads one or more string literals, and concatenates them. */
static bool read_strings(po_reader *reader, const char **value)
{
    txb_env *env = reader->table->env;
    size_t last_line = 0;
    for (reader->value.count = 0; *reader->cursor == '"'; skip_whitespace_and_comments(reader)) {
        if (!append_string_literal(reader))
            return false;
        last_line = reader->line;
    }
    if (!last_line ||
        (last_line == reader->line && *reader->cursor && !txb_starts_with(reader->cursor, "msg")))
        return TXB_TABLE_FAIL(reader->table, reader->line,
                              "expected text in quotes; write a quote inside it as \\\"");
    return flush_escaped_bytes(reader) && txb_append_text(env, &reader->value, "") &&
           (*value = txb_copy_text(env, reader->value.items));
}

static bool read_field(po_reader *reader, const char *keyword, const char **value)
{
    return expect_token(reader, keyword) && read_strings(reader, value);
}

static bool parse_header(po_reader *reader, const char *header)
{
    txb_table *table = reader->table;
    for (txb_slice rest = txb_slice_of(header); rest.length;) {
        txb_slice field = txb_slice_split(&rest, "\n");
        txb_slice name = txb_slice_split(&field, ":");
        if (txb_slice_is(name, "Language") && /* which may be such as de_DE.UTF-8 */
            !(table->locale = txb_table_resolve_locale(table, txb_slice_split(&field, "."))))
            return false;
        txb_slice value = txb_slice_split(&field, "");
        if (txb_slice_is(name, "Plural-Forms") && !reader->is_template &&
            !(reader->plural_rule = txb_copy_slice(table->env, value)))
            return false;
    }
    return true;
}

/* Every translated form translates msgid_plural, since form 0 serves for 21 in some languages.
 */
static bool add_entry(const po_reader *reader, texbake_table_entry entry, bool is_fuzzy)
{
    if (is_fuzzy || !entry.text[0])
        entry.text = reader->is_template ? entry.source : "";
    else if (entry.plural.kind)
        entry.source = entry.plural.plural_source;
    return txb_table_add(reader->table, entry);
}

static bool read_plural_forms(po_reader *reader, texbake_table_entry entry, bool is_fuzzy)
{
    const char *plural_source = nullptr;
    if (!read_field(reader, "msgid_plural", &plural_source))
        return false;
    entry.plural =
        (texbake_plural_form){TEXBAKE_PLURAL_GETTEXT, .rule = reader->plural_rule,
                              .singular_source = entry.source, .plural_source = plural_source};
    do {
        const char *index = txb_format(reader->table->env, "%d", entry.plural.index);
        entry.line = reader->line;
        if (!index || !expect_token(reader, "msgstr") || !expect_token(reader, "[") ||
            !expect_token(reader, index) || !read_field(reader, "]", &entry.text) ||
            !add_entry(reader, entry, is_fuzzy))
            return false;
        entry.source = plural_source;
        entry.plural.index++;
    } while (is_at_keyword(reader, "msgstr"));
    return true;
}

static bool read_entry(po_reader *reader)
{
    po_flags flags = reader->flags;
    reader->flags = (po_flags){};
    texbake_table_entry entry = {.is_format = flags.syntax == TEXBAKE_SYNTAX_PRINTF,
                                 .is_template = reader->is_template,
                                 .syntax = flags.syntax};
    const char *context = nullptr;
    if ((is_at_keyword(reader, "msgctxt") && !read_field(reader, "msgctxt", &context)) ||
        !read_field(reader, "msgid", &entry.source))
        return false;
    if (!(entry.key = txb_format_context_key(reader->table->env, context, entry.source)))
        return false;
    if (is_at_keyword(reader, "msgid_plural"))
        return read_plural_forms(reader, entry, flags.is_fuzzy);
    entry.line = reader->line;
    return read_field(reader, "msgstr", &entry.text) &&
           (entry.key[0] ? add_entry(reader, entry, flags.is_fuzzy)
                         : parse_header(reader, entry.text));
}

static bool read_entries(txb_table *table, const char *text, bool is_template)
{
    po_reader reader = {table, text, .line = 1, .is_template = is_template};
    table->is_catalog = !is_template;
    for (skip_whitespace_and_comments(&reader); *reader.cursor;) {
        if (!read_entry(&reader))
            return false;
    }
    return true;
}

bool txb_read_po_table(txb_table *table, char *text)
{
    return read_entries(table, text, false);
}

bool txb_read_pot_table(txb_table *table, char *text)
{
    return read_entries(table, text, true);
}

txb_slice txb_find_po_encoding(txb_slice bytes)
{
    static const char parameter[] = "charset=";
    constexpr size_t PARAMETER_LENGTH = sizeof parameter - 1;
    for (int msgid_count = 0;
         bytes.length && msgid_count < 2;) { /* the header is the first entry */
        txb_slice line = txb_slice_split(&bytes, "\r\n");
        if (!line.length || line.text[0] == '#')
            continue;
        msgid_count += line.length >= strlen("msgid") && txb_starts_with(line.text, "msgid");
        while (line.length) {
            txb_slice word = txb_slice_split(&line, " \t;\\\"");
            if (word.length <= PARAMETER_LENGTH || !txb_starts_with(word.text, parameter))
                continue;
            txb_slice charset = {word.text + PARAMETER_LENGTH, word.length - PARAMETER_LENGTH};
            return txb_slice_is(charset, "CHARSET") ? txb_slice_of(nullptr) : charset; /* unset */
        }
    }
    return txb_slice_of(nullptr);
}
