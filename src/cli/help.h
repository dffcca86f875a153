/* Prints the versions, and the option table in three forms, on standard output. */
#ifndef TXB_CLI_HELP_H
#define TXB_CLI_HELP_H

#include "base/env.h"

bool print_versions(txb_env *env);
void print_help(void);
void print_man_page(void);
void print_markdown_options(void);

#endif
