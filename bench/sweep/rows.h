/* The features that the sweep times. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include <stddef.h>

#define SWEEP_TEXT "sweep-text.txt"
#define SWEEP_OUTPUT "sweep-output"

/* Each pair is for the usual size, and then for ten times the work. */
typedef struct row {
    const char *name;
    const char *language; /* of the strings in SWEEP_TEXT */
    const char *font;     /* has every glyph of them, and goes last in the chain */
    size_t string_counts[2];
    const char *before, *after; /* around each string */
    const char *options;        /* these and the next are separated by spaces */
    const char *more_options[2];
} row;

extern const row rows[];
extern const size_t row_count;

#endif
