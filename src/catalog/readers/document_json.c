/* Parses JSON with cJSON. */
#include <string.h>

#include "catalog/readers/document.h"
#include "platform/json_lock.h"

/* Overwrites the comments after `text` with spaces, and returns the next token. */
static char *erase_comments(char *text)
{
    for (;;) {
        text += strspn(text, " \t\n");
        if (text[0] != '/' || !txb_is_one_of(text[1], "/*"))
            return text;
        const char *end = text[1] == '/' ? text + strcspn(text, "\n") : txb_find_comment_end(text);
        if (!end)
            return text;
        for (; text < end; text++)
            *text = *text == '\n' ? '\n' : ' ';
    }
}

/* Overwrites comments and trailing commas with spaces, so that line numbers stay the same. Stops at
 * an unclosed string or comment, which cJSON then reports. */
static void erase_extensions(char *text)
{
    char previous = '[';
    for (text = erase_comments(text); *text && *text != '/';) {
        const char *end = *text == '"' ? txb_find_closing_quote(text) : text;
        if (!end)
            return;
        char *next = erase_comments(text + (end - text) + 1);
        if (*text == ',' && txb_is_one_of(*next, "]}") && !txb_is_one_of(previous, "[{,:"))
            *text = ' ';
        previous = *text;
        text = next;
    }
}

/* cJSON records no positions. Its names and strings are in the order of the text's string literals,
 * so a cursor that passes one literal for each finds their lines. */
typedef struct json_converter {
    txb_document_builder builder;
    const char *cursor;
    size_t line;
} json_converter;

static const char *take_string(json_converter *converter, const char *string)
{
    for (; *converter->cursor != '"'; converter->cursor++)
        converter->line += *converter->cursor == '\n';
    for (const char *end = txb_find_closing_quote(converter->cursor); converter->cursor <= end;)
        converter->line += *converter->cursor++ == '\n';
    return txb_copy_text(converter->builder.table->env, string);
}

static const char *convert_scalar(json_converter *converter, const cJSON *value)
{
    if (cJSON_IsString(value))
        return take_string(converter, value->valuestring);
    if (cJSON_IsNumber(value))
        return txb_format(converter->builder.table->env, "%d", value->valueint);
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    return "";
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool convert_value(json_converter *converter, const cJSON *value)
{
    bool is_container = cJSON_IsObject(value) || cJSON_IsArray(value);
    bool is_text = cJSON_IsString(value) || cJSON_IsNull(value);
    txb_node node = {.kind = is_container ? TXB_DOCUMENT_CONTAINER : TXB_DOCUMENT_LITERAL};
    node.kind = is_text ? TXB_DOCUMENT_TEXT : node.kind;
    if ((value->string && !(node.name = take_string(converter, value->string))) ||
        (!is_container && !(node.text = convert_scalar(converter, value))))
        return false;
    node.line = converter->line;
    if (!txb_document_add_node(&converter->builder, node))
        return false;
    for (const cJSON *child = value->child; child; child = child->next) {
        if (!convert_value(converter, child))
            return false;
    }
    converter->builder.depth -= is_container;
    return true;
}

const txb_node *txb_parse_json_document(txb_table *table, char *text)
{
    erase_extensions(text);
    txb_json_error error;
    cJSON *value = txb_json_parse_locked(txb_slice_of(text), &error);
    if (!value) {
        txb_table_record_failure(table, error.place.line, "%s", error.problem);
        return nullptr;
    }
    json_converter converter = {.cursor = text, .line = 1};
    bool is_converted =
        txb_document_init(&converter.builder, table) && convert_value(&converter, value);
    cJSON_Delete(value);
    return is_converted ? converter.builder.root : nullptr;
}
