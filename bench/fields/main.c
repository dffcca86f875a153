/* Times distance fields and measures their error, beside msdfgen if the build found it
 * (TXB_HAS_MSDFGEN). Both draw the same outlines into the same boxes of bytes, on one thread.
 * msdfgen is run with and without its scanline pass, and each ratio is to the better of the two. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "field_quality.h"
#include "long_text.h"
#include "msdfgen_peer.h"
#include "platform/cpu.h"

constexpr int RANGE = 4;
constexpr int MANY_IDEOGRAPHS = 7000;

typedef enum generator { TEXBAKE, MSDFGEN, MSDFGEN_SCANLINE } generator;

#ifdef TXB_HAS_MSDFGEN
static const bool has_peer = true;
#else
static const bool has_peer = false;
#endif

typedef struct job {
    const txb_sample_font *font;
    texbake_type type;
    int size, glyph_count;
    bool measures_quality; /* and small enough to time more than once */
} job;

typedef struct glyph {
    FT_Outline outline;
    txb_sdf field;
} glyph;

typedef struct result {
    double seconds;
    double total_error, worst_error;
    uint32_t worst_character;
    int stray_pixels;
} result;

typedef struct bench {
    FT_Library library;
    txb_env env;
} bench;

static void require(bool condition, const char *what)
{
    if (!condition) {
        (void)fprintf(stderr, "cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static double get_thread_seconds(void)
{
    struct timespec now;
    require(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0, "read the clock");
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool draw(bench *b, generator which, const glyph *g)
{
#ifdef TXB_HAS_MSDFGEN
    if (which != TEXBAKE)
        return txb_msdfgen_draw(&g->outline, &g->field, which == MSDFGEN_SCANLINE);
#endif
    txb_arena_rewind(&b->env.scratch, (txb_mark){});
    return which == TEXBAKE && txb_sdf_draw(&b->env, &g->outline, &g->field);
}

static void measure_quality(bench *b, const job *j, const glyph *glyphs, result *r)
{
    for (int i = 0; i < j->glyph_count; i++) {
        txb_field_error error;
        require(txb_field_compare(b->library, &glyphs[i].outline, &glyphs[i].field, &error),
                "draw a reference");
        r->total_error += error.wrong_area;
        r->stray_pixels += error.stray_pixels;
        if (error.wrong_area > r->worst_error) {
            r->worst_error = error.wrong_area;
            r->worst_character = txb_sample_character(j->font, i);
        }
    }
}

static result run(bench *b, const job *j, const glyph *glyphs, generator which)
{
    static const char *const names[] = {"texbake", "msdfgen", "msdfgen, scanline"};
    result r = {.seconds = HUGE_VAL};
    for (int pass = 0; pass < (j->measures_quality ? 3 : 1); pass++) {
        double start = get_thread_seconds();
        for (int i = 0; i < j->glyph_count; i++)
            require(draw(b, which, &glyphs[i]), "draw a field");
        r.seconds = fmin(r.seconds, get_thread_seconds() - start);
    }
    printf("  %-18s %9.1f ms", names[which], r.seconds * 1e3);
    if (j->measures_quality) {
        measure_quality(b, j, glyphs, &r);
        printf("   wrong area %7.1f, worst %6.2f (U+%04X), stray pixels %d", r.total_error,
               r.worst_error, (unsigned)r.worst_character, r.stray_pixels);
    }
    printf("\n");
    return r;
}

static void compare(bench *b, const job *j, const glyph *glyphs)
{
    if (!has_peer) {
        (void)run(b, j, glyphs, TEXBAKE);
        return;
    }
    result ours = run(b, j, glyphs, TEXBAKE);
    result plain = run(b, j, glyphs, MSDFGEN);
    result with_scanline = j->measures_quality ? run(b, j, glyphs, MSDFGEN_SCANLINE) : plain;
    printf("  %-18s %9.1f x ", "ratio", fmin(plain.seconds, with_scanline.seconds) / ours.seconds);
    if (j->measures_quality)
        printf("   wrong area %7.2f, worst %6.2f",
               ours.total_error / fmin(plain.total_error, with_scanline.total_error),
               ours.worst_error / fmin(plain.worst_error, with_scanline.worst_error));
    printf("\n");
}

static void run_job(bench *b, job j)
{
    static const char *const kinds[] = {[TEXBAKE_TYPE_SDF] = "SDF", "MSDF", "MTSDF"};
    printf("%s, %s, %d glyphs, %d px, range %d\n", kinds[j.type], j.font->name, j.glyph_count,
           j.size, RANGE);
    FT_Face face = txb_sample_open(b->library, j.font);
    if (!face) {
        printf("  missing font: %s\n", j.font->path);
        return;
    }
    glyph *glyphs = calloc((size_t)j.glyph_count, sizeof *glyphs);
    require(glyphs != nullptr, "allocate glyphs");
    for (int i = 0; i < j.glyph_count; i++) {
        require(txb_sample_load(face, txb_sample_character(j.font, i), j.size, &glyphs[i].outline),
                "load a glyph");
        glyphs[i].field = txb_sample_field(&glyphs[i].outline, j.type, RANGE);
        require(glyphs[i].field.texels != nullptr, "allocate a field");
    }

    compare(b, &j, glyphs);
    (void)fflush(stdout);

    for (int i = 0; i < j.glyph_count; i++) {
        FT_Outline_Done(b->library, &glyphs[i].outline);
        free(glyphs[i].field.texels);
    }
    free(glyphs);
    FT_Done_Face(face);
}

static bool is_selected(const char *part, int argc, char **argv)
{
    return argc == 1 || strcmp(argv[1], part) == 0;
}

int main(int argc, char **argv)
{
    static const char *const parts[] = {"sdf", "msdf", "mtsdf", "cjk", "text"};
    bool is_known_part = false;
    for (size_t i = 0; i < TXB_COUNT(parts); i++)
        is_known_part |= is_selected(parts[i], argc, argv);
    if (!is_known_part || argc > 2) {
        (void)fprintf(stderr, "usage: %s [sdf|msdf|mtsdf|cjk|text]\n", argv[0]);
        return EXIT_FAILURE;
    }

    bench b = {.env = {.use_avx2 = txb_cpu_has_avx2()}};
    require(FT_Init_FreeType(&b.library) == 0, "start FreeType");
    printf("Thread CPU time, %s kernels. Areas are square pixels, judged at %dx.\n",
           b.env.use_avx2 ? "AVX2" : "baseline", TXB_MAGNIFICATION);
    if (!has_peer)
        printf("missing peer: msdfgen was not found when this was built\n");

    for (int i = 0; i < TXB_SAMPLE_FONT_COUNT; i++) {
        const txb_sample_font *font = &txb_sample_fonts[i];
        for (texbake_type type = TEXBAKE_TYPE_SDF; type <= TEXBAKE_TYPE_MTSDF; type++)
            if (is_selected(parts[type - TEXBAKE_TYPE_SDF], argc, argv))
                run_job(&b, (job){font, type, 48, TXB_LATIN_COUNT, true});
        if (font->cjk && is_selected("cjk", argc, argv))
            run_job(&b, (job){font, TEXBAKE_TYPE_MSDF, 32, MANY_IDEOGRAPHS, false});
    }
    if (is_selected("text", argc, argv))
        run_long_text_benchmark();
    txb_env_deinit(&b.env);
    FT_Done_FreeType(b.library);
    return EXIT_SUCCESS;
}
