/* Files with KEY=VALUE on each line: Java's .properties and Minecraft's .lang. */
#include <string.h>

#include "catalog/readers/escapes.h"
#include "catalog/readers/readers.h"

static const char whitespace[] = " \t\f";

static char *skip_whitespace(char *text)
{
    return text + strspn(text, whitespace);
}

/* Appends the lines that continue `line`, which follow it in memory, and counts them. */
static void join_continuation_lines(char *line, char **rest, size_t *line_number)
{
    for (char *part = line;;) {
        size_t length = strlen(part);
        size_t backslash_count = 0;
        while (backslash_count < length && part[length - 1 - backslash_count] == '\\')
            backslash_count++;
        if (backslash_count % 2 == 0)
            return;
        part += length - 1;
        *part = '\0';
        char *next = txb_take_line(rest);
        if (!next)
            return;
        ++*line_number;
        next = skip_whitespace(next);
        memmove(part, next, strlen(next) + 1);
    }
}

/* Zero-terminates the key at the start of `line`, and returns the value. */
static char *split_property(char *line)
{
    char *key_end = line;
    while (*key_end && !txb_is_one_of(*key_end, "=: \t\f"))
        key_end += *key_end == '\\' && key_end[1] ? 2 : 1;
    char *value = skip_whitespace(key_end);
    value = skip_whitespace(value + txb_is_one_of(*value, "=:"));
    *key_end = '\0';
    return value;
}

bool txb_read_properties_table(txb_table *table, char *text)
{
    static const txb_escape_syntax syntax = {.characters = "fnrtu\\"};
    size_t line_number = 0;
    for (char *key; (key = txb_take_line(&text));) {
        size_t first_line = ++line_number;
        key = skip_whitespace(key);
        if (txb_is_one_of(*key, "#!"))
            continue;
        join_continuation_lines(key, &text, &line_number);
        if (!*key)
            continue;
        char *value = split_property(key);
        if (!txb_unescape(table, first_line, syntax, key) ||
            !txb_unescape(table, first_line, syntax, value) ||
            !txb_table_add(table,
                           (texbake_table_entry){.key = key, .text = value, .line = first_line}))
            return false;
    }
    return true;
}

bool txb_read_lang_table(txb_table *table, char *text)
{
    size_t line_number = 0;
    for (char *key; (key = txb_take_line(&text));) {
        line_number++;
        key = skip_whitespace(key);
        if (!*key || *key == '#')
            continue;
        char *value = strchr(key, '=');
        if (!value)
            return TXB_TABLE_FAIL(table, line_number, "expected KEY=TEXT, or a comment after #");
        *value++ = '\0';
        char *comment = strstr(value, "\t#"); /* Bedrock Edition */
        for (; comment && comment >= value && *comment == '\t'; comment--)
            *comment = '\0';
        texbake_table_entry entry = {
            .key = key, .text = value, .line = line_number, .syntax = TEXBAKE_SYNTAX_PRINTF};
        if (!txb_table_add(table, entry))
            return false;
    }
    return true;
}
