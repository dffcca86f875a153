#include "baked/message.h"

#include <stdio.h>

#include "base/plural_expression.h"

/* What a selector's keys are compared with. */
typedef struct selection {
    const char *text; /* NULL if nothing but the default matches */
    txb_plural_operands number;
    uint64_t form;
} selection;

const texbake_baked_value *txb_baked_find_value(txb_baked_arguments arguments, const char *name)
{
    for (size_t i = 0; arguments.values && i < arguments.count; i++) {
        if (arguments.values[i].name && strcmp(arguments.values[i].name, name) == 0)
            return &arguments.values[i];
    }
    return nullptr;
}

static const char *get_selector_text(const texbake_baked_value *value)
{
    return value->number ? value->number : value->text;
}

const char *txb_baked_get_value_text(const texbake_baked_value *value, int offset,
                                     char buffer[TXB_BAKED_NUMBER_BYTES])
{
    const char *text = offset ? get_selector_text(value) : nullptr;
    txb_plural_operands number;
    if (!text || !txb_parse_plural_operands(text, &number))
        return value->text;
    number = txb_subtract_plural_offset(number, offset);
    (void)snprintf(buffer, TXB_BAKED_NUMBER_BYTES, "%s%llu%.20s", number.is_negative ? "-" : "",
                   (unsigned long long)number.n, text + strcspn(text, "."));
    return buffer;
}

static selection evaluate_selector(const texbake_selector *selector, txb_baked_arguments arguments)
{
    const texbake_baked_value *value = txb_baked_find_value(arguments, selector->argument);
    selection result = {.text = value ? get_selector_text(value) : nullptr, .form = UINT64_MAX};
    if (!result.text || !selector->plural_rule)
        return result;
    if (!txb_parse_plural_operands(result.text, &result.number))
        return (selection){};
    txb_evaluate_plural_expression(selector->plural_rule,
                                   txb_subtract_plural_offset(result.number, selector->offset),
                                   &result.form);
    return result;
}

static bool matches_key(const texbake_selector *selector, const selection *selected,
                        texbake_variant_key key)
{
    if (!key.value)
        return key.form < 0 || (selected->text && selected->form == (uint64_t)key.form);
    if (!selected->text || !selector->plural_rule)
        return selected->text && strcmp(selected->text, key.value) == 0;
    txb_plural_operands number;
    return txb_parse_plural_operands(key.value, &number) &&
           txb_plural_operands_equal(number, selected->number);
}

static const texbake_variant *find_variant(const texbake_message *message,
                                           txb_baked_arguments arguments, size_t *missing_count)
{
    selection selections[TEXBAKE_MAX_MESSAGE_SELECTORS];
    for (size_t i = 0; i < message->selector_count; i++) {
        selections[i] = evaluate_selector(&message->selectors[i], arguments);
        *missing_count += !selections[i].text;
    }
    const texbake_variant *variant = message->variants;
    for (; variant < message->variants + message->variant_count - 1; variant++) {
        size_t i = 0;
        while (i < message->selector_count &&
               matches_key(&message->selectors[i], &selections[i], variant->keys[i]))
            i++;
        if (i == message->selector_count)
            break;
    }
    return variant;
}

const texbake_baked_string *txb_baked_select_variant(const texbake_baked *atlas,
                                                     const texbake_baked_string *string,
                                                     txb_baked_arguments arguments,
                                                     size_t *missing_count)
{
    /* A table's plural form may have selectors of its own, and those variants have none. */
    for (int level = 0; level < 2 && string->message; level++) {
        size_t unset_count = 0;
        const texbake_baked_string *variant =
            &atlas->strings[find_variant(string->message, arguments, &unset_count)->string];
        if (variant == string) /* a plain string that shares its key with plural forms */
            break;
        *missing_count += unset_count;
        string = variant;
    }
    return string;
}
