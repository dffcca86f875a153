/* Reads the selectors and variants that version 2 of the file adds to a string. */
#include "baked/loader.h"
#include "base/plural_expression.h"

static void read_selector(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    texbake_selector *selector = item;
    *selector =
        (texbake_selector){.argument = txb_baked_load_string(load, &row->fields, "argument"),
                           .offset = txb_baked_load_offset(load, &row->fields)};
    if (txb_baked_has_member(&row->fields, "plural_rule"))
        selector->plural_rule = txb_baked_load_string(load, &row->fields, "plural_rule");
    if (selector->plural_rule && !txb_evaluate_plural_expression(
                                     selector->plural_rule, (txb_plural_operands){}, &(uint64_t){}))
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA,
                       "\"plural_rule\" is not a valid expression");
}

static void read_key(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    texbake_variant_key *key = item;
    *key = (texbake_variant_key){.form = -1};
    if (*row->value.text == '"')
        key->value = txb_baked_load_text(load, row->value);
    else if (*row->value.text != 'n') /* null is the default */
        key->form = txb_baked_to_integer(&load->reader, row->value, 0, TXB_BAKED_MAX_LENGTH);
}

/* Returns the index of a string. `key` is NULL if loading it has failed. */
static size_t require_string(txb_baked_loader *load, const char *locale, const char *key)
{
    const texbake_baked_string *string = texbake_baked_find_string(load->atlas, locale, key);
    if (!string)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA,
                       "a variant names the string \"%s\", which %s lacks", key ? key : "", locale);
    return string ? (size_t)(string - load->atlas->strings) : 0;
}

static bool check_count(txb_baked_loader *load, const char *key, size_t count, size_t min,
                        size_t max)
{
    if (count < min || count > max)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA,
                       "\"%s\" has %zu items, and must have from %zu to %zu", key, count, min, max);
    return !txb_baked_has_failed(load);
}

void txb_baked_load_message(txb_baked_loader *load, const char *locale, const txb_baked_row *row)
{
    texbake_message *message = txb_baked_load_memory(load, 1, sizeof *message);
    if (!message)
        return;
    *message = (texbake_message){};
    message->selectors =
        txb_baked_load_rows(load, txb_baked_load_array(load, &row->fields, "selectors"),
                            read_selector, sizeof *message->selectors, &message->selector_count);
    txb_baked_iterator rows =
        txb_baked_iterate(txb_baked_load_array(load, &row->fields, "variants"));
    message->variant_count = rows.remaining_count;
    if (!check_count(load, "selectors", message->selector_count, 1,
                     TEXBAKE_MAX_MESSAGE_SELECTORS) ||
        !check_count(load, "variants", message->variant_count, 1, TEXBAKE_MAX_MESSAGE_VARIANTS))
        return;
    texbake_variant *variant = txb_baked_load_memory(load, message->variant_count, sizeof *variant);
    message->variants = variant;
    for (txb_baked_row item; !txb_baked_has_failed(load) && txb_baked_next_row(load, &rows, &item);
         variant++) {
        size_t key_count = 0;
        variant->keys = txb_baked_load_rows(load, txb_baked_load_array(load, &item.fields, "keys"),
                                            read_key, sizeof *variant->keys, &key_count);
        check_count(load, "keys", key_count, message->selector_count, message->selector_count);
        variant->string =
            require_string(load, locale, txb_baked_load_string(load, &item.fields, "string"));
    }
    size_t index = require_string(load, locale, txb_baked_load_key(load, row->value));
    load->strings[index].message = message;
}
