/* Times each feature through the library and the command, at a usual size and at ten times that.
 * It has no peer: it is for finding what is slow, or grows faster than its input.
 *
 * usage: texbake-bench-sweep PATH_TO_TEXBAKE [PART_OF_A_NAME] */
#include <stdio.h>
#include <string.h>

#include "corpus.h"
#include "process.h"
#include "rows.h"
#include "with_library.h"

constexpr int RUNS = 3;
constexpr int LINE_BYTES = 8192;
constexpr int MAX_ARGUMENTS = 128;

typedef struct result {
    library_times library;
    double command; /* in milliseconds too */
} result;

/* Once the real strings run out they come again with a number, so that each is still new text. */
static bool write_text(const row *feature, corpus strings, size_t count)
{
    FILE *file = strings.count ? fopen(SWEEP_TEXT, "w") : nullptr;
    if (!file)
        return false;
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(file, "%s%s%.0zu%s", feature->before, strings.strings[i % strings.count],
                      i / strings.count, feature->after);
    }
    return fclose(file) == 0;
}

static double get_min_time(double best, double time)
{
    return best == 0 || time < best ? time : best;
}

static result measure(const char *texbake, const row *feature, int scale)
{
    char line[LINE_BYTES];
    (void)snprintf(line, sizeof line, "%s %s --font %s --quiet --missing box", feature->options,
                   feature->more_options[scale], feature->font);
    char *arguments[MAX_ARGUMENTS] = {};
    const char *command[MAX_ARGUMENTS + 1] = {texbake};
    char *rest = line;
    for (size_t i = 0; i + 1 < MAX_ARGUMENTS; i++)
        command[i + 1] = arguments[i] = strtok_r(i ? nullptr : line, " ", &rest);

    result best = {};
    for (int run = 0; run < RUNS; run++) {
        time_process((const char *const[]){"rm", "-rf", SWEEP_OUTPUT, nullptr});
        library_times times = time_library(arguments);
        best = (result){{get_min_time(best.library.cold, times.cold),
                         get_min_time(best.library.warm, times.warm)},
                        get_min_time(best.command, time_process(command) / 1e3)};
    }
    return best;
}

static void print_pair(double usual, double tenfold)
{
    if (usual > 0 && tenfold > 0)
        printf(" %7.2f, %7.2f%s |", usual, tenfold, tenfold > 15 * usual ? " (!)" : "");
    else
        printf(" failed |");
}

static void run_row(const char *texbake, const row *feature)
{
    char catalogue[64];
    (void)snprintf(catalogue, sizeof catalogue, "%s/LC_MESSAGES/gtk30.mo", feature->language);
    corpus strings = corpus_load(catalogue, feature->font, 12, 30);
    result results[2] = {};
    for (int scale = 0; scale < 2; scale++) {
        if (write_text(feature, strings, feature->string_counts[scale]))
            results[scale] = measure(texbake, feature, scale);
    }
    corpus_free(&strings);

    printf("| %-24s |", feature->name);
    print_pair(results[0].library.cold, results[1].library.cold);
    print_pair(results[0].library.warm, results[1].library.warm);
    print_pair(results[0].command, results[1].command);
    printf("\n");
    (void)fflush(stdout);
}

int main(int count, char **arguments)
{
    if (count < 2) {
        (void)fputs("usage: texbake-bench-sweep PATH_TO_TEXBAKE [PART_OF_A_NAME]\n", stderr);
        return 2;
    }
    printf(
        "Milliseconds at the usual size and at ten times that; (!) marks growth past 15 times.\n\n"
        "| feature | library, cold | library, warm | command |\n|---|---|---|---|\n");
    for (size_t i = 0; i < row_count; i++) {
        if (count == 2 || strstr(rows[i].name, arguments[2]))
            run_row(arguments[1], &rows[i]);
    }
    return 0;
}
