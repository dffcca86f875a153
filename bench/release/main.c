/* Times the Linux release's command beside hb-view, and the npm package beside the Linux release's
 * library on one thread. Each time is the best of its runs. web/bench.ts does the package's half.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/job.h>

#include "corpus.h"
#include "process.h"

#define TRUETYPE(name) TXB_TEST_FONTS "/truetype/" name ".ttf"

constexpr int ROUND_COUNT = 50;
constexpr int PROCESS_RUN_COUNT = 101;

static const char *const font_paths[] = {
    TRUETYPE("noto/NotoSans-Regular"),      TRUETYPE("roboto/unhinted/RobotoTTF/Roboto-Regular"),
    TRUETYPE("inter-vf/Inter-roman.var"),   TRUETYPE("dejavu/DejaVuSans"),
    TRUETYPE("open-sans/OpenSans-Regular"), TRUETYPE("liberation2/LiberationSerif-Regular"),
};

static const char label_options[] = "{\"font\": \"font\", \"size\": 24}";
static const char atlas_options[] =
    "{\"font\": \"font\", \"size\": 32, \"atlas\": true, \"charset\": \"latin1,U+0100-017F\","
    " \"format\": \"fnt\", \"threads\": 1, \"output\": \"a.png\"}";

static void require(bool condition, const char *message)
{
    if (!condition) {
        (void)fprintf(stderr, "texbake-bench-release: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void print_row(const char *work, const char *font_path, double time, const char *peer,
                      double peer_time, double target)
{
    printf("| %s | %s | %.2f | %s %.2f | %.2f | %g |\n", work, strrchr(font_path, '/') + 1, time,
           peer, peer_time, peer_time / time, target);
    (void)fflush(stdout);
}

static void compare_processes(const char *font_path)
{
    const char *texbake = TXB_SOURCE_DIR "/dist/linux/texbake";
    const char *const command[] = {texbake, "Press any key", "--font", font_path, "--size=24",
                                   "-o",    "texbake.png",   nullptr};
    const char *const peer[] = {"hb-view", font_path,     "Press any key", "--font-size=24",
                                "-o",      "hb-view.png", nullptr};
    double time = INFINITY;
    double peer_time = INFINITY;
    for (int i = 0; i < PROCESS_RUN_COUNT; i++) {
        time = fmin(time, time_process(command));
        peer_time = fmin(peer_time, time_process(peer));
    }
    require(time > 0 && peer_time > 0, "texbake or hb-view failed");
    print_row("One string, whole process", font_path, time, "hb-view", peer_time, 2.5);
}

static bool read_font(void *font_path, const char *, texbake_reply *reply)
{
    return texbake_reply_set_file(reply, *(const char **)font_path);
}

static texbake_job *create_job(const char *options, const char **font_path)
{
    texbake_job *job = texbake_job_create(nullptr);
    require(job && texbake_job_set_json(job, options, strlen(options)) == TEXBAKE_OK, options);
    texbake_job_set_input_callback(job, read_font, (void *)font_path);
    return job;
}

/* Returns the microseconds for each string. */
static double draw_strings(texbake_job *job, char *const *strings, size_t count)
{
    double start = get_microseconds();
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixels = nullptr;
        int width = 0;
        int height = 0;
        if (texbake_job_draw(job, strings[i], strlen(strings[i]), &pixels, &width, &height))
            require(false, texbake_job_get_error(job));
    }
    return (get_microseconds() - start) / (double)count;
}

typedef struct job_times {
    double label, atlas;
} job_times;

/* The first half of `strings` warms the glyph cache, and the second half is timed. */
static job_times time_native(const char *font_path, corpus strings)
{
    job_times best = {INFINITY, INFINITY};
    size_t half = strings.count / 2;
    for (int round = 0; round < ROUND_COUNT; round++) {
        texbake_job *job = create_job(label_options, &font_path);
        draw_strings(job, strings.strings, half);
        best.label = fmin(best.label, draw_strings(job, strings.strings + half, half));
        texbake_job_destroy(job);

        double start = get_microseconds();
        job = create_job(atlas_options, &font_path);
        if (texbake_job_run(job))
            require(false, texbake_job_get_error(job));
        texbake_job_destroy(job);
        best.atlas = fmin(best.atlas, get_microseconds() - start);
    }
    return best;
}

static job_times time_wasm(const char *font_path, corpus strings)
{
    FILE *file = fopen("strings.txt", "wb");
    require(file, "cannot write strings.txt");
    for (size_t i = 0; i < strings.count; i++)
        (void)fprintf(file, "%s%c", strings.strings[i], '\0');
    require(fclose(file) == 0, "cannot write strings.txt");

    const char *script = TXB_SOURCE_DIR "/web/bench.ts";
    const char *const command[] = {"node",        script,        font_path,   "strings.txt",
                                   label_options, atlas_options, "times.bin", nullptr};
    require(time_process(command) > 0, "web/bench.ts failed");
    job_times times = {};
    file = fopen("times.bin", "rb");
    require(file && fread(&times, sizeof times, 1, file) == 1, "cannot read times.bin");
    (void)fclose(file);
    return times;
}

static void compare_wasm(const char *font_path)
{
    corpus strings = corpus_load("de/LC_MESSAGES/freeciv-core.mo", font_path, 4, 40);
    require(strings.count > 1, "a font or freeciv's German catalogue is missing");
    job_times native = time_native(font_path, strings);
    job_times wasm = time_wasm(font_path, strings);
    print_row("WebAssembly, new label", font_path, wasm.label, "native", native.label, 0.5);
    print_row("WebAssembly, Latin atlas", font_path, wasm.atlas, "native", native.atlas, 0.5);
    corpus_free(&strings);
}

int main(void)
{
    printf(
        "| work | font | texbake, us | peer, us | ratio | target |\n|---|---|---|---|---|---|\n");
    for (size_t i = 0; i < sizeof font_paths / sizeof *font_paths; i++) {
        compare_processes(font_paths[i]);
        compare_wasm(font_paths[i]);
    }
    return 0;
}
