/* One tree for JSON, YAML and XML documents, in scratch memory. It is at most TXB_MAX_TABLE_DEPTH
 * levels deep, so the readers may recurse over it. */
#ifndef TXB_CATALOG_READERS_DOCUMENT_H
#define TXB_CATALOG_READERS_DOCUMENT_H

#include "catalog/table_builder.h"

typedef enum txb_document_node_kind {
    TXB_DOCUMENT_TEXT,      /* a string, an attribute or character data; null is an empty string */
    TXB_DOCUMENT_LITERAL,   /* a number or a Boolean in JSON */
    TXB_DOCUMENT_CONTAINER, /* an object, an array or an element */
} txb_document_node_kind;

typedef struct txb_node {
    txb_document_node_kind kind;
    const char *name; /* NULL for an array's item and for character data */
    const char *text; /* NULL for a container; a number is truncated to an int */
    size_t line;
    struct txb_node *first_child, *first_attribute, *next;
} txb_node;

/* Each returns a container without a name whose children are the file's top-level values, or NULL
 * on failure. JSON may have comments and trailing commas. */
const txb_node *txb_parse_json_document(txb_table *table, char *text);
const txb_node *txb_parse_yaml_document(txb_table *table, const char *text);

/* Returns the root element, and fails unless it is `root_name`. Names lose their prefixes. */
const txb_node *txb_parse_xml_root(txb_table *table, const char *text, const char *root_name);

/* These accept a NULL node, and return NULL if nothing has that name. */
const txb_node *txb_node_find_child(const txb_node *node, const char *name);
const char *txb_node_get_child_text(const txb_node *node, const char *name);
const char *txb_node_get_attribute(const txb_node *node, const char *name);

/* Whether a node has that name, or an attribute with that value. Both compare case. */
bool txb_node_has_name(const txb_node *node, const char *name);
bool txb_node_has_attribute(const txb_node *node, const char *name, const char *value);

/* Appends all the character data in an element, which may be NULL. `text` is never NULL after it.
 */
bool txb_node_append_text(txb_env *env, const txb_node *node, txb_string *text);

#define TXB_FOR_EACH_CHILD(child, node)                                             \
    for (const txb_node *(child) = (node) ? (node)->first_child : nullptr; (child); \
         (child) = (child)->next)

/* Builds a tree from a parser's events. */
typedef struct txb_document_builder {
    txb_table *table;
    txb_node *root;
    int depth;
    txb_node **links[TXB_MAX_TABLE_DEPTH + 1]; /* where the next node at each depth is attached */
} txb_document_builder;

bool txb_document_init(txb_document_builder *builder, txb_table *table);

/* Returns a copy of `node` in scratch memory, which counts against the table's memory limit. */
txb_node *txb_document_copy_node(txb_table *table, txb_node node);

/* Appends a copy of `node` to the open container, and returns it. A container becomes the open one
 * until the caller decrements `depth`. */
txb_node *txb_document_add_node(txb_document_builder *builder, txb_node node);

/* Fails if `depth` exceeds TXB_MAX_TABLE_DEPTH. */
bool txb_document_check_depth(const txb_table *table, size_t line, int depth);

#endif
