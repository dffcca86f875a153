/* Times whole processes that turn a table of real strings into PNG files, in the working directory.
 *
 * usage: texbake-bench-tables PATH_TO_TEXBAKE */
#include <stdio.h>

#include "corpus.h"
#include "formats.h"
#include "process.h"

constexpr int STRINGS = 10000;
constexpr int RUNS = 3;

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, nullptr})
#define OUTPUT "table-output"

static void remove_output(void)
{
    time_process(COMMAND("rm", "-rf", OUTPUT));
}

/* Prints the fastest of some runs, and gives its seconds. */
static double row(const char *name, const char *const *command, bool starts_clean)
{
    cost best = {};
    for (int run = 0; run < RUNS; run++) {
        if (starts_clean)
            remove_output();
        cost spent = measure_process(command);
        if (spent.seconds == 0) {
            printf("| %s | failed | | | |\n", name);
            return 0;
        }
        best = run == 0 || spent.seconds < best.seconds ? spent : best;
    }
    printf("| %s | %.3f | %.2f | %.2f | %.0f |\n", name, best.seconds, best.user_seconds,
           best.system_seconds, best.megabytes);
    (void)fflush(stdout);
    return best.seconds;
}

/* Once the real strings run out they come again with a number, so that each is still new text. */
static bool write_lines(const char *path, size_t count)
{
    static const char *const catalogues[] = {
        "de/LC_MESSAGES/freeciv-core.mo", "fr/LC_MESSAGES/freeciv-core.mo",
        "es/LC_MESSAGES/freeciv-core.mo", "pl/LC_MESSAGES/freeciv-core.mo"};
    const size_t catalogue_count = sizeof catalogues / sizeof *catalogues;
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    bool has_strings = true;
    for (size_t i = 0; i < catalogue_count && has_strings; i++) {
        corpus real = corpus_load(catalogues[i], BENCH_FONT, 4, 40);
        has_strings = real.count > 0;
        for (size_t j = 0; has_strings && j < count / catalogue_count; j++) {
            if (j < real.count)
                (void)fprintf(file, "%s\n", real.strings[j]);
            else
                (void)fprintf(file, "%s %zu\n", real.strings[j % real.count], j / real.count);
        }
        corpus_free(&real);
    }
    return fclose(file) == 0 && has_strings;
}

static bool write_project(void)
{
    FILE *file = fopen("table-project.json", "w");
    if (!file)
        return false;
    (void)fputs(
        "{\"format\": \"texbake-project\", \"version\": 1, \"jobs\": [{\"name\": \"labels\", "
        "\"placeholder-syntax\": \"none\", "
        "\"strings\": \"table.txt\", \"size\": 24, \"output\": \"" OUTPUT "\"}]}\n",
        file);
    return fclose(file) == 0;
}

static void print_ratio(const char *name, double part, double whole, const char *unit)
{
    if (part > 0 && whole > 0)
        printf("- %s: %.2f%s\n", name, part / whole, unit);
    else
        printf("- %s: not measured\n", name);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        (void)fputs("usage: texbake-bench-tables PATH_TO_TEXBAKE\n", stderr);
        return 2;
    }
    if (!write_lines("table.txt", STRINGS) ||
        !write_lines("table-long.txt", 10 * (size_t)STRINGS) || !write_project()) {
        (void)fputs("cannot write the tables, which need freeciv-data\n", stderr);
        return 1;
    }
#define LABELS(...)                                                      \
    COMMAND(arguments[1], "--quiet", "--font", BENCH_FONT, "-o", OUTPUT, \
            "--placeholder-syntax=none", __VA_ARGS__)
    const char *const *project =
        COMMAND(arguments[1], "--quiet", "--project", "table-project.json");

    printf("| work | seconds | user | system | peak MB |\n|---|---|---|---|---|\n");
    double peer = 0;
#ifdef BENCH_PANGO_LOOP
    peer = row("10,000 strings, Pango + Cairo",
               COMMAND(BENCH_PANGO_LOOP, BENCH_FONT, "table.txt", OUTPUT), true);
#endif
    double own = row("10,000 strings", LABELS("--strings=table.txt", "--size=24"), true);
    double alone = row("10,000 strings, one thread",
                       LABELS("--strings=table.txt", "--size=24", "--threads=1"), true);
    row("10,000 strings, 4 times the pixels", LABELS("--strings=table.txt", "--size=48"), true);
    row("10,000 strings in sheets", LABELS("--strings=table.txt", "--size=24", "--sheet"), true);
    double full = row("10,000 strings, as a project", project, true);
    double again = row("the project again, with nothing changed", project, false);
    double tenfold = row("100,000 strings", LABELS("--strings=table-long.txt", "--size=24"), true);
    remove_output();

    printf("\n");
    print_ratio("speed beside Pango + Cairo", peer, own, "x");
    print_ratio("the same on one thread", peer, alone, "x");
    print_ratio("time of 100,000 strings beside 10,000", tenfold, own, "x");
    print_ratio("rebuild with nothing changed", 100 * again, full, "% of the full build");
    print_format_scaling(arguments[1], STRINGS);
    return 0;
}
