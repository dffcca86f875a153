/* What the command shows on standard error: progress and diagnostics. */
#ifndef TXB_CLI_TERMINAL_H
#define TXB_CLI_TERMINAL_H

#include "job/job.h"

typedef struct progress_line {
    bool is_enabled;
    double next_time;
    int column_count; /* that the line covers now */
} progress_line;

/* The line appears only on a terminal, and not in a job's first second. */
progress_line progress_line_create(bool is_quiet);

/* `user` is the progress_line. */
texbake_job_progress_callback progress_line_update;

void progress_line_clear(progress_line *line);

void print_note(bool is_quiet, const char *format, ...) TXB_PRINTF(2, 3);

/* Prints every diagnostic but the job's own failure. */
bool print_diagnostics(txb_env *env, const texbake_job *job);

#endif
