/* Strings that can be drawn, but probably not as they were meant. */
#ifndef TXB_JOB_STRING_LINT_H
#define TXB_JOB_STRING_LINT_H

#include "job/string_set.h"

/* Adds notes on tags that are not read as markup, and on \n. */
bool txb_lint_strings(texbake_job *job, const txb_string_set *set);

#endif
