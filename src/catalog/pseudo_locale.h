/* Pseudo-localization: accented and longer text, which shows a box that is too small or a string
 * that bypasses the tables before any translation exists. */
#ifndef TXB_CATALOG_PSEUDO_LOCALE_H
#define TXB_CATALOG_PSEUDO_LOCALE_H

#include "catalog/message.h"

#define TXB_PSEUDO_LOCALE "en-XA"

/* Sets `result`, in scratch memory and followed by a zero byte. Only the literal text of `message`
 * changes: placeholders, selectors, markup tags and icon names stay. A malformed message is
 * returned as it is. */
bool txb_pseudo_localize(txb_env *env, txb_slice message, txb_message_options options,
                         txb_slice *result);

#endif
