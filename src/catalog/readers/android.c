/* Android's string resources: <string>, <string-array> and <plurals>. The texts are those of
 * Resources.getString(), which has no styling tags. */
#include <string.h>

#include "catalog/readers/document.h"
#include "catalog/readers/escapes.h"
#include "catalog/readers/readers.h"

static const char whitespace[] = " \t\n\r";

/* Outside double quotes, a run of whitespace is one space, and none at either end of the text. The
 * quotes are removed, and escapes are left for txb_unescape(). */
static void collapse_whitespace(char *text)
{
    char *output = text;
    bool is_quoted = false;
    for (const char *cursor = text + strspn(text, whitespace); *cursor;) {
        if (*cursor == '"') {
            is_quoted = !is_quoted;
            cursor++;
        } else if (!is_quoted && txb_is_one_of(*cursor, whitespace)) {
            cursor += strspn(cursor, whitespace);
            if (*cursor)
                *output++ = ' ';
        } else {
            if (*cursor == '\\' && cursor[1])
                *output++ = *cursor++;
            *output++ = *cursor++;
        }
    }
    *output = '\0';
}

/* Such as @string/title or @null, which has no text of its own. */
static bool is_reference(const char *text)
{
    text += strspn(text, whitespace);
    return *text == '@' && (strchr(text, '/') || txb_starts_with(text, "@null"));
}

static bool add_text(txb_table *table, texbake_table_entry entry, const txb_node *element)
{
    static const txb_escape_syntax syntax = {.characters = "ntu\\"};
    txb_string text = {};
    if (!txb_node_append_text(table->env, element, &text))
        return false;
    if (is_reference(text.items))
        return true;
    collapse_whitespace(text.items);
    entry.text = text.items;
    entry.line = element->line;
    return txb_unescape(table, entry.line, syntax, text.items) && txb_table_add(table, entry);
}

static bool add_items(txb_table *table, texbake_table_entry entry, const txb_node *resource)
{
    bool is_plural = txb_node_has_name(resource, "plurals");
    const char *name = entry.key;
    size_t index = 0;
    TXB_FOR_EACH_CHILD (item, resource) {
        if (!txb_node_has_name(item, "item"))
            continue;
        const char *quantity = txb_node_get_attribute(item, "quantity");
        if (is_plural ? !txb_table_parse_plural_form(table, item->line, quantity, &entry.plural)
                      : !(entry.key = txb_format(table->env, "%s.%zu", name, index++)))
            return false;
        if (!add_text(table, entry, item))
            return false;
    }
    return true;
}

static bool add_resource(txb_table *table, const txb_node *resource)
{
    bool is_string =
        txb_node_has_name(resource, "string") ||
        (txb_node_has_name(resource, "item") && txb_node_has_attribute(resource, "type", "string"));
    if (!is_string && !txb_node_has_name(resource, "string-array") &&
        !txb_node_has_name(resource, "plurals"))
        return true;
    const char *name = txb_node_get_attribute(resource, "name");
    if (!name)
        return TXB_TABLE_FAIL(table, resource->line, "<%s> needs a name attribute", resource->name);
    const char *product = txb_node_has_attribute(resource, "product", "default")
                              ? nullptr
                              : txb_node_get_attribute(resource, "product");
    texbake_table_entry entry = {
        .key = txb_format_context_key(table->env, product, name),
        .is_invariant = txb_node_has_attribute(resource, "translatable", "false"),
        .syntax = txb_node_has_attribute(resource, "formatted", "false") ? TEXBAKE_SYNTAX_NO_PRINTF
                                                                         : TEXBAKE_SYNTAX_PRINTF,
    };
    return entry.key &&
           (is_string ? add_text(table, entry, resource) : add_items(table, entry, resource));
}

bool txb_read_android_table(txb_table *table, char *text)
{
    const txb_node *root = txb_parse_xml_root(table, text, "resources");
    TXB_FOR_EACH_CHILD (resource, root) {
        if (!add_resource(table, resource))
            return false;
    }
    return root;
}
