/* The rows of `scripts/bench atlas`. Each writes its files in the working directory, prints its
 * results, and returns false if a process fails. */
#ifndef BENCH_ATLAS_BENCHMARKS_H
#define BENCH_ATLAS_BENCHMARKS_H

#include <stddef.h>

typedef struct font_file {
    const char *name, *path;
} font_file;

typedef struct bench_setup {
    const char *texbake; /* the path of the command */
    const font_file *fonts;
    size_t font_count;
} bench_setup;

#define LATIN_CHARSET "U+20-7E,U+A0-17F" /* 319 characters */

typedef bool benchmark(const bench_setup *setup);
benchmark run_latin_benchmark, run_all_characters_benchmark, run_ideograph_benchmark,
    run_msdf_benchmark, run_load_benchmark;

/* Measures one font, prints the details on the current line, and returns the speed ratio of
 * texbake to the peer. Returns 0 on failure. */
typedef double font_measurement(const bench_setup *setup, const font_file *font);

/* Prints a line for each font, and then the worst ratio. */
bool measure_each_font(const bench_setup *setup, font_measurement *measure);

/* The shortest of `round_count` runs in milliseconds, or 0 if one fails. */
double time_fastest_run(const char *const *command, int round_count);

/* 0 if there is no such file. */
size_t get_file_size(const char *path);

#endif
