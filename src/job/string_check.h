/* Checks each string for missing glyphs, wrong placeholders and overflow. */
#ifndef TXB_JOB_STRING_CHECK_H
#define TXB_JOB_STRING_CHECK_H

#include "job/string_set.h"

/* The code of the failure that follows the diagnostics of individual strings. */
#define TXB_STRING_ERRORS_CODE "string-errors"

/* Whether txb_check_strings() would find no error in a string that has these metrics. */
bool txb_string_passes_checks(const txb_job_config *config, const txb_table_string *string,
                              const texbake_metrics *metrics);

/* Adds a diagnostic for every error, and fails if there is any. Adds the job's --preview to its
 * outputs either way. `styles` has one for each locale. */
bool txb_check_strings(texbake_job *job, const txb_string_set *set, const texbake_style *styles);

/* Adds the note that ends a successful --check, if the job is one. */
bool txb_note_check_passed(texbake_job *job, const txb_string_set *set);

#endif
