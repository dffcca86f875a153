/* Which branch of a selector a key leads to. */
#ifndef TXB_CATALOG_MESSAGE_BRANCH_H
#define TXB_CATALOG_MESSAGE_BRANCH_H

#include "catalog/message.h"

/* Values are compared as numbers if `selector` has a plural rule. */
bool txb_branch_keys_equal(const txb_selector *selector, txb_branch_key a, txb_branch_key b);

/* The plural form of what matches `key`, or TXB_PLURAL_OTHER if that is not a number. */
txb_plural_category txb_get_key_form(const txb_selector *selector, txb_branch_key key);

/* Returns the branch with that key, else the one for a number's form, else the default. */
const txb_branch *txb_choose_branch(const txb_message_node *node, txb_branch_key key);

#endif
