#include "base/json_write.h"

#include <stdlib.h>
#include <string.h>

#include "base/decimal.h"

constexpr int CHUNK_SIZE = 64 << 10;
constexpr int MAX_NAME_LENGTH = 32; /* of a row's field */
constexpr int MAX_ROW_LENGTH =
    8 + TXB_JSON_MAX_FIELD_COUNT * (MAX_NAME_LENGTH + TXB_MAX_DECIMAL_LENGTH + 8);

/* Stands for a table in cJSON's output, before the table's index. cJSON escapes it in strings. */
constexpr char TABLE_MARKER = '\x01';

typedef struct json_output {
    txb_env *env;
    txb_string text;
    txb_chunk_writer *write; /* NULL to collect all the text */
    void *user;
} json_output;

static inline char *write_text(char *out, const char *text)
{
    size_t length = strlen(text);
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): more text follows */
    return (char *)memcpy(out, text, length) + length;
}

static inline char *write_value(char *out, txb_json_field field)
{
    return field.is_boolean ? write_text(out, field.value != 0 ? "true" : "false")
                            : txb_write_decimal(out, field.value);
}

static char *write_row(char *out, const txb_json_row *row)
{
    for (size_t i = 0; i < TXB_JSON_MAX_FIELD_COUNT && row->fields[i].name; i++) {
        out = i ? write_text(out, ", \"") : write_text(out, "{\"");
        const char *name = row->fields[i].name;
        for (size_t k = 0; k < MAX_NAME_LENGTH && name[k]; k++)
            *out++ = name[k];
        out = write_value(write_text(out, "\": "), row->fields[i]);
    }
    return write_text(out, "}");
}

static bool flush_chunk(json_output *output)
{
    txb_slice chunk = {output->text.items, output->text.count};
    output->text.count = 0;
    return output->write(output->user, chunk);
}

static bool write_table(json_output *output, txb_json_table table)
{
    txb_string *text = &output->text;
    bool is_empty = true;
    for (size_t i = 0; i < table.row_count; i++) {
        txb_json_row row = table.get_row(table.source, i);
        if (!row.fields->name)
            continue;
        if ((output->write && text->count >= CHUNK_SIZE && !flush_chunk(output)) ||
            !TXB_RESERVE(output->env, text, MAX_ROW_LENGTH))
            return false;
        char *out = text->items + text->count;
        *out++ = is_empty ? '[' : ',';
        text->count = (size_t)(write_row(write_text(out, "\n\t\t"), &row) - text->items);
        is_empty = false;
    }
    return txb_append_text(output->env, text, is_empty ? "[]" : "\n\t]");
}

/* Extrapolates from each table's last row, so that the text is seldom copied to grow. */
static size_t estimate_table_bytes(const txb_json *json)
{
    constexpr int SLACK_PER_ROW = 12;
    size_t size = MAX_ROW_LENGTH;
    for (size_t i = 0; i < json->tables.count; i++) {
        txb_json_table table = json->tables.items[i];
        char text[MAX_ROW_LENGTH];
        txb_json_row row =
            table.row_count ? table.get_row(table.source, table.row_count - 1) : (txb_json_row){};
        size += table.row_count * ((size_t)(write_row(text, &row) - text) + SLACK_PER_ROW);
    }
    return size;
}

static bool expand_tables(const txb_json *json, char *printed, json_output *output)
{
    size_t capacity =
        strlen(printed) + (output->write ? 2 * (size_t)CHUNK_SIZE : estimate_table_bytes(json));
    if (!TXB_RESERVE(json->env, &output->text, capacity))
        return false;
    for (char *marker; (marker = strchr(printed, TABLE_MARKER)) != nullptr;) {
        if (!txb_append(json->env, &output->text, printed, (size_t)(marker - printed)) ||
            !write_table(output, json->tables.items[strtoul(marker + 1, &printed, 10)]))
            return false;
    }
    return txb_append_text(json->env, &output->text, printed) &&
           txb_append_text(json->env, &output->text, "\n");
}

static bool write_document(txb_json *json, json_output *output)
{
    char *printed = json->failed ? nullptr : cJSON_Print(json->root);
    cJSON_Delete(json->root);
    bool is_written = printed ? expand_tables(json, printed, output) : TXB_FAIL_MEMORY(json->env);
    cJSON_free(printed);
    return is_written;
}

txb_json txb_json_start(txb_env *env, const char *format, int version)
{
    txb_json json = {.env = env, .root = cJSON_CreateObject()};
    txb_json_add_string(&json, json.root, "format", format);
    txb_json_add_fields(&json, json.root, &(txb_json_field){"version", version, false}, 1);
    return json;
}

bool txb_json_finish(txb_json *json, txb_slice *text)
{
    json_output output = {.env = json->env};
    bool is_written = write_document(json, &output);
    *text = (txb_slice){output.text.items, output.text.count};
    return is_written;
}

bool txb_json_stream(txb_json *json, txb_chunk_writer *write, void *user)
{
    json_output output = {.env = json->env, .write = write, .user = user};
    return write_document(json, &output) && flush_chunk(&output);
}

void txb_json_add_fields(txb_json *json, cJSON *object, const txb_json_field *fields, size_t count)
{
    char text[TXB_MAX_DECIMAL_LENGTH + 1];
    for (size_t i = 0; i < count; i++) {
        *write_value(text, fields[i]) = '\0';
        json->failed |= !cJSON_AddRawToObject(object, fields[i].name, text);
    }
}

void txb_json_add_string(txb_json *json, cJSON *object, const char *name, const char *value)
{
    json->failed |= !cJSON_AddStringToObject(object, name, value);
}

cJSON *txb_json_add_object(txb_json *json, cJSON *object, const char *name)
{
    cJSON *added = cJSON_AddObjectToObject(object, name);
    json->failed |= !added;
    return added;
}

cJSON *txb_json_add_array(txb_json *json, cJSON *object, const char *name)
{
    cJSON *added = cJSON_AddArrayToObject(object, name);
    json->failed |= !added;
    return added;
}

cJSON *txb_json_append_object(txb_json *json, cJSON *array)
{
    cJSON *added = array ? cJSON_CreateObject() : nullptr;
    json->failed |= !cJSON_AddItemToArray(array, added);
    return added;
}

void txb_json_append_number(txb_json *json, txb_string *text, double value)
{
    char digits[TXB_MAX_DECIMAL_LENGTH];
    json->failed = json->failed || !txb_append(json->env, text, digits,
                                               (size_t)(txb_write_decimal(digits, value) - digits));
}

void txb_json_add_table(txb_json *json, cJSON *object, const char *name, txb_json_table table)
{
    char marker[TXB_MAX_DECIMAL_LENGTH + 2] = {TABLE_MARKER};
    txb_write_integer(marker + 1, (int64_t)json->tables.count);
    json->failed = json->failed || !TXB_PUSH(json->env, &json->tables, table) ||
                   !cJSON_AddRawToObject(object, name, marker);
}

cJSON *txb_json_add_locale(txb_json *json, cJSON *locales, const char *name, bool right_to_left)
{
    cJSON *locale = txb_json_add_object(json, locales, name);
    txb_json_add_fields(json, locale, &(txb_json_field)TXB_BOOLEAN("right_to_left", right_to_left),
                        1);
    return txb_json_add_object(json, locale, "strings");
}
