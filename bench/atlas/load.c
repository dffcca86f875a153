/* Loading the JSON of --charset all. The peer is cJSON building a tree of the same file, which is
 * the first step of a conventional reader. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <cJSON.h>

#include <texbake/baked.h>

#include "benchmarks.h"
#include "process.h"

constexpr int ROUND_COUNT = 5;

/* Adds each size to the total in `user`, which is therefore at least the peak. */
static void *allocate_counted(void *user, size_t size)
{
    *(size_t *)user += size;
    return malloc(size);
}

static void release_counted([[maybe_unused]] void *user, void *block)
{
    free(block);
}

static double compare_with_cjson(const char *json, size_t size)
{
    double time = HUGE_VAL;
    double peer_time = HUGE_VAL;
    size_t peak_bytes = 0;
    texbake_allocator allocator = {allocate_counted, release_counted, &peak_bytes};
    for (int round = 0; round < ROUND_COUNT; round++) {
        texbake_baked *atlas = nullptr;
        peak_bytes = size;
        double start = get_microseconds();
        texbake_status status = texbake_baked_load(json, size, &allocator, &atlas, nullptr);
        double middle = get_microseconds();
        cJSON_Delete(cJSON_ParseWithLength(json, size));
        peer_time = fmin(peer_time, (get_microseconds() - middle) / 1e3);
        time = fmin(time, (middle - start) / 1e3);
        texbake_baked_free(atlas);
        if (status != TEXBAKE_OK)
            return 0;
    }
    printf(" %5.1f MB  texbake %6.1f ms, in %.1f times the file's size  cJSON %6.1f ms",
           (double)size / 1e6, time, (double)peak_bytes / (double)size, peer_time);
    return peer_time / time;
}

static double measure_load(const bench_setup *setup, const font_file *font)
{
    const char *command[] = {setup->texbake, "--atlas", "--font", font->path, "--size",  "32",
                             "--charset",    "all",     "-o",     "load.png", "--quiet", nullptr};
    FILE *file = time_process(command) != 0 ? fopen("load.json", "rb") : nullptr;
    if (!file)
        return 0;
    size_t size = get_file_size("load.json");
    char *json = malloc(size);
    double ratio = json && fread(json, size, 1, file) == 1 ? compare_with_cjson(json, size) : 0;
    free(json);
    (void)fclose(file);
    return ratio;
}

bool run_load_benchmark(const bench_setup *setup)
{
    printf("Loading the JSON of --charset all; cJSON only builds and frees a tree\n");
    return measure_each_font(setup, measure_load);
}
