#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "field_quality.h"
#include "platform/cpu.h"

constexpr int UNIT = 1024;
constexpr int SIDE = 40; /* of the field that polygons are drawn in */
constexpr int MAX_POINTS = 512;

typedef struct fixture {
    FT_Library library;
    txb_env env;
    FT_Outline polygons;
    uint32_t seed;
} fixture;

typedef struct picture {
    uint8_t texels[SIDE][SIDE][4];
} picture;

static int set_up(void **state)
{
    fixture *f = *state = calloc(1, sizeof *f);
    if (!f || FT_Init_FreeType(&f->library) ||
        FT_Outline_New(f->library, MAX_POINTS, MAX_POINTS, &f->polygons))
        return -1;
    f->polygons.n_points = f->polygons.n_contours = 0;
    f->env.use_avx2 = txb_cpu_has_avx2();
    f->seed = 1;
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    FT_Outline_Done(f->library, &f->polygons);
    FT_Done_FreeType(f->library);
    txb_env_deinit(&f->env);
    free(f);
    return 0;
}

static int random_below(fixture *f, int limit)
{
    f->seed = f->seed * 1664525U + 1013904223U;
    return (int)(f->seed >> 8) % limit;
}

static void add_polygon(fixture *f, const FT_Vector *points, int count)
{
    FT_Outline *outline = &f->polygons;
    for (int i = 0; i < count; i++) {
        outline->tags[outline->n_points] = FT_CURVE_TAG_ON;
        outline->points[outline->n_points++] = points[i];
    }
    outline->contours[outline->n_contours] = outline->n_points;
    outline->contours[outline->n_contours++]--; /* its type depends on FreeType's version */
}

static void add_rectangle(fixture *f, long x, long y, long width, long height)
{
    const FT_Vector corners[] = {{x, y}, {x, y + height}, {x + width, y + height}, {x + width, y}};
    add_polygon(f, corners, 4);
}

/* Draws the polygons so far as an MTSDF, and forgets them. */
static picture draw_polygons(fixture *f, float range)
{
    picture p;
    txb_sdf field = {
        TEXBAKE_TYPE_MTSDF, range, {0, -SIDE, SIDE, 0}, (uint8_t *)&p, sizeof p.texels[0]};
    txb_arena_rewind(&f->env.scratch, (txb_mark){});
    assert_true(txb_sdf_draw(&f->env, &f->polygons, &field));
    f->polygons.n_points = f->polygons.n_contours = 0;
    return p;
}

static void assert_same_distances(const picture *a, const picture *b)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_in_range(abs(a->texels[y][x][3] - b->texels[y][x][3]), 0, 1);
}

/* The plain way, for a polygon that does not cross itself. */
static double exact_distance(const FT_Vector *points, int count, double x, double y)
{
    double nearest = HUGE_VAL;
    bool inside = false;
    for (int i = 0; i < count; i++) {
        FT_Vector a = points[i];
        FT_Vector b = points[(i + 1) % count];
        double dx = (double)(b.x - a.x);
        double dy = (double)(b.y - a.y);
        double px = x - (double)a.x;
        double py = y - (double)a.y;
        double t = fmin(fmax((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
        nearest = fmin(nearest, hypot(px - t * dx, py - t * dy));
        if (((double)a.y > y) != ((double)b.y > y) && px < py * dx / dy)
            inside = !inside;
    }
    return (inside ? nearest : -nearest) / UNIT;
}

static void distances_are_exact_for_any_range_and_winding(void **state)
{
    constexpr int POINTS = 24;
    fixture *f = *state;
    for (int trial = 0; trial < 36; trial++) {
        FT_Vector star[POINTS];
        for (int i = 0; i < POINTS; i++) {
            double angle = (trial % 2 ? i : -i) * 6.283 / POINTS;
            double radius = 4 * UNIT + random_below(f, 20 * UNIT);
            star[i] = (FT_Vector){20 * UNIT + lround(radius * cos(angle)),
                                  20 * UNIT + lround(radius * sin(angle))};
        }
        add_polygon(f, star, POINTS);
        float range = (float)(1 << trial % 9);
        picture drawn = draw_polygons(f, range);
        picture exact;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double d = exact_distance(star, POINTS, (x + 0.5) * UNIT, (SIDE - y - 0.5) * UNIT);
                exact.texels[y][x][3] = (uint8_t)lround(255 * fmin(fmax(0.5 + d / range, 0), 1));
            }
        }
        assert_same_distances(&drawn, &exact);
    }
}

static void overlaps_give_their_union(void **state)
{
    fixture *f = *state;
    const long a = 4 * UNIT;
    const long b = 15 * UNIT;
    const long c = 25 * UNIT;
    const long d = 36 * UNIT;
    const FT_Vector plus[] = {{a, b}, {a, c}, {b, c}, {b, d}, {c, d}, {c, c},
                              {d, c}, {d, b}, {c, b}, {c, a}, {b, a}, {b, b}};
    add_polygon(f, plus, 12);
    picture whole = draw_polygons(f, 16);
    add_rectangle(f, a, b, d - a, c - b);
    add_rectangle(f, b, a, c - b, d - a);
    picture bars = draw_polygons(f, 16);
    assert_same_distances(&whole, &bars);
}

/* Each is up to a unit off, as after rounding, and some are doubled. */
static void abutting_rectangles_leave_no_seams(void **state)
{
    fixture *f = *state;
    const long pixel = 4 * UNIT;
    add_rectangle(f, pixel, pixel, 7 * pixel, 7 * pixel);
    picture whole = draw_polygons(f, 32);
    for (int trial = 0; trial < 20; trial++) {
        for (int i = 0; i < 49; i++)
            for (int copies = 1 + random_below(f, 2); copies > 0; copies--)
                add_rectangle(f, (1 + i % 7) * pixel + random_below(f, 2),
                              (1 + i / 7) * pixel + random_below(f, 2), pixel, pixel);
        picture tiled = draw_polygons(f, 32);
        assert_same_distances(&whole, &tiled);
    }
}

/* Points on a coarse lattice make for many shared vertices and coincident edges. A wrong sign or a
 * missing edge would make the distance jump between neighbouring texels. */
static void tangled_contours_give_a_continuous_field(void **state)
{
    fixture *f = *state;
    const int most_step = 255 / 8 + 2;
    for (int trial = 0; trial < 200; trial++) {
        FT_Vector points[30];
        for (int i = 0; i < 30; i++)
            points[i] = (FT_Vector){random_below(f, 9) * 5001L, random_below(f, 9) * 5001L};
        add_polygon(f, points, 30);
        picture p = draw_polygons(f, 8);
        for (int y = 1; y < SIDE; y++) {
            for (int x = 1; x < SIDE; x++) {
                assert_in_range(abs(p.texels[y][x][3] - p.texels[y][x - 1][3]), 0, most_step);
                assert_in_range(abs(p.texels[y][x][3] - p.texels[y - 1][x][3]), 0, most_step);
            }
        }
    }
}

static void contours_without_area_draw_nothing(void **state)
{
    static const picture blank;
    fixture *f = *state;
    picture p = draw_polygons(f, 4);
    assert_memory_equal(&p, &blank, sizeof p);
    add_polygon(f, &(FT_Vector){9000, 9000}, 1);
    add_rectangle(f, 5000, 5000, 20000, 0);
    add_polygon(f, (FT_Vector[]){{0, 0}, {9000, 9000}, {30000, 30000}}, 3);
    p = draw_polygons(f, 4);
    assert_memory_equal(&p, &blank, sizeof p);
}

static void bad_input_is_refused(void **state)
{
    fixture *f = *state;
    uint8_t texel = 0;
    txb_sdf field = {TEXBAKE_TYPE_SDF, 0, {0, 0, 1, 1}, &texel, 1};
    assert_false(txb_sdf_draw(&f->env, &f->polygons, &field));
    assert_int_equal(f->env.status, TEXBAKE_ERROR_ARGUMENT);
    field.range = 4;
    add_rectangle(f, 0, 0, 1L << 30, UNIT);
    assert_false(txb_sdf_draw(&f->env, &f->polygons, &field));
    assert_int_equal(f->env.status, TEXBAKE_ERROR_LIMIT);
}

static void assert_baseline_agrees(const FT_Outline *outline, const txb_sdf *field)
{
    txb_env baseline = {};
    txb_sdf other = txb_sample_field(outline, field->type, field->range);
    assert_true(txb_sdf_draw(&baseline, outline, &other));
    assert_memory_equal(other.texels, field->texels,
                        field->stride * (size_t)txb_box_height(field->box));
    free(other.texels);
    txb_env_deinit(&baseline);
}

/* The bounds are the wrong area of msdfgen 1.13's worst glyph in each font, as bench/fields has it.
 */
static void glyphs_are_faithful_and_alike_in_every_build(void **state)
{
    static const double most_wrong_area[TXB_SAMPLE_FONT_COUNT] = {3.46, 3.09, 14.01, 3.40};
    fixture *f = *state;
    for (int i = 0; i < TXB_SAMPLE_FONT_COUNT; i++) {
        FT_Face face = txb_sample_open(f->library, &txb_sample_fonts[i]);
        assert_non_null(face);
        for (int index = 0; index < TXB_LATIN_COUNT; index += 6) {
            FT_Outline outline;
            uint32_t character = txb_sample_character(&txb_sample_fonts[i], index);
            assert_true(txb_sample_load(face, character, 48, &outline));
            for (texbake_type type = TEXBAKE_TYPE_SDF; type <= TEXBAKE_TYPE_MSDF; type++) {
                txb_sdf field = txb_sample_field(&outline, type, 4);
                txb_field_error error = {};
                txb_arena_rewind(&f->env.scratch, (txb_mark){});
                assert_true(txb_sdf_draw(&f->env, &outline, &field));
                assert_baseline_agrees(&outline, &field);
                if (type == TEXBAKE_TYPE_MSDF) {
                    assert_true(txb_field_compare(f->library, &outline, &field, &error));
                    assert_true(error.wrong_area <= most_wrong_area[i]);
                    assert_int_equal(error.stray_pixels, 0);
                }
                free(field.texels);
            }
            FT_Outline_Done(f->library, &outline);
        }
        FT_Done_Face(face);
    }
}

#define FIELD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIELD_TEST(distances_are_exact_for_any_range_and_winding),
        FIELD_TEST(overlaps_give_their_union),
        FIELD_TEST(abutting_rectangles_leave_no_seams),
        FIELD_TEST(tangled_contours_give_a_continuous_field),
        FIELD_TEST(contours_without_area_draw_nothing),
        FIELD_TEST(bad_input_is_refused),
        FIELD_TEST(glyphs_are_faithful_and_alike_in_every_build),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
