/* JSON, ARB and YAML: strings in nested objects and arrays, keyed by their path, such as
 * menu.items.0. If every top-level name is a locale, each holds that locale's strings. */
#include <string.h>

#include "catalog/readers/document.h"
#include "catalog/readers/readers.h"
#include "unicode/locale.h"

typedef struct path_reader {
    txb_table *table;
    texbake_message_syntax syntax;
    const char *locale;
    txb_string path;
} path_reader;

/* Such as "$schema", or Flutter's "@@locale" and the "@key" with which it describes a string. */
static bool is_annotation(const txb_node *node)
{
    return node->name &&
           (txb_slice_find_keyword(txb_slice_of(node->name), "$schema|$comment|_comment") ||
            txb_starts_with(node->name, "@@") ||
            (node->name[0] == '@' && node->kind != TXB_DOCUMENT_TEXT));
}

static bool add_string(path_reader *reader, const txb_node *node)
{
    txb_table *table = reader->table;
    if (node->kind != TXB_DOCUMENT_TEXT)
        return TXB_TABLE_FAIL(table, node->line,
                              "the value of '%.80s' is not text; put it in quotes",
                              reader->path.items);
    texbake_table_entry entry = {reader->locale, txb_copy_text(table->env, reader->path.items),
                                 node->text, .line = node->line, .syntax = reader->syntax};
    return entry.key && txb_table_add(table, entry);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool add_children(path_reader *reader, const txb_node *parent)
{
    txb_env *env = reader->table->env;
    txb_string *path = &reader->path;
    size_t parent_length = path->count;
    size_t index = 0;
    for (const txb_node *node = parent->first_child; node; node = node->next, index++) {
        if (is_annotation(node))
            continue;
        if (!txb_append_text(env, path, parent_length ? "." : "") ||
            !(node->name ? txb_append_text(env, path, node->name)
                         : txb_append_format(env, path, "%zu", index)) ||
            !(node->kind == TXB_DOCUMENT_CONTAINER ? add_children(reader, node)
                                                   : add_string(reader, node)))
            return false;
        path->count = parent_length;
    }
    return true;
}

typedef struct top_level_names {
    size_t locale_count, other_count;
    const txb_node *first_other;
} top_level_names;

static top_level_names classify_top_level_names(const txb_node *root)
{
    top_level_names names = {};
    TXB_FOR_EACH_CHILD (node, root) {
        if (node->kind == TXB_DOCUMENT_CONTAINER && txb_locale_is_known(txb_slice_of(node->name)))
            names.locale_count++;
        else if (!is_annotation(node) && !names.other_count++)
            names.first_other = node;
    }
    return names;
}

static bool add_single_locale(path_reader *reader, const txb_node *root, top_level_names names)
{
    txb_table *table = reader->table;
    txb_slice declared_tag = txb_slice_of(txb_node_get_child_text(root, "@@locale"));
    if (!(reader->locale = txb_table_resolve_locale(table, declared_tag)))
        return false;
    /* One wrong code, such as "jap", must not turn every language into keys. */
    if (names.locale_count >= names.other_count && strcmp(reader->locale, "und") == 0)
        return TXB_TABLE_FAIL(table, names.first_other->line,
                              "'%.80s' is not known as a locale, though the names beside it are; "
                              "if all are keys, name the file's locale, as in de.json",
                              names.first_other->name);
    return add_children(reader, root);
}

static bool add_root(path_reader *reader, const txb_node *root)
{
    if (root->kind == TXB_DOCUMENT_TEXT && !root->text[0]) /* an empty YAML document */
        return true;
    if (root->kind != TXB_DOCUMENT_CONTAINER)
        return TXB_TABLE_FAIL(reader->table, root->line, "expected an object of keys and texts");
    top_level_names names = classify_top_level_names(root);
    if (names.first_other)
        return add_single_locale(reader, root, names);
    TXB_FOR_EACH_CHILD (node, root) {
        if (is_annotation(node))
            continue;
        reader->locale = txb_locale_canonicalize(reader->table->env, txb_slice_of(node->name));
        if (!reader->locale || !add_children(reader, node))
            return false;
    }
    return true;
}

static bool add_document(txb_table *table, const txb_node *document, texbake_message_syntax syntax)
{
    path_reader reader = {table, .syntax = syntax};
    TXB_FOR_EACH_CHILD (root, document) {
        if (!add_root(&reader, root))
            return false;
    }
    return document;
}

bool txb_read_json_table(txb_table *table, char *text)
{
    return add_document(table, txb_parse_json_document(table, text), TEXBAKE_SYNTAX_UNSPECIFIED);
}

bool txb_read_arb_table(txb_table *table, char *text)
{
    return add_document(table, txb_parse_json_document(table, text), TEXBAKE_SYNTAX_ICU);
}

bool txb_read_yaml_table(txb_table *table, char *text)
{
    const txb_node *document = txb_parse_yaml_document(table, text);
    const txb_node *first =
        document && document->first_child ? document->first_child->first_child : nullptr;
    /* YAML would read all the lines after l_english: as one string. */
    if (first && first->name && first->text && txb_starts_with(first->name, "l_") &&
        strstr(first->text, ":0 \""))
        return TXB_TABLE_FAIL(table, first->line,
                              "Paradox's KEY:0 \"TEXT\" is not YAML; export the table as CSV");
    return add_document(table, document, TEXBAKE_SYNTAX_UNSPECIFIED);
}
