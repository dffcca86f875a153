#include "baked/loader.h"

#include <string.h>

void *txb_baked_load_memory(txb_baked_loader *load, size_t count, size_t item_size)
{
    void *memory = txb_baked_allocate(load->atlas, count, item_size);
    if (!memory)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_MEMORY, "out of memory");
    return memory;
}

/* `raw` lies between two quotes in the text. */
static const char *decode_string(txb_baked_loader *load, txb_slice raw)
{
    cJSON *string = cJSON_ParseWithLength(raw.text - 1, raw.length + 2);
    if (!string) {
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "cannot decode the string \"%.*s\"",
                       TXB_SLICE_ARGS(raw));
        return nullptr;
    }
    size_t size = strlen(string->valuestring) + 1;
    char *copy = txb_baked_load_memory(load, size, 1);
    if (copy)
        memcpy(copy, string->valuestring, size);
    cJSON_Delete(string);
    return copy;
}

const char *txb_baked_load_text(txb_baked_loader *load, txb_baked_value string)
{
    return decode_string(load, txb_baked_get_raw_string(string));
}

const char *txb_baked_load_key(txb_baked_loader *load, txb_baked_value member)
{
    return decode_string(load, member.key);
}

const char *txb_baked_load_string(txb_baked_loader *load, const txb_baked_object *object,
                                  const char *key)
{
    txb_baked_value member = txb_baked_read_member(&load->reader, object, key, TXB_BAKED_STRING);
    return member.text ? txb_baked_load_text(load, member) : nullptr;
}

float txb_baked_load_length(txb_baked_loader *load, const txb_baked_object *object, const char *key)
{
    return txb_baked_read_number(&load->reader, object, key, -TXB_BAKED_MAX_LENGTH,
                                 TXB_BAKED_MAX_LENGTH);
}

int txb_baked_load_offset(txb_baked_loader *load, const txb_baked_object *object)
{
    return txb_baked_has_member(object, "offset")
               ? txb_baked_read_integer(&load->reader, object, "offset", 0, TXB_BAKED_MAX_LENGTH)
               : 0;
}

txb_baked_value txb_baked_load_array(txb_baked_loader *load, const txb_baked_object *object,
                                     const char *key)
{
    return txb_baked_read_member(&load->reader, object, key, TXB_BAKED_ARRAY);
}

bool txb_baked_next_row(txb_baked_loader *load, txb_baked_iterator *rows, txb_baked_row *row)
{
    if (!txb_baked_next_child(rows, &row->value))
        return false;
    txb_baked_read_object(&load->reader, row->value, &row->fields);
    return true;
}

void *txb_baked_load_rows(txb_baked_loader *load, txb_baked_value rows,
                          txb_baked_row_reader *read_row, size_t item_size, size_t *count)
{
    txb_baked_reader *reader = &load->reader;
    size_t row_count = txb_baked_count_children(rows);
    char *items =
        txb_baked_has_failed(load) ? nullptr : txb_baked_load_memory(load, row_count, item_size);
    if (!items)
        return nullptr;
    txb_slice outer_array_name = reader->array_name;
    size_t outer_row_index = reader->row_index;
    load->last_key = -1;
    reader->array_name = rows.key;
    txb_baked_iterator iterator = txb_baked_iterate(rows);
    txb_baked_row row;
    for (reader->row_index = 0;
         !txb_baked_has_failed(load) && txb_baked_next_row(load, &iterator, &row);
         reader->row_index++)
        read_row(load, &row, items + reader->row_index * item_size);
    reader->array_name = outer_array_name;
    reader->row_index = outer_row_index;
    if (count)
        *count = row_count;
    return items;
}
