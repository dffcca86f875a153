/* .NET's .resx and .resw files. Resources other than strings are skipped. */
#include "catalog/readers/document.h"
#include "catalog/readers/readers.h"

static bool is_string_resource(const txb_node *data, const char *name)
{
    txb_slice type = txb_slice_of(txb_node_get_attribute(data, "type"));
    return (!type.length || txb_slice_is(txb_slice_split(&type, ","), "System.String")) &&
           !txb_node_get_attribute(data, "mimetype") &&
           !txb_starts_with(name, ">>"); /* the metadata of the Windows Forms designer */
}

static bool add_resource(txb_table *table, const txb_node *data)
{
    const char *name = txb_node_get_attribute(data, "name");
    if (!name)
        return TXB_TABLE_FAIL(table, data->line, "<data> needs a name attribute");
    if (!is_string_resource(data, name))
        return true;
    const txb_node *value = txb_node_find_child(data, "value");
    bool is_bare_text = data->first_child && !data->first_child->next && data->first_child->text;
    txb_string text = {};
    return txb_node_append_text(table->env, is_bare_text ? data : value, &text) &&
           txb_table_add(table, (texbake_table_entry){.key = name,
                                                      .text = text.items,
                                                      .line = data->line,
                                                      .syntax = TEXBAKE_SYNTAX_BRACES});
}

bool txb_read_resx_table(txb_table *table, char *text)
{
    const txb_node *root = txb_parse_xml_root(table, text, "root");
    TXB_FOR_EACH_CHILD (child, root) {
        if (txb_node_has_name(child, "data") && !add_resource(table, child))
            return false;
    }
    return root;
}
