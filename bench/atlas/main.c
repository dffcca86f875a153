/* Times atlas jobs beside their peers. See benchmarks.h. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/math.h"
#include "benchmarks.h"

#define TRUETYPE TXB_TEST_FONTS "/truetype/"

static const font_file fonts[] = {
    {"DejaVu Sans", TRUETYPE "dejavu/DejaVuSans.ttf"},
    {"Inter", TRUETYPE "inter-vf/Inter.var.ttf"},
    {"Liberation Serif", TRUETYPE "liberation2/LiberationSerif-Regular.ttf"},
    {"Noto Sans", TRUETYPE "noto/NotoSans-Regular.ttf"},
    {"Noto Serif", TRUETYPE "noto/NotoSerif-Regular.ttf"},
    {"Open Sans", TRUETYPE "open-sans/OpenSans-Regular.ttf"},
    {"Roboto", TRUETYPE "roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"},
};

static const struct {
    const char *name;
    benchmark *run;
} benchmarks[] = {{"latin", run_latin_benchmark},
                  {"all", run_all_characters_benchmark},
                  {"cjk", run_ideograph_benchmark},
                  {"msdf", run_msdf_benchmark},
                  {"load", run_load_benchmark}};

static int print_usage(void)
{
    (void)fputs("usage: texbake-bench-atlas TEXBAKE [latin|all|cjk|msdf|load [FONT]]\n"
                "TEXBAKE and FONT are absolute paths.\n",
                stderr);
    return 2;
}

int main(int argument_count, char **arguments)
{
    if (argument_count < 2 || argument_count > 4)
        return print_usage();
    bench_setup setup = {arguments[1], fonts, TXB_COUNT(fonts)};
    font_file requested_font = {"", arguments[argument_count - 1]};
    if (argument_count == 4)
        setup = (bench_setup){arguments[1], &requested_font, 1};
    mkdir("atlas", 0777);
    if (chdir("atlas") != 0) {
        perror("atlas");
        return 1;
    }
    size_t run_count = 0;
    for (size_t i = 0; i < TXB_COUNT(benchmarks); i++) {
        if (argument_count > 2 && strcmp(arguments[2], benchmarks[i].name) != 0)
            continue;
        run_count++;
        if (!benchmarks[i].run(&setup)) {
            (void)fprintf(stderr, "texbake-bench-atlas: %s failed\n", benchmarks[i].name);
            return 1;
        }
    }
    return run_count ? 0 : print_usage();
}
