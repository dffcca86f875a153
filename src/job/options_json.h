#ifndef TXB_JOB_OPTIONS_JSON_H
#define TXB_JOB_OPTIONS_JSON_H

#include "job/options.h"

/* See texbake_job_describe_options(). The text is in scratch memory, and ends with a zero byte. */
bool txb_format_options_json(txb_env *env, txb_slice *text);

#endif
