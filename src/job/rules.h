/* How the options of a job depend on one another. */
#ifndef TXB_JOB_RULES_H
#define TXB_JOB_RULES_H

#include "job/option.h"

/* Whether the option has an effect beside the config's other options. */
bool txb_option_is_applicable(const txb_job_config *config, const txb_option *option);

/* Rejects options that have no effect or that conflict, and sets the fields that follow from the
 * options. */
bool txb_config_validate(txb_env *env, txb_job_config *config);

/* The part of that which does not require a text or an output. */
bool txb_config_validate_style(txb_env *env, txb_job_config *config);

#endif
