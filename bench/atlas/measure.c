#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "benchmarks.h"
#include "process.h"

bool measure_each_font(const bench_setup *setup, font_measurement *measure)
{
    double worst_ratio = HUGE_VAL;
    const char *worst_font = "";
    for (size_t i = 0; i < setup->font_count; i++) {
        const font_file *font = &setup->fonts[i];
        printf("  %-18s", font->name);
        double ratio = measure(setup, font);
        printf(" %6.1fx\n", ratio);
        if (ratio == 0 || fflush(stdout) != 0)
            return false;
        if (ratio < worst_ratio) {
            worst_ratio = ratio;
            worst_font = font->name;
        }
    }
    printf("  worst: %.1fx, in %s\n", worst_ratio, worst_font);
    return true;
}

double time_fastest_run(const char *const *command, int round_count)
{
    double fastest = HUGE_VAL;
    for (int round = 0; round < round_count; round++)
        fastest = fmin(fastest, time_process(command) / 1e3);
    return fastest;
}

size_t get_file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}
