/* A Latin MSDF atlas on one thread. texbake runs as a whole process that also kerns, packs and
 * writes files. msdfgen only generates the fields, from outlines that are already in memory. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "benchmarks.h"

#ifdef TXB_HAS_MSDFGEN
#include "field_quality.h"
#include "msdfgen_peer.h"
#include "process.h"

constexpr int SIZE = 48;
constexpr int RANGE = 4;

/* Returns milliseconds, or 0 on failure. */
static double time_msdfgen(FT_Face face)
{
    const txb_sample_font latin = {};
    double total_time = 0;
    for (int i = 0; i < TXB_LATIN_COUNT; i++) {
        uint32_t code_point = txb_sample_character(&latin, i);
        if (!FT_Get_Char_Index(face, code_point))
            continue;
        FT_Outline outline;
        if (!txb_sample_load(face, code_point, SIZE, &outline))
            return 0;
        txb_sdf field = txb_sample_field(&outline, TEXBAKE_TYPE_MSDF, RANGE);
        double start = get_microseconds();
        bool is_drawn = field.texels && txb_msdfgen_draw(&outline, &field, false);
        total_time += (get_microseconds() - start) / 1e3;
        free(field.texels);
        FT_Outline_Done(face->glyph->library, &outline);
        if (!is_drawn)
            return 0;
    }
    return total_time;
}

static double measure_msdf(const bench_setup *setup, const font_file *font)
{
    const char *command[] = {setup->texbake, "--atlas",     "--font",    font->path, "--size",
                             "48",           "--type",      "msdf",      "--range",  "4",
                             "--charset",    LATIN_CHARSET, "--threads", "1",        "-o",
                             "msdf.png",     "--quiet",     nullptr};
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    double time = time_fastest_run(command, 10);
    double peer_time = 0;
    if (FT_Init_FreeType(&library) == 0 && FT_New_Face(library, font->path, 0, &face) == 0)
        peer_time = fmin(time_msdfgen(face), time_msdfgen(face));
    FT_Done_FreeType(library);
    printf(" texbake %6.1f ms  msdfgen %7.1f ms", time, peer_time);
    return time == 0 ? 0 : peer_time / time;
}
#endif

bool run_msdf_benchmark([[maybe_unused]] const bench_setup *setup)
{
    printf("Latin MSDF atlas at 48 px, PNG and JSON, one thread; msdfgen only generates\n");
#ifdef TXB_HAS_MSDFGEN
    return measure_each_font(setup, measure_msdf);
#else
    printf("  missing peer: msdfgen was not found when this was built\n");
    return true;
#endif
}
