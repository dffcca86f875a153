/* Parses XML with Expat. External entities are an error, so no file or URL is ever opened, and
 * internal ones expand only as far as the table's memory limit. */
#include <expat.h>
#include <string.h>

#include "catalog/readers/document.h"
#include "catalog/readers/readers.h"

typedef struct xml_converter {
    txb_document_builder builder;
    XML_Parser parser;
    txb_string text; /* character data that has no node yet */
    bool has_failed; /* Expat may call a handler after XML_StopParser() */
} xml_converter;

static size_t get_line(const xml_converter *converter)
{
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return (size_t)XML_GetCurrentLineNumber64(converter->parser);
#else
    return (size_t)XML_GetCurrentLineNumber(converter->parser);
#endif
}

static void stop_unless(xml_converter *converter, bool has_succeeded)
{
    converter->has_failed |= !has_succeeded;
    if (!has_succeeded)
        XML_StopParser(converter->parser, XML_FALSE);
}

static const char *copy_local_name(txb_env *env, const char *name)
{
    const char *colon = strchr(name, ':');
    return txb_copy_text(env, colon ? colon + 1 : name);
}

static bool flush_text(xml_converter *converter)
{
    if (!converter->text.count)
        return true;
    converter->text.count = 0;
    txb_node node = {.text = txb_copy_text(converter->builder.table->env, converter->text.items)};
    return node.text && txb_document_add_node(&converter->builder, node);
}

static bool add_element(xml_converter *converter, const char *name, const char **attributes)
{
    txb_table *table = converter->builder.table;
    txb_node element = {TXB_DOCUMENT_CONTAINER, copy_local_name(table->env, name),
                        .line = get_line(converter)};
    for (; *attributes; attributes += 2) {
        txb_node attribute = {TXB_DOCUMENT_TEXT, copy_local_name(table->env, attributes[0]),
                              txb_copy_text(table->env, attributes[1]),
                              .next = element.first_attribute};
        if (!attribute.name || !attribute.text ||
            !(element.first_attribute = txb_document_copy_node(table, attribute)))
            return false;
    }
    return element.name && txb_document_add_node(&converter->builder, element);
}

static void XMLCALL on_element_start(void *user, const char *name, const char **attributes)
{
    xml_converter *converter = user;
    if (!converter->has_failed)
        stop_unless(converter, flush_text(converter) && add_element(converter, name, attributes));
}

static void XMLCALL on_element_end(void *user, const char * /* name */)
{
    xml_converter *converter = user;
    if (converter->has_failed)
        return;
    stop_unless(converter, flush_text(converter));
    converter->builder.depth--;
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    xml_converter *converter = user;
    txb_table *table = converter->builder.table;
    if (!converter->has_failed)
        stop_unless(converter, txb_table_charge_memory(table, (size_t)length) &&
                                   txb_append(table->env, &converter->text, text, (size_t)length));
}

/* Expat would omit the text of an entity that an external DTD may declare. */
static void XMLCALL on_skipped_entity(void *user, const char *name, int is_parameter_entity)
{
    xml_converter *converter = user;
    if (!converter->has_failed && !is_parameter_entity)
        stop_unless(converter,
                    TXB_TABLE_FAIL(converter->builder.table, get_line(converter),
                                   "the entity '%.80s' is not declared in this file", name));
}

static int XMLCALL on_external_entity(XML_Parser parser, const char * /* context */,
                                      const char * /* base */, const char *system_id,
                                      const char * /* public_id */)
{
    xml_converter *converter = XML_GetUserData(parser);
    txb_table_record_failure(converter->builder.table, get_line(converter),
                             "the external entity '%.80s' is not read; put its text in this file",
                             system_id);
    converter->has_failed = true;
    return XML_STATUS_ERROR;
}

static bool run_parser(xml_converter *converter, const char *text)
{
    txb_table *table = converter->builder.table;
    XML_Parser parser = converter->parser;
    XML_SetUserData(parser, converter);
    XML_SetElementHandler(parser, on_element_start, on_element_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetSkippedEntityHandler(parser, on_skipped_entity);
    XML_SetExternalEntityRefHandler(parser, on_external_entity);
    bool is_parsed = XML_Parse(parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    if (is_parsed || converter->has_failed)
        return !converter->has_failed;
    enum XML_Error error = XML_GetErrorCode(parser);
    return error == XML_ERROR_NO_MEMORY
               ? TXB_FAIL_MEMORY(table->env)
               : TXB_TABLE_FAIL(table, get_line(converter), "not valid XML: %s",
                                XML_ErrorString(error));
}

const txb_node *txb_parse_xml_root(txb_table *table, const char *text, const char *root_name)
{
    xml_converter converter = {};
    if (!txb_document_init(&converter.builder, table))
        return nullptr;
    converter.parser = XML_ParserCreate("UTF-8"); /* overrides the declaration */
    bool is_parsed = converter.parser ? run_parser(&converter, text) : TXB_FAIL_MEMORY(table->env);
    XML_ParserFree(converter.parser);
    if (!is_parsed)
        return nullptr;
    const txb_node *root = converter.builder.root->first_child;
    if (txb_node_has_name(root, root_name))
        return root;
    txb_table_record_failure(table, root->line, "expected the root element <%s>, not <%.80s>",
                             root_name, root->name);
    return nullptr;
}

txb_slice txb_find_xml_encoding(txb_slice bytes)
{
    txb_slice declaration = txb_slice_split(&bytes, ">");
    if (!txb_slice_is(txb_slice_split(&declaration, " "), "<?xml"))
        return txb_slice_of(nullptr);
    while (declaration.length) {
        txb_slice name = txb_slice_split(&declaration, "=");
        txb_slice_split(&declaration, "\"'");
        txb_slice value = txb_slice_split(&declaration, "\"'");
        /* A declaration that is legible as ASCII is not in UTF-16, though .NET often says so. */
        if (txb_slice_is(name, "encoding") && !txb_slice_is(value, "UTF-16"))
            return value;
    }
    return txb_slice_of(nullptr);
}
