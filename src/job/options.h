/* Every option is declared once, in a table that serves the command line, JSON, help, the schema
 * and the editor. */
#ifndef TXB_JOB_OPTIONS_H
#define TXB_JOB_OPTIONS_H

#include "base/slice.h"
#include "job/option.h"

extern const txb_option txb_options[];
extern const size_t txb_option_count;

/* Returns NULL if there is no option of that name. */
const txb_option *txb_option_find(txb_slice name);

/* The option that a misspelled name most likely means, or NULL. */
const txb_option *txb_option_find_nearest(txb_slice name);

/* `name` must be that of an option. */
txb_option_origin txb_config_get_origin(const txb_job_config *config, const char *name);

/* Appends the name of every input of the job. */
bool txb_config_list_inputs(txb_env *env, const txb_job_config *config, txb_string_list *names);

/* The field of an option whose `path_role` is TXB_PATH_OUTPUT. */
const char **txb_config_get_output_field(txb_job_config *config, const txb_option *option);

#endif
