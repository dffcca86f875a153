/* Parses YAML with libyaml. Every scalar but null is text, so `no` and `1.10` stay as written. An
 * alias is expanded to a copy, which counts against the table's memory limit. */
#include <string.h>
#include <yaml.h>

#include "base/map.h"
#include "base/source_location.h"
#include "catalog/readers/document.h"

typedef struct open_container {
    txb_node *node;
    const char *anchor;
    bool is_mapping;
} open_container;

typedef struct yaml_converter {
    txb_document_builder builder;
    open_container containers[TXB_MAX_TABLE_DEPTH + 1]; /* by depth */
    const char *key;                                    /* of the next value in a mapping */
    size_t line;                                        /* of the event, or of that key */
    TXB_ARRAY(const txb_node *) anchored_nodes;
    txb_map index_by_anchor; /* from 1 */
} yaml_converter;

static bool define_anchor(yaml_converter *converter, const char *anchor, const txb_node *node)
{
    if (!anchor)
        return true;
    txb_env *env = converter->builder.table->env;
    size_t index = converter->anchored_nodes.count + 1;
    if (!TXB_PUSH(env, &converter->anchored_nodes, node) ||
        !txb_map_add(env, &converter->index_by_anchor, txb_hash_text(anchor), &index))
        return false;
    converter->anchored_nodes.items[index - 1] = node; /* a later definition replaces an earlier */
    return true;
}

static bool expects_key(const yaml_converter *converter)
{
    return converter->containers[converter->builder.depth].is_mapping && !converter->key;
}

/* Adds a value under the pending key, or makes a scalar that key. */
static txb_node *add_node(yaml_converter *converter, txb_document_node_kind kind, const char *text)
{
    txb_table *table = converter->builder.table;
    txb_node node = {kind, converter->key, text, .line = converter->line};
    bool is_key = expects_key(converter);
    converter->key = is_key ? text : nullptr;
    if (!is_key)
        return txb_document_add_node(&converter->builder, node);
    if (text)
        return txb_document_copy_node(table, node);
    txb_table_record_failure(table, node.line,
                             "a key must be text; put a text that starts with { or [ in quotes");
    return nullptr;
}

static bool add_scalar(yaml_converter *converter, const yaml_event_t *event)
{
    txb_table *table = converter->builder.table;
    const char *value = (const char *)event->data.scalar.value;
    if (strlen(value) != event->data.scalar.length)
        return TXB_TABLE_FAIL(table, converter->line, "a string cannot hold U+0000");
    bool is_null = event->data.scalar.plain_implicit && !expects_key(converter) &&
                   txb_slice_find_keyword(txb_slice_of(value), "~|null");
    const char *text = txb_copy_text(table->env, is_null ? "" : value);
    const txb_node *node = text ? add_node(converter, TXB_DOCUMENT_TEXT, text) : nullptr;
    return node && define_anchor(converter, (const char *)event->data.scalar.anchor, node);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool copy_children(txb_document_builder *builder, const txb_node *source)
{
    TXB_FOR_EACH_CHILD (child, source) {
        txb_node copy = {child->kind, child->name, child->text, .line = child->line};
        if (!txb_document_add_node(builder, copy) || !copy_children(builder, child))
            return false;
    }
    builder->depth -= source->kind == TXB_DOCUMENT_CONTAINER;
    return true;
}

static bool add_alias(yaml_converter *converter, const char *anchor)
{
    size_t index = txb_map_get(&converter->index_by_anchor, txb_hash_text(anchor));
    if (!index)
        return TXB_TABLE_FAIL(converter->builder.table, converter->line,
                              "the alias *%.80s follows no complete value with that anchor",
                              anchor);
    const txb_node *source = converter->anchored_nodes.items[index - 1];
    return add_node(converter, source->kind, source->text) &&
           copy_children(&converter->builder, source);
}

static bool open_collection(yaml_converter *converter, const yaml_char_t *anchor, bool is_mapping)
{
    open_container container = {add_node(converter, TXB_DOCUMENT_CONTAINER, nullptr),
                                .is_mapping = is_mapping};
    if (!container.node || (anchor && !(container.anchor = txb_copy_text(
                                            converter->builder.table->env, (const char *)anchor))))
        return false;
    converter->containers[converter->builder.depth] = container;
    return true;
}

/* Appends each of `members` whose name is not yet in `names` to the list that ends at `*link`. */
static bool append_new_members(txb_env *env, txb_node *members, txb_map *names, txb_node ***link)
{
    for (txb_node *member = members, *next; member; member = next) {
        next = member->next;
        size_t count = names->count;
        if (member->name && !txb_map_add(env, names, txb_hash_text(member->name), &(size_t){1}))
            return false;
        if (names->count > count) {
            **link = member;
            *link = &member->next;
            member->next = nullptr;
        }
    }
    return true;
}

/* Replaces the merge key << with the members of its mappings that `mapping` does not have. */
static bool apply_merge_key(txb_env *env, txb_node *mapping)
{
    const txb_node *merge = txb_node_find_child(mapping, "<<");
    if (!merge || !merge->first_child)
        return true;
    txb_map names = {};
    txb_node **link = &mapping->first_child;
    while (*link) {
        if (*link == merge) {
            *link = merge->next;
            continue;
        }
        if (!txb_map_add(env, &names, txb_hash_text((*link)->name), &(size_t){1}))
            return false;
        link = &(*link)->next;
    }
    if (merge->first_child->name)
        return append_new_members(env, merge->first_child, &names, &link);
    TXB_FOR_EACH_CHILD (item, merge) {
        if (!append_new_members(env, item->first_child, &names, &link))
            return false;
    }
    return true;
}

static bool close_collection(yaml_converter *converter)
{
    open_container container = converter->containers[converter->builder.depth--];
    return apply_merge_key(converter->builder.table->env, container.node) &&
           define_anchor(converter, container.anchor, container.node);
}

static bool handle_event(yaml_converter *converter, const yaml_event_t *event)
{
    if (!converter->key)
        converter->line = event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(converter, event);
    case YAML_ALIAS_EVENT:
        return add_alias(converter, (const char *)event->data.alias.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_collection(converter, event->data.mapping_start.anchor, true);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(converter, event->data.sequence_start.anchor, false);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        return close_collection(converter);
    default:
        return true;
    }
}

static bool fail_with_parser_error(txb_table *table, const yaml_parser_t *parser, const char *text)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return TXB_FAIL_MEMORY(table->env);
    size_t line = parser->error == YAML_READER_ERROR
                      ? txb_get_source_location(text, parser->problem_offset).line
                      : parser->problem_mark.line + 1;
    return TXB_TABLE_FAIL(table, line, "not valid YAML: %s", parser->problem);
}

static bool run_parser(yaml_converter *converter, yaml_parser_t *parser, const char *text)
{
    yaml_parser_set_input_string(parser, (const unsigned char *)text, strlen(text));
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail_with_parser_error(converter->builder.table, parser, text);
        bool is_last = event.type == YAML_STREAM_END_EVENT;
        bool is_handled = handle_event(converter, &event);
        yaml_event_delete(&event);
        if (is_last || !is_handled)
            return is_handled;
    }
}

const txb_node *txb_parse_yaml_document(txb_table *table, const char *text)
{
    yaml_converter converter = {};
    yaml_parser_t parser;
    if (!txb_document_init(&converter.builder, table) ||
        !(yaml_parser_initialize(&parser) || TXB_FAIL_MEMORY(table->env)))
        return nullptr;
    bool is_parsed = run_parser(&converter, &parser, text);
    yaml_parser_delete(&parser);
    return is_parsed ? converter.builder.root : nullptr;
}
