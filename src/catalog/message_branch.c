#include "catalog/message_branch.h"

#include "base/plural_expression.h"

static bool parse_number(txb_slice text, txb_plural_operands *number)
{
    char terminated[64] = {};
    return text.length && text.length < sizeof terminated &&
           txb_parse_plural_operands(memcpy(terminated, text.text, text.length), number);
}

bool txb_branch_keys_equal(const txb_selector *selector, txb_branch_key a, txb_branch_key b)
{
    if (a.kind != b.kind || a.kind == TXB_KEY_DEFAULT)
        return a.kind == b.kind;
    if (a.kind == TXB_KEY_FORM)
        return a.form == b.form;
    txb_plural_operands first;
    txb_plural_operands second;
    if (selector->rule && parse_number(a.value, &first) && parse_number(b.value, &second))
        return txb_plural_operands_equal(first, second);
    return txb_slices_match(a.value, b.value);
}

txb_plural_category txb_get_key_form(const txb_selector *selector, txb_branch_key key)
{
    txb_plural_operands number;
    uint64_t form = key.kind == TXB_KEY_FORM ? key.form : TXB_PLURAL_OTHER;
    if (key.kind == TXB_KEY_VALUE && selector->rule && parse_number(key.value, &number))
        txb_evaluate_plural_expression(selector->rule->expression,
                                       txb_subtract_plural_offset(number, selector->offset), &form);
    return (txb_plural_category)form;
}

static const txb_branch *find_branch(const txb_message_node *node, txb_branch_key key)
{
    for (size_t i = 0; i < node->branches.count; i++) {
        if (txb_branch_keys_equal(&node->selector, node->branches.items[i].key, key))
            return &node->branches.items[i];
    }
    return nullptr;
}

const txb_branch *txb_choose_branch(const txb_message_node *node, txb_branch_key key)
{
    const txb_branch *branch = find_branch(node, key);
    if (!branch && key.kind == TXB_KEY_VALUE)
        branch =
            find_branch(node, (txb_branch_key){.kind = TXB_KEY_FORM,
                                               .form = txb_get_key_form(&node->selector, key)});
    return branch ? branch : find_branch(node, (txb_branch_key){});
}
