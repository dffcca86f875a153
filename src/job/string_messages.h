/* Parses a job's strings as messages, and compares each with its source. */
#ifndef TXB_JOB_STRING_MESSAGES_H
#define TXB_JOB_STRING_MESSAGES_H

#include "catalog/plural.h"
#include "job/messages.h"
#include "job/string_set.h"

/* Set the first three members, and zero the rest. */
typedef struct txb_message_collector {
    texbake_job *job;
    const char *source_locale;
    const char *locale; /* of the strings that are added next */
    TXB_ARRAY(txb_table_string) strings;
    txb_string_summary skipped; /* by --label-placeholders skip */
    txb_plural_rule_cache rule_cache;
    bool is_pseudo_locale; /* each message is pseudo-localized first */
} txb_message_collector;

/* Sets the string's message members, and appends it. For labels, a message without placeholders
 * becomes one literal string for each variant. */
bool txb_collect_message(txb_message_collector *collector, txb_table_string string);

/* The string as the library's bake and layout take it. */
texbake_source_string txb_get_source_string(const txb_table_string *string);

#endif
