/* Coverage atlases at 32 px, as whole processes beside stb_peer.c. */
#include <math.h>
#include <stdio.h>

#include <texbake/atlas.h>
#include <texbake/texbake.h>

#include "benchmarks.h"
#include "process.h"

static const font_file cjk = {"Noto Sans CJK",
                              TXB_TEST_FONTS "/opentype/noto/NotoSansCJK-Regular.ttc"};

typedef struct peer_input {
    char width[16], max_height[16];
    size_t character_count, pair_count;
} peer_input;

static bool write_code_points(const texbake_atlas *atlas)
{
    FILE *file = fopen("code-points", "wb");
    bool is_written = file;
    for (size_t i = 1; is_written && i < atlas->glyph_count; i++) /* without the box */
        is_written = fwrite(&(int){(int)atlas->glyphs[i].code_point}, sizeof(int), 1, file) == 1;
    return file && fclose(file) == 0 && is_written;
}

/* The peer gets the characters that the font has, and the page width that texbake chooses. */
static bool prepare_peer(const font_file *font, const char *charset, peer_input *input)
{
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    style.size = 32;
    texbake_atlas_options options = texbake_atlas_options_default();
    options.charsets = charset;
    texbake_atlas atlas = {};
    bool is_ready = texbake_font_open_file(context, font->path, nullptr, &style.font) == 0 &&
                    texbake_atlas_bake(context, &style, &options, &atlas) == TEXBAKE_OK &&
                    write_code_points(&atlas);
    if (is_ready) {
        *input = (peer_input){.character_count = atlas.glyph_count - 1,
                              .pair_count = atlas.kerning_count};
        (void)snprintf(input->width, sizeof input->width, "%d", atlas.pages->width);
        (void)snprintf(input->max_height, sizeof input->max_height, "%d", 2 * atlas.pages->height);
    }
    texbake_atlas_free(&atlas);
    texbake_context_destroy(context);
    return is_ready;
}

static double compare_with_stb(const bench_setup *setup, const font_file *font, const char *charset,
                               int round_count)
{
    peer_input input;
    if (!prepare_peer(font, charset, &input))
        return 0;
    const char *command[] = {setup->texbake, "--atlas",     "--font",  font->path, "--size",
                             "32",           "--charset",   charset,   "--format", "fnt",
                             "-o",           "texbake.png", "--quiet", nullptr};
    const char *peer_command[] = {TXB_STB_PEER, font->path,       "32",
                                  input.width,  input.max_height, "code-points",
                                  "stb.png",    "stb.txt",        nullptr};
    double time = HUGE_VAL;
    double peer_time = HUGE_VAL;
    for (int round = 0; round < round_count; round++) {
        time = fmin(time, time_fastest_run(command, 1));
        peer_time = fmin(peer_time, time_fastest_run(peer_command, 1));
    }
    printf(" %5zu characters %7zu pairs  texbake %6.1f ms %5zu KB  stb %6.1f ms %5zu KB",
           input.character_count, input.pair_count, time, get_file_size("texbake.png") / 1000,
           peer_time, get_file_size("stb.png") / 1000);
    return time == 0 ? 0 : peer_time / time;
}

static double measure_latin(const bench_setup *setup, const font_file *font)
{
    return compare_with_stb(setup, font, LATIN_CHARSET, 25);
}

static double measure_all_characters(const bench_setup *setup, const font_file *font)
{
    return compare_with_stb(setup, font, "all", 5);
}

bool run_latin_benchmark(const bench_setup *setup)
{
    printf("Latin atlas at 32 px, PNG and .fnt, whole process; stb does not kern\n");
    return measure_each_font(setup, measure_latin);
}

bool run_all_characters_benchmark(const bench_setup *setup)
{
    printf("The same with --charset all\n");
    return measure_each_font(setup, measure_all_characters);
}

bool run_ideograph_benchmark(const bench_setup *setup)
{
    printf("Ideographs at 32 px, PNG and .fnt, whole process\n  %-18s", cjk.name);
    double ratio = compare_with_stb(setup, &cjk, "U+4E00-6957", 5);
    printf(" %6.1fx\n", ratio);
    const char *command[] = {setup->texbake, "--atlas", "--font", cjk.path,  "--size",  "32",
                             "--charset",    "all",     "-o",     "all.png", "--quiet", nullptr};
    cost whole_font = measure_process(command);
    printf("  the whole font takes %.0f ms, with a peak of %.0f MB\n", whole_font.seconds * 1e3,
           whole_font.megabytes);
    return ratio != 0 && whole_font.seconds != 0;
}
