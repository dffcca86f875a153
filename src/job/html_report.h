/* Collects the strings of a job, with their pictures and errors, for its --preview. */
#ifndef TXB_JOB_HTML_REPORT_H
#define TXB_JOB_HTML_REPORT_H

#include "export/strings_preview.h"
#include "job/string_set.h"

/* Set `job`, and zero the rest. */
typedef struct txb_html_report {
    texbake_job *job;
    const char *locale; /* of the strings that are added next */
    TXB_ARRAY(txb_preview_string) strings;
} txb_html_report;

/* The job's diagnostics from the index `first_diagnostic` on are the string's errors. */
bool txb_html_report_add_string(txb_html_report *report, const txb_table_string *string,
                                const texbake_style *style, size_t first_diagnostic);

/* Adds the page to the job's outputs, as its --preview. */
bool txb_html_report_write(const txb_html_report *report);

#endif
