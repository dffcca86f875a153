/* The strings of a job's tables, ready to draw. */
#ifndef TXB_JOB_STRING_SET_H
#define TXB_JOB_STRING_SET_H

#include "catalog/catalog.h"
#include "job/job.h"

typedef struct txb_table_string {
    const char *key, *text;
    size_t length;                /* of the text */
    int width, height, max_lines; /* of its box, from its row, its key or the job; 0 for none */
    const char *file;
    size_t line;
    bool is_untranslated;             /* and so its text is the source's */
    const txb_catalog_string *origin; /* with its plural form, syntax and source text */

    /* Set by txb_collect_message(). The first three are as in texbake_source_string. */
    unsigned placeholder_syntax;
    const char *plural_locale;
    texbake_plural_form plural;
    bool is_malformed, has_placeholders;
    const char *finding, *finding_code; /* what is wrong with it as a message, or NULL */
} txb_table_string;

#define TXB_LABEL_PLACEHOLDER_CODE "placeholder-in-label"

typedef struct txb_table_locale {
    const char *name;          /* such as "pt-BR"; safe as a file name */
    txb_table_string *strings; /* in the tables' order */
    size_t count;
} txb_table_locale;

/* All of it is in scratch memory. */
typedef struct txb_string_set {
    txb_table_locale *locales;
    size_t locale_count;
} txb_string_set;

/* Reads and merges the tables, and applies --locale, the key filters and --untranslated. */
bool txb_load_strings(texbake_job *job, txb_string_set *set);

/* A style for each locale, with its language and its fonts open in the context. */
texbake_style *txb_open_locale_styles(txb_env *env, texbake_job *job, texbake_context *context,
                                      const txb_string_set *set);

/* A locale's style with a string's box. */
texbake_style txb_get_string_style(const texbake_style *locale_style,
                                   const txb_table_string *string);

#endif
