/* Makes a Fluent message self-contained. */
#ifndef TXB_CATALOG_MESSAGE_REFERENCES_H
#define TXB_CATALOG_MESSAGE_REFERENCES_H

#include "catalog/message.h"

/* Returns `text` with the terms and messages that it refers to written out, still in Fluent's
 * syntax. Returns `text` itself if it has no references, and NULL if txb_parse_message() fails. */
const char *txb_inline_fluent_references(txb_env *env, const char *text,
                                         txb_message_resolver *resolve, const void *user);

#endif
