#ifndef BENCH_TABLES_FORMATS_H
#define BENCH_TABLES_FORMATS_H

/* Prints, for each table format, the time of --check for `string_count` strings and for ten times
 * as many. `command_path` is the path of texbake. */
void print_format_scaling(const char *command_path, int string_count);

#endif
