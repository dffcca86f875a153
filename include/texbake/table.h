/* String tables: the texts of a game by key and locale, as translators' tools export them. */
#ifndef TEXBAKE_TABLE_H
#define TEXBAKE_TABLE_H

#include <texbake/context.h>

/* Gives the locale of the spreadsheet column with this header, whose letter case is ignored. */
typedef struct texbake_table_column {
    const char *header, *locale;
} texbake_table_column;

typedef struct texbake_table_options {
    /* Names the table in messages. Its extension selects the format, and an unknown one is an
     * error. A name such as de.json also gives the locale. Nothing is opened. */
    const char *path;
    const char *encoding; /* for a file that declares none; NULL for UTF-8 */
    /* For a table that names none. If it is NULL, the locale is the directory's name, a suffix as
     * in menu_de.json, or "und". */
    const char *locale;
    const char *format; /* such as "csv" or "lines"; NULL to select it by the extension */
    const texbake_table_column *columns;
    size_t column_count;
} texbake_table_options;

typedef enum texbake_plural_kind {
    TEXBAKE_PLURAL_NONE,
    TEXBAKE_PLURAL_GETTEXT, /* the key is BASE_KEY[0], BASE_KEY[1] and so on */
    TEXBAKE_PLURAL_CLDR     /* the key is BASE_KEY[one], BASE_KEY[other] and so on */
} texbake_plural_kind;

/* Which form of a plural message an entry is. */
typedef struct texbake_plural_form {
    texbake_plural_kind kind;
    /* gettext's index; or for CLDR, 0 to 5 for zero, one, two, few, many and other. */
    int index;
    const char *base_key; /* shared by all forms of the message; empty for TEXBAKE_PLURAL_NONE */
    /* For gettext, the locale's Plural-Forms value, such as "nplurals=2; plural=n != 1;". If it is
     * empty, the indices count the CLDR categories that the locale uses for integers. */
    const char *rule;
    const char *singular_source, *plural_source; /* the msgid and msgid_plural in a PO file */
} texbake_plural_form;

/* The syntax of any placeholders in an entry, where its format or its flags specify one. */
typedef enum texbake_message_syntax {
    TEXBAKE_SYNTAX_UNSPECIFIED,
    TEXBAKE_SYNTAX_NO_PRINTF, /* percent signs are text: no-c-format, formatted="false" */
    TEXBAKE_SYNTAX_PRINTF,    /* c-format and its relatives, Android, Apple */
    TEXBAKE_SYNTAX_BRACES,    /* .resx, csharp-format, python-brace-format */
    TEXBAKE_SYNTAX_ICU,       /* ARB, java-format */
    TEXBAKE_SYNTAX_QT,        /* qt-format */
    TEXBAKE_SYNTAX_FLUENT
} texbake_message_syntax;

/* Every string is UTF-8 and ends with a zero byte. */
typedef struct texbake_table_entry {
    const char *locale; /* such as "pt-BR"; only ASCII letters, digits and hyphens */
    const char *key;
    const char *text; /* empty if it is untranslated */
    /* The text to use in that case. Beside a translation it is empty, except that a catalogue gives
     * what was translated. */
    const char *source;
    size_t line;                  /* from 1 */
    int width, height, max_lines; /* of its box; 0 for none */
    bool is_plural;               /* whether plural.kind is not TEXBAKE_PLURAL_NONE */
    bool is_format;               /* a printf format, so that %% stands for one sign */
    /* A source text that an entry with the same locale and key replaces, as in a .pot file. */
    bool is_template;
    bool is_invariant; /* marked as not to be translated, so it serves for every locale */
    texbake_plural_form plural;
    texbake_message_syntax syntax;
} texbake_table_entry;

typedef struct texbake_table {
    texbake_table_entry *entries; /* in the file's order; a key may be repeated */
    size_t entry_count;
    const char *unknown_columns; /* the headers that were not understood, as a list to print */
    bool is_catalog;             /* a .po file, whose keys are its own source texts */
    texbake_allocator allocator; /* frees all of it */
} texbake_table;

/* An error names the path and the line. On failure the table is all zero. */
TEXBAKE_API texbake_status texbake_table_read(texbake_context *context, const void *bytes,
                                              size_t size, const texbake_table_options *options,
                                              texbake_table *table);

/* Works on any thread, even after the context is gone. Accepts an all-zero table. */
TEXBAKE_API void texbake_table_free(texbake_table *table);

#endif
