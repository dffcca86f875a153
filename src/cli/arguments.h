#ifndef TXB_CLI_ARGUMENTS_H
#define TXB_CLI_ARGUMENTS_H

#include "job/config.h"

/* Parses a command line, without the program's name, into a validated config. */
bool parse_arguments(txb_env *env, char *const *arguments, txb_job_config *config);

#endif
