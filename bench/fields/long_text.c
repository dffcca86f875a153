#include "long_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "corpus.h"
#include "process.h"

#define TRUETYPE(name) TXB_TEST_FONTS "/truetype/" name ".ttf"

constexpr size_t STRING_COUNT = 500;
constexpr int RUN_COUNT = 3;
constexpr double TARGET_RATIO = 10;

static const char text_path[] = "long-text.txt";

/* Letters touch in the last three, and so cannot be drawn one at a time. */
static const struct {
    const char *font_path, *catalog;
} cases[] = {
    {TRUETYPE("open-sans/OpenSans-Regular"), "ru/LC_MESSAGES/freeciv-core.mo"},
    {TRUETYPE("noto/NotoSans-Regular"), "de/LC_MESSAGES/freeciv-core.mo"},
    {TRUETYPE("inter-vf/Inter-roman.var"), "fr/LC_MESSAGES/freeciv-core.mo"},
    {TXB_TEST_FONTS "/opentype/noto/NotoSansCJK-Regular.ttc", "ja/LC_MESSAGES/freeciv-core.mo"},
    {TRUETYPE("liberation2/LiberationSerif-Regular"), "ru/LC_MESSAGES/freeciv-core.mo"},
    {TRUETYPE("noto/NotoSerif-Italic"), "de/LC_MESSAGES/freeciv-core.mo"},
    {TRUETYPE("noto/NotoSansArabic-Regular"), "ar/LC_MESSAGES/freeciv-core.mo"},
};

static bool write_text(const char *catalog, const char *font_path)
{
    corpus strings = corpus_load(catalog, font_path, 12, 30);
    FILE *file = strings.count ? fopen(text_path, "w") : nullptr;
    for (size_t i = 0; file && i < STRING_COUNT; i++)
        (void)fprintf(file, "%s ", strings.strings[i % strings.count]);
    corpus_free(&strings);
    return file && fclose(file) == 0;
}

/* The least CPU time of the runs in milliseconds, or 0 if one failed. */
static double time_command(const char *command, const char *font_path)
{
    const char *const arguments[] = {command,   "--text-file",   text_path,     "--font",
                                     font_path, "--size=20",     "--width=600", "--type=msdf",
                                     "-o",      "long-text.png", nullptr};
    double best = HUGE_VAL;
    for (int run = 0; run < RUN_COUNT; run++) {
        cost usage = measure_process(arguments);
        best = usage.seconds > 0 ? fmin(best, usage.user_seconds + usage.system_seconds) : 0;
    }
    return best * 1e3;
}

void run_long_text_benchmark(void)
{
    const char *baseline = getenv("TEXBAKE_BASELINE");
    printf("500 strings as one MSDF image; CPU time of the whole process.\n%s"
           "| font | texbake, ms | 0.1.0, ms | ratio |\n|---|---|---|---|\n",
           baseline ? "" : "missing peer: set TEXBAKE_BASELINE to the command of release 0.1.0\n");
    const char *worst_font = nullptr;
    double worst_ratio = HUGE_VAL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *font_name = strrchr(cases[i].font_path, '/') + 1;
        double time = write_text(cases[i].catalog, cases[i].font_path)
                          ? time_command(TEXBAKE_COMMAND, cases[i].font_path)
                          : 0;
        if (time == 0) {
            printf("| %s | failed, or it or %s is missing |\n", font_name, cases[i].catalog);
            continue;
        }
        double baseline_time = baseline ? time_command(baseline, cases[i].font_path) : 0;
        printf("| %-27s | %6.0f | %6.0f | %4.1fx |\n", font_name, time, baseline_time,
               baseline_time / time);
        (void)fflush(stdout);
        if (baseline_time > 0 && baseline_time / time < worst_ratio) {
            worst_ratio = baseline_time / time;
            worst_font = font_name;
        }
    }
    if (worst_font)
        printf("Worst font: %s, %.1fx; the target is %gx%s\n", worst_font, worst_ratio,
               TARGET_RATIO, worst_ratio < TARGET_RATIO ? ", missed" : "");
}
