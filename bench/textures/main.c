/* Times string textures beside their peers, and prints each ratio to the fastest peer.
 * docs/performance.md describes the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <texbake/texbake.h>

#include "corpus.h"
#include "process.h"
#include "renderer.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TRUETYPE(name) TXB_TEST_FONTS "/truetype/" name ".ttf"
#define OPENTYPE(name) TXB_TEST_FONTS "/opentype/" name
#define NOTO(name) TRUETYPE("noto/Noto" name)
#define FREECIV(locale) locale "/LC_MESSAGES/freeciv-core.mo"

constexpr int ROUNDS = 7;
constexpr int REPEATED_STRINGS = 300;
constexpr int LAYERED_STRINGS = 40; /* Cairo takes milliseconds for each */
constexpr int REPEATS = 3;
constexpr int PROCESS_RUNS = 201;
constexpr int COLD_START_RUNS = 31;
constexpr int COLD_START_TARGET = 2;

typedef struct bench_font {
    const char *path, *family;
} bench_font;

static const bench_font latin_fonts[] = {
    {NOTO("Sans-Regular"), "Noto Sans"},
    {NOTO("Serif-Italic"), "Noto Serif"},
    {TRUETYPE("roboto/unhinted/RobotoTTF/Roboto-Regular"), "Roboto"},
    {TRUETYPE("inter-vf/Inter-roman.var"), "Inter"},
    {TRUETYPE("dejavu/DejaVuSans"), "DejaVu Sans"},
    {TRUETYPE("open-sans/OpenSans-Regular"), "Open Sans"},
    {TRUETYPE("liberation2/LiberationSerif-Regular"), "Liberation Serif"},
};

static const bench_font arabic_fonts[] = {
    {NOTO("SansArabic-Regular"), "Noto Sans Arabic"},
    {NOTO("NaskhArabic-Regular"), "Noto Naskh Arabic"},
    {NOTO("KufiArabic-Bold"), "Noto Kufi Arabic"},
    {NOTO("NastaliqUrdu-Regular"), "Noto Nastaliq Urdu"},
    {TRUETYPE("dejavu/DejaVuSans"), "DejaVu Sans"},
    {OPENTYPE("fonts-hosny-amiri/Amiri-Regular.ttf"), "Amiri"},
};

static const bench_font hindi_fonts[] = {
    {NOTO("SansDevanagari-Regular"), "Noto Sans Devanagari"},
    {NOTO("SansDevanagari-Bold"), "Noto Sans Devanagari"},
    {NOTO("SerifDevanagari-Regular"), "Noto Serif Devanagari"},
    {NOTO("SerifDevanagari-Bold"), "Noto Serif Devanagari"},
    {TRUETYPE("lohit-devanagari/Lohit-Devanagari"), "Lohit Devanagari"},
    {TRUETYPE("Gargi/Gargi"), "Gargi"},
};

static const bench_font japanese_fonts[] = {
    {OPENTYPE("noto/NotoSansCJK-Regular.ttc"), "Noto Sans CJK JP"},
    {OPENTYPE("noto/NotoSansCJK-Bold.ttc"), "Noto Sans CJK JP"},
    {OPENTYPE("noto/NotoSerifCJK-Regular.ttc"), "Noto Serif CJK JP"},
    {OPENTYPE("noto/NotoSerifCJK-Bold.ttc"), "Noto Serif CJK JP"},
    {OPENTYPE("ipafont-gothic/ipagp.ttf"), "IPAPGothic"},
    {OPENTYPE("ipafont-mincho/ipam.ttf"), "IPAMincho"},
};

#define ALL(fonts) fonts, COUNT(fonts)
#define FIRST(fonts) fonts, 1

typedef struct workload {
    const char *name, *catalog;
    const bench_font *fonts;
    size_t font_count;
    span_style style;   /* without its font */
    bool needs_shaping; /* SDL2_ttf draws these wrongly unless told the script, so it is no peer */
    int new_target, again_target; /* 0 where no peer does the same work */
} workload;

/* clang-format off */
static const workload workloads[] = {
    {"Latin label, 24 px", FREECIV("de"), ALL(latin_fonts), {.size = 24}, false, 4, 4},
    {"Latin label, 96 px", FREECIV("de"), ALL(latin_fonts), {.size = 96}, false, 4, 2},
    {"Arabic label", FREECIV("ar"), ALL(arabic_fonts), {.size = 24}, true, 5, 4},
    {"Hindi label", "hi/LC_MESSAGES/gtk30-properties.mo", ALL(hindi_fonts), {.size = 24}, true, 5, 4},
    {"Japanese label", FREECIV("ja"), ALL(japanese_fonts), {.size = 24}, true, 5, 4},
    {"Latin paragraph", FREECIV("de"), FIRST(latin_fonts), {.size = 18, .wrap_width = 400}, false, 3, 3},
    {"Japanese paragraph", FREECIV("ja"), FIRST(japanese_fonts), {.size = 18, .wrap_width = 400}, true, 3, 3},
    {"Title, outline and shadow", FREECIV("de"), FIRST(latin_fonts), {.size = 48, .outline = 3}, false, 3, 3},
    {"Title, blurred shadow", FREECIV("de"), FIRST(latin_fonts), {.size = 48, .outline = 3, .shadow_blur = 6}, false, 0, 0},
    {"Title, five layers", FREECIV("de"), ALL(latin_fonts), {.size = 64, .outline = 7, .is_layered = true}, false, 3, 3},
};
/* clang-format on */

static const renderer *const renderers[] = {
    &with_texbake,
#ifdef BENCH_HAS_PANGO
    &with_pango,
#endif
#ifdef BENCH_HAS_SDL
    &with_sdl,
#endif
};

constexpr int RENDERER_COUNT = sizeof renderers / sizeof(const renderer *);

static double get_cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Microseconds a string, or 0 if one failed. */
static double time_pass(const renderer *with, void *state, char *const *strings, size_t count)
{
    double start = get_cpu_microseconds();
    for (size_t i = 0; i < count; i++) {
        if (!with->draw(state, strings[i]))
            return 0;
    }
    return (get_cpu_microseconds() - start) / (double)count;
}

static void time_round(const renderer *with, const span_style *style, corpus strings,
                       double *new_text, double *again)
{
    if (with->register_font)
        with->register_font(style);
    void *state = with->open(style);
    if (!state)
        return;
    size_t half = strings.count / 2;
    half = style->is_layered && half > LAYERED_STRINGS ? LAYERED_STRINGS : half;
    time_pass(with, state, strings.strings, half);
    *new_text = time_pass(with, state, strings.strings + half, half);
    size_t repeated = half < REPEATED_STRINGS ? half : REPEATED_STRINGS;
    time_pass(with, state, strings.strings + half, repeated);
    for (int i = 0; i < REPEATS; i++)
        *again += time_pass(with, state, strings.strings + half, repeated) / REPEATS;
    with->close(state);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double get_median(double *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

typedef struct measurement {
    const char *font_path, *peer_name;
    double time, peer_time; /* in microseconds; 0 if it failed or is missing */
} measurement;

static double get_ratio(measurement result)
{
    return result.time > 0 ? result.peer_time / result.time : 0;
}

static void print_row(const char *name, const char *kind, measurement result, int target)
{
    printf("| %-25s | %-27s | %-12s | %8.2f | ", name, strrchr(result.font_path, '/') + 1, kind,
           result.time);
    double ratio = get_ratio(result);
    if (ratio > 0)
        printf("%-8s %8.2f | %5.1fx | ", result.peer_name, result.peer_time, ratio);
    else
        printf("%-17s | | ", result.time > 0 ? "no peer installed" : "texbake failed");
    if (target)
        printf("%dx%s |\n", target, ratio > 0 && ratio < target ? ", missed" : "");
    else
        printf("none |\n");
    (void)fflush(stdout);
}

static void keep_worst(measurement *worst, measurement result)
{
    if (!worst->font_path || get_ratio(result) < get_ratio(*worst))
        *worst = result;
}

static measurement compare_with_fastest_peer(const char *font_path, double times[][ROUNDS])
{
    measurement result = {.font_path = font_path, .time = get_median(times[0], ROUNDS)};
    for (size_t i = 1; i < RENDERER_COUNT; i++) {
        double time = get_median(times[i], ROUNDS);
        if (time > 0 && (!result.peer_name || time < result.peer_time)) {
            result.peer_name = renderers[i]->name;
            result.peer_time = time;
        }
    }
    return result;
}

static void run_font(const workload *work, bench_font font, size_t renderer_count,
                     measurement *worst)
{
    span_style style = work->style;
    style.font_path = font.path;
    style.family = font.family;
    bool is_paragraph = style.wrap_width;
    corpus strings =
        corpus_load(work->catalog, font.path, is_paragraph ? 100 : 4, is_paragraph ? 600 : 30);
    double new_text[RENDERER_COUNT][ROUNDS] = {{}};
    double again[RENDERER_COUNT][ROUNDS] = {{}};
    for (int round = 0; round < ROUNDS && strings.count > 1; round++) {
        for (size_t i = 0; i < renderer_count; i++) {
            if (!(work->needs_shaping || style.is_layered) ||
                strcmp(renderers[i]->name, "SDL2_ttf") != 0)
                time_round(renderers[i], &style, strings, &new_text[i][round], &again[i][round]);
        }
    }
    if (strings.count > 1) {
        measurement result = compare_with_fastest_peer(font.path, new_text);
        keep_worst(worst, result);
        print_row(work->name, "new", result, work->new_target);
        print_row(work->name, "again", compare_with_fastest_peer(font.path, again),
                  work->again_target);
    } else {
        printf("| %-25s | %s or %s is missing |\n", work->name, font.path, work->catalog);
    }
    corpus_free(&strings);
}

static void run_workload(const workload *work, const char *font_filter, size_t renderer_count)
{
    measurement worst = {};
    for (size_t i = 0; i < work->font_count; i++) {
        if (strstr(work->fonts[i].path, font_filter))
            run_font(work, work->fonts[i], renderer_count, &worst);
    }
    if (work->font_count > 1 && worst.font_path)
        print_row(work->name, "new, worst", worst, work->new_target);
}

/* Opens the font and draws one label in a new process, where no library has cached anything.
 * Returns microseconds, or 0 on failure. */
static double time_cold_start(const renderer *with, bench_font font)
{
    double time = 0;
    int descriptors[2];
    if (pipe(descriptors) != 0)
        return 0;
    pid_t child = fork();
    if (child == 0) {
        span_style style = {.font_path = font.path, .family = font.family, .size = 24};
        if (with->register_font)
            with->register_font(&style);
        double start = get_cpu_microseconds();
        void *state = with->open(&style);
        if (state && with->draw(state, "新しい冒険を始める"))
            time = get_cpu_microseconds() - start;
        _exit(write(descriptors[1], &time, sizeof time) != sizeof time);
    }
    close(descriptors[1]);
    if (read(descriptors[0], &time, sizeof time) != sizeof time)
        time = 0;
    close(descriptors[0]);
    waitpid(child, nullptr, 0);
    return time;
}

static void run_cold_starts(const char *font_filter, size_t renderer_count)
{
    measurement worst = {};
    for (size_t font = 0; font < COUNT(japanese_fonts); font++) {
        if (!strstr(japanese_fonts[font].path, font_filter))
            continue;
        double times[2][COLD_START_RUNS] = {};
        for (int run = 0; run < COLD_START_RUNS; run++) {
            for (size_t i = 0; i < renderer_count; i++) {
                if (strcmp(renderers[i]->name, "SDL2_ttf") != 0)
                    times[i > 0][run] = time_cold_start(renderers[i], japanese_fonts[font]);
            }
        }
        measurement result = {japanese_fonts[font].path, "Pango",
                              get_median(times[0], COLD_START_RUNS),
                              get_median(times[1], COLD_START_RUNS)};
        keep_worst(&worst, result);
        print_row("Cold start", "first", result, COLD_START_TARGET);
    }
    if (worst.font_path)
        print_row("Cold start", "first, worst", worst, COLD_START_TARGET);
}

static void run_processes(const char *texbake)
{
    const char *font = NOTO("Sans-Regular");
    const char *const ours[] = {texbake, "Press any key", "--font", font, "--size=24",
                                "-o",    "texbake.png",   nullptr};
    const char *const theirs[] = {"hb-view", font,          "Press any key", "--font-size=24",
                                  "-o",      "hb-view.png", nullptr};
    double times[2][PROCESS_RUNS];
    for (int i = 0; i < PROCESS_RUNS; i++) {
        times[0][i] = time_process(ours);
        times[1][i] = time_process(theirs);
    }
    measurement result = {font, "hb-view", get_median(times[0], PROCESS_RUNS),
                          get_median(times[1], PROCESS_RUNS)};
    print_row("One string", "process", result, 2);
}

static void draw_a_million(texbake_context *context, const texbake_style *style)
{
    constexpr int STRINGS = 1000000;
    size_t peak_bytes = 0;
    double start = get_microseconds();
    for (int i = 0; i < STRINGS; i++) {
        char text[32];
        texbake_image image;
        texbake_render(context, text, (size_t)snprintf(text, sizeof text, "Score %d", i), style,
                       &image);
        texbake_image_free(&image);
        size_t cache_bytes = texbake_context_cache_bytes(context);
        peak_bytes = cache_bytes > peak_bytes ? cache_bytes : peak_bytes;
    }
    printf("\nA million distinct strings: %.2f us each; caches peaked at %.1f MiB of %zu.\n",
           (get_microseconds() - start) / STRINGS, (double)peak_bytes / (1 << 20),
           texbake_context_options_default().cache_budget >> 20);
}

static void measure_long_text(texbake_context *context, const texbake_style *style,
                              const char *name, const char *unit)
{
    static char text[TEXBAKE_MAX_TEXT_BYTES];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = unit[i % strlen(unit)];
    printf("Measuring %s at width %d:", name, style->width);
    for (size_t length = sizeof text / 16; length <= sizeof text; length *= 4) {
        double times[ROUNDS];
        bool is_done = true;
        for (size_t i = 0; i < ROUNDS; i++) { /* a byte shorter each time, so that none is cached */
            texbake_metrics metrics;
            double start = get_microseconds();
            is_done &= texbake_measure(context, text, length - i, style, &metrics) == TEXBAKE_OK;
            times[i] = get_microseconds() - start;
        }
        printf(" %zu KiB %.1f ms%s", length >> 10, get_median(times, ROUNDS) / 1000,
               is_done ? ";" : " FAILED;");
    }
    printf("\n");
}

static void run_scaling(void)
{
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = 24;
    texbake_font_open_builtin_sans(context, nullptr, &style.font);
    draw_a_million(context, &style);
    for (style.width = 0; style.width <= 400; style.width += 400) {
        measure_long_text(context, &style, "words", "The wizard offers five magic rings. ");
        measure_long_text(context, &style, "one word", "AVATARoffice");
    }
    texbake_context_destroy(context);
}

int main(int count, char **arguments)
{
    if (count < 2) {
        (void)fprintf(stderr, "usage: %s TEXBAKE [WORKLOAD_FILTER [FONT_FILTER [alone]]]\n",
                      arguments[0]);
        return 2;
    }
    const char *filter = count > 2 ? arguments[2] : "";
    const char *font_filter = count > 3 ? arguments[3] : "";
    size_t renderer_count = count > 4 ? 1 : RENDERER_COUNT;
    printf("| work | font | text | texbake, us | fastest peer, us | ratio | target "
           "|\n|---|---|---|---|---|---|---|\n");
    (void)fflush(stdout);
    if (strstr("Cold start", filter)) /* first, so that its processes inherit no caches */
        run_cold_starts(font_filter, renderer_count);
    for (size_t i = 0; i < COUNT(workloads); i++) {
        if (strstr(workloads[i].name, filter))
            run_workload(&workloads[i], font_filter, renderer_count);
    }
    if (strstr("One string", filter))
        run_processes(arguments[1]);
    if (strstr("Scaling", filter))
        run_scaling();
    return 0;
}
