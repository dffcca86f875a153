#include "catalog/readers/document.h"

#include <string.h>

bool txb_node_has_name(const txb_node *node, const char *name)
{
    return node && node->name && strcmp(node->name, name) == 0;
}

static const txb_node *find_sibling(const txb_node *node, const char *name)
{
    while (node && !txb_node_has_name(node, name))
        node = node->next;
    return node;
}

const txb_node *txb_node_find_child(const txb_node *node, const char *name)
{
    return node ? find_sibling(node->first_child, name) : nullptr;
}

const char *txb_node_get_child_text(const txb_node *node, const char *name)
{
    const txb_node *child = txb_node_find_child(node, name);
    return child ? child->text : nullptr;
}

const char *txb_node_get_attribute(const txb_node *node, const char *name)
{
    const txb_node *attribute = node ? find_sibling(node->first_attribute, name) : nullptr;
    return attribute ? attribute->text : nullptr;
}

bool txb_node_has_attribute(const txb_node *node, const char *name, const char *value)
{
    const char *actual = txb_node_get_attribute(node, name);
    return actual && strcmp(actual, value) == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
bool txb_node_append_text(txb_env *env, const txb_node *node, txb_string *text)
{
    TXB_FOR_EACH_CHILD (child, node) {
        if (!txb_node_append_text(env, child, text))
            return false;
    }
    return txb_append_text(env, text, node && node->text ? node->text : "");
}

txb_node *txb_document_copy_node(txb_table *table, txb_node node)
{
    size_t size = sizeof node + txb_slice_of(node.name).length + txb_slice_of(node.text).length;
    txb_node *copy = txb_table_charge_memory(table, size)
                         ? txb_scratch_allocate(table->env, 1, sizeof node)
                         : nullptr;
    if (copy)
        *copy = node;
    return copy;
}

bool txb_document_init(txb_document_builder *builder, txb_table *table)
{
    txb_node *root = txb_document_copy_node(table, (txb_node){.kind = TXB_DOCUMENT_CONTAINER});
    *builder = (txb_document_builder){table, root, .links = {root ? &root->first_child : nullptr}};
    return root;
}

bool txb_document_check_depth(const txb_table *table, size_t line, int depth)
{
    if (depth <= TXB_MAX_TABLE_DEPTH)
        return true;
    txb_table_record_failure(table, line, "the nesting is past the limit of %d levels",
                             TXB_MAX_TABLE_DEPTH);
    table->env->status = TEXBAKE_ERROR_LIMIT;
    return false;
}

txb_node *txb_document_add_node(txb_document_builder *builder, txb_node node)
{
    bool is_container = node.kind == TXB_DOCUMENT_CONTAINER;
    txb_node *copy =
        txb_document_check_depth(builder->table, node.line, builder->depth + is_container)
            ? txb_document_copy_node(builder->table, node)
            : nullptr;
    if (!copy)
        return nullptr;
    *builder->links[builder->depth] = copy;
    builder->links[builder->depth] = &copy->next;
    if (is_container)
        builder->links[++builder->depth] = &copy->first_child;
    return copy;
}
