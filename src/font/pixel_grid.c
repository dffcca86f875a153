/* A pixel font's letters have only horizontal and vertical edges, which lie on a square grid. An
 * ordinary font is ruled out by its first curve, which costs one glyph.
 *
 * An exact grid is the coarsest that nearly all corners of a sample of glyphs fit. Corners are
 * measured from their glyph's first point, because some fonts are offset by half a cell.
 *
 * A near-grid design, such as DotGothic16, VT323 or Pixelify Sans, dilates its pixels a little or
 * gives them bulging sides. The edges that face one direction still share a phase within the cell,
 * so its grid is found from the circular mean of their positions. */
#include "font/pixel_grid.h"

#include <math.h>

#include "base/array.h"
#include "base/math.h"

constexpr int MIN_CELLS_PER_EM = 4;
constexpr int MAX_CELLS_PER_EM = 64;
constexpr int MAX_NEAR_GRID_CELLS_PER_EM = 32; /* a finer grid would fit by chance */
constexpr int SAMPLE_GLYPH_COUNT = 24;
constexpr int MIN_GLYPH_COUNT = 3; /* H and I are rectilinear in many ordinary fonts */
constexpr int MIN_NEAR_GRID_GLYPH_COUNT = 8;
constexpr double TAU = 6.283185307179586;

constexpr double CELL_TOLERANCE = 0.1; /* a corner further from the grid, in cells, is an outlier */
constexpr double MAX_OUTLIER_RATIO = 0.03;
constexpr double MAX_DILATION = 0.15;     /* more is a bolder weight, which snapping would erase */
constexpr double MIN_ROW_COHERENCE = 0.6; /* see grid_fit */

typedef enum axis { AXIS_X, AXIS_Y } axis;

typedef struct glyph_sample {
    FT_Outline outlines[2 * SAMPLE_GLYPH_COUNT];
    int glyph_count;
    TXB_ARRAY(double) distances; /* of corners from their glyph's first point, in font units */
    double min_edge_length;
} glyph_sample;

/* In font units. */
static double get_coordinate(FT_Vector point, axis along)
{
    return (double)(along == AXIS_X ? point.x : point.y) / TXB_STEPS_PER_FONT_UNIT;
}

static double get_distance(FT_Vector a, FT_Vector b, axis along)
{
    return fabs(get_coordinate(a, along) - get_coordinate(b, along));
}

static bool share_coordinate(const texbake_font *font, FT_Vector a, FT_Vector b, axis along)
{
    return get_distance(a, b, along) <= font->units_per_em / 128.0;
}

static bool is_axis_aligned(const texbake_font *font, FT_Vector a, FT_Vector b)
{
    return share_coordinate(font, a, b, AXIS_X) || share_coordinate(font, a, b, AXIS_Y);
}

/* Iterates over the points of an outline, with their neighbors in the contour. */
typedef struct point_iterator {
    const FT_Outline *outline;
    int end_index; /* one past the current point */
    int contour;
    FT_Vector previous, point, next;
} point_iterator;

static bool advance_point(point_iterator *iterator)
{
    const FT_Outline *outline = iterator->outline;
    int index = iterator->end_index++;
    if (index >= outline->n_points)
        return false;
    while (index > outline->contours[iterator->contour])
        iterator->contour++;
    int first = iterator->contour ? outline->contours[iterator->contour - 1] + 1 : 0;
    int last = outline->contours[iterator->contour];
    iterator->previous = outline->points[index == first ? last : index - 1];
    iterator->point = outline->points[index];
    iterator->next = outline->points[index == last ? first : index + 1];
    return true;
}

static bool is_rectilinear(const texbake_font *font, const FT_Outline *outline)
{
    for (point_iterator it = {.outline = outline}; advance_point(&it);) {
        bool is_control_point = FT_CURVE_TAG(outline->tags[it.end_index - 1]) != FT_CURVE_TAG_ON;
        if (!is_axis_aligned(font, it.point, it.next) ||
            (is_control_point && !is_axis_aligned(font, it.previous, it.next)))
            return false;
    }
    return true;
}

/* Adds the glyph unless it is blank, or clears `*is_pixel_design`. */
static bool add_glyph(texbake_font *font, glyph_sample *sample, uint32_t glyph,
                      bool *is_pixel_design)
{
    FT_Outline *outline = &sample->outlines[sample->glyph_count];
    if (!txb_contours_load(font, glyph, outline))
        return false;
    *is_pixel_design = is_rectilinear(font, outline);
    sample->glyph_count += outline->n_contours > 0;
    return true;
}

/* Leaves the sample empty for an ordinary font. Prefers ASCII letters, because a pixel font may
 * have a few smooth symbols, and adds other glyphs if a subset has too few of those. */
static bool collect_glyphs(texbake_font *font, glyph_sample *sample)
{
    static const char letters[SAMPLE_GLYPH_COUNT + 1] = "SORKGAWMaesgkrtxy2358704";
    bool is_pixel_design = true;
    for (int i = 0; i < SAMPLE_GLYPH_COUNT && is_pixel_design; i++) {
        hb_codepoint_t glyph = 0;
        hb_font_get_nominal_glyph(font->unfiltered_hb_font, (uint8_t)letters[i], &glyph);
        if (glyph && !add_glyph(font, sample, glyph, &is_pixel_design))
            return false;
    }
    int letter_count = is_pixel_design ? sample->glyph_count : 0;
    long font_glyph_count = font->face
                                ? font->face->num_glyphs
                                : (long)hb_face_get_glyph_count(hb_font_get_face(font->hb_font));
    FT_Long step = font_glyph_count / SAMPLE_GLYPH_COUNT + 1;
    for (FT_Long glyph = 1;
         letter_count < MIN_NEAR_GRID_GLYPH_COUNT && glyph < font_glyph_count && is_pixel_design;
         glyph += step) {
        if (!add_glyph(font, sample, (uint32_t)glyph, &is_pixel_design))
            return false;
    }
    sample->glyph_count = is_pixel_design ? sample->glyph_count : letter_count;
    return true;
}

static bool collect_corners(const texbake_font *font, const FT_Outline *outline,
                            glyph_sample *sample)
{
    txb_env *env = font->owner->env;
    for (point_iterator it = {.outline = outline}; advance_point(&it);) {
        if (is_axis_aligned(font, it.previous, it.next))
            continue;
        double edge_length =
            fmax(get_distance(it.point, it.next, AXIS_X), get_distance(it.point, it.next, AXIS_Y));
        sample->min_edge_length = fmin(sample->min_edge_length, edge_length);
        for (axis along = AXIS_X; along <= AXIS_Y; along++) {
            if (!TXB_PUSH(env, &sample->distances,
                          get_distance(it.point, outline->points[0], along)))
                return false;
        }
    }
    return true;
}

/* The sum of the corners' distances from the grid, in cells; infinite with too many outliers. */
static double measure_fit_error(const glyph_sample *sample, double cell_size)
{
    double outlier_budget = MAX_OUTLIER_RATIO * (double)sample->distances.count;
    double total = 0;
    for (size_t i = 0; i < sample->distances.count && outlier_budget >= 0; i++) {
        double cells = sample->distances.items[i] / cell_size;
        double error = fabs(cells - (double)txb_round(cells));
        outlier_budget -= error > CELL_TOLERANCE;
        total += error;
    }
    return outlier_budget >= 0 && sample->distances.count ? total : HUGE_VAL;
}

/* The coarser cell size that fits, unless the two are close and one fits much better. */
static double choose_cell_size(const glyph_sample *sample, double best, double candidate)
{
    double error = measure_fit_error(sample, candidate);
    if (error == HUGE_VAL || candidate < best * (1 - CELL_TOLERANCE))
        return best;
    bool is_better =
        candidate > best * (1 + CELL_TOLERANCE) || error < measure_fit_error(sample, best) / 2;
    return is_better ? candidate : best;
}

/* Returns the cell size in font units, or 0. */
static double find_exact_grid(const glyph_sample *sample, double units_per_em)
{
    double best = 0;
    for (int cells = MIN_CELLS_PER_EM;
         cells <= MAX_CELLS_PER_EM && units_per_em / cells >= best * (1 - CELL_TOLERANCE); cells++)
        best = choose_cell_size(sample, best, units_per_em / cells);

    /* Some editors write an em that is not a whole number of cells. */
    double edge = sample->min_edge_length;
    bool is_plausible =
        edge * MAX_CELLS_PER_EM >= units_per_em && edge * MIN_CELLS_PER_EM <= units_per_em;
    return is_plausible ? choose_cell_size(sample, best, edge) : best;
}

/* Reduces a position in cells to the range from -0.5 to 0.5. */
static double wrap_phase(double cells)
{
    return cells - (double)txb_round(cells);
}

/* The circular mean of the positions, within the cell, of the edges that cross one axis. */
typedef struct grid_fit {
    double phase;     /* of the grid lines, in cells */
    double dilation;  /* how far the edges lie from the lines on either side, in cells */
    double coherence; /* 1 if all edges that face one way share a phase, and near 0 if random */
} grid_fit;

static grid_fit fit_grid(const texbake_font *font, const FT_Outline *outlines, int outline_count,
                         double cell_size, axis along)
{
    double cosines[2] = {}; /* by the direction of the edge, weighted by its length */
    double sines[2] = {};
    double total_length = 0;
    axis across = along == AXIS_X ? AXIS_Y : AXIS_X;
    for (int i = 0; i < outline_count; i++) {
        for (point_iterator it = {.outline = &outlines[i]}; advance_point(&it);) {
            if (!share_coordinate(font, it.point, it.next, along))
                continue;
            double length = get_coordinate(it.next, across) - get_coordinate(it.point, across);
            double angle = TAU *
                           (get_coordinate(it.point, along) + get_coordinate(it.next, along)) /
                           (2 * cell_size);
            cosines[length > 0] += fabs(length) * cos(angle);
            sines[length > 0] += fabs(length) * sin(angle);
            total_length += fabs(length);
        }
    }
    if (total_length == 0)
        return (grid_fit){};
    double phase = atan2(sines[0], cosines[0]) / TAU;
    double offset = wrap_phase(atan2(sines[1], cosines[1]) / TAU - phase) / 2;
    /* Quantized, so that the last bits of a math library's results cannot decide a rounding tie. */
    return (grid_fit){(double)txb_round(wrap_phase(phase + offset) * 64) / 64, fabs(offset),
                      (hypot(cosines[0], sines[0]) + hypot(cosines[1], sines[1])) / total_length};
}

/* Takes the coarsest local maximum of coherence. Glyphs share the baseline, but each may have its
 * own horizontal phase. */
static void find_near_grid(texbake_font *font, const glyph_sample *sample)
{
    const double min_coherence_sum = 1.5; /* VT323 has exact rows, and strokes between columns */
    double best_sum = 0;
    for (int cells = MIN_CELLS_PER_EM; cells <= MAX_NEAR_GRID_CELLS_PER_EM; cells++) {
        double cell_size = (double)font->units_per_em / cells;
        grid_fit y_fit = fit_grid(font, sample->outlines, sample->glyph_count, cell_size, AXIS_Y);
        double x_coherence = 0;
        for (int i = 0; y_fit.coherence >= MIN_ROW_COHERENCE && i < sample->glyph_count; i++)
            x_coherence += fit_grid(font, &sample->outlines[i], 1, cell_size, AXIS_X).coherence;
        double sum = y_fit.coherence + x_coherence / sample->glyph_count;
        if (sum < best_sum)
            return;
        if (sum < min_coherence_sum)
            continue;
        best_sum = sum;
        font->is_near_grid = y_fit.dilation <= MAX_DILATION;
        font->pixel_grid_units = font->is_near_grid ? cell_size : 0;
        font->pixel_grid_phase[AXIS_X] =
            fit_grid(font, sample->outlines, sample->glyph_count, cell_size, AXIS_X).phase;
        font->pixel_grid_phase[AXIS_Y] = y_fit.phase;
    }
}

bool txb_pixel_grid_detect(texbake_font *font)
{
    font->pixel_grid_units = font->kind == TXB_FONT_BITMAPS ? 1 : 0;
    if (font->kind != TXB_FONT_OUTLINES)
        return true;
    glyph_sample sample = {.min_edge_length = HUGE_VAL};
    if (!collect_glyphs(font, &sample))
        return false;
    if (sample.glyph_count < MIN_GLYPH_COUNT)
        return true;
    for (int i = 0; i < sample.glyph_count; i++) {
        if (!collect_corners(font, &sample.outlines[i], &sample))
            return false;
    }
    font->pixel_grid_units = find_exact_grid(&sample, font->units_per_em);
    if (font->pixel_grid_units == 0 && sample.glyph_count >= MIN_NEAR_GRID_GLYPH_COUNT)
        find_near_grid(font, &sample);
    return true;
}

/* The points of one edge all take the grid line of its first, so that a bulge cannot cross a tie.
 */
static void round_coordinates(const texbake_font *font, FT_Vector *points, int count, axis along,
                              double phase)
{
    int start = 1;
    while (start < count && share_coordinate(font, points[start - 1], points[start], along))
        start++;
    FT_Vector edge_start = points[start % count];
    for (int i = 0; i < count; i++) {
        FT_Vector *point = &points[(start + i) % count];
        if (!share_coordinate(font, edge_start, *point, along))
            edge_start = *point;
        double line =
            (double)txb_round(get_coordinate(edge_start, along) / font->pixel_grid_units - phase);
        *(along == AXIS_X ? &point->x : &point->y) =
            (FT_Pos)txb_round(line * font->pixel_grid_units * TXB_STEPS_PER_FONT_UNIT);
    }
}

/* The phase of `fit`, within half a cell of `base_phase`. All ties resolve in one direction. */
static double unwrap_phase(grid_fit fit, double base_phase)
{
    const double tie_breaker = 0.125;
    return base_phase + tie_breaker + wrap_phase(fit.phase - base_phase - tie_breaker);
}

/* A contour that fits the grid by itself moves as a unit, even if it lies between the glyph's
 * lines. One with finer detail than the grid, such as an accent in Pixelify Sans, keeps its shape.
 */
static void align_contour(const texbake_font *font, FT_Outline *contour, const double phases[2])
{
    const double min_own_phase_coherence = 0.9;
    double cell_size = font->pixel_grid_units;
    grid_fit fits[] = {fit_grid(font, contour, 1, cell_size, AXIS_X),
                       fit_grid(font, contour, 1, cell_size, AXIS_Y)};
    if (fits[AXIS_Y].coherence < MIN_ROW_COHERENCE || fits[AXIS_Y].dilation > MAX_DILATION) {
        double cell_steps = cell_size * TXB_STEPS_PER_FONT_UNIT;
        FT_Outline_Translate(contour, (FT_Pos)txb_round(-phases[AXIS_X] * cell_steps),
                             (FT_Pos)txb_round(-phases[AXIS_Y] * cell_steps));
        return;
    }
    for (axis along = AXIS_X; along <= AXIS_Y; along++) {
        bool has_own_phase = fits[along].coherence >= min_own_phase_coherence;
        round_coordinates(font, contour->points, contour->n_points, along,
                          has_own_phase ? unwrap_phase(fits[along], phases[along]) : phases[along]);
    }
}

void txb_pixel_grid_align(const texbake_font *font, FT_Outline *outline)
{
    if (!font->is_near_grid || !is_rectilinear(font, outline))
        return;
    double phases[2];
    for (axis along = AXIS_X; along <= AXIS_Y; along++)
        phases[along] = unwrap_phase(fit_grid(font, outline, 1, font->pixel_grid_units, along),
                                     font->pixel_grid_phase[along]);
    for (int i = 0, first = 0; i < outline->n_contours; first = outline->contours[i++] + 1) {
        txb_point_count last = (txb_point_count)(outline->contours[i] - first);
        FT_Outline contour = {.n_contours = 1,
                              .n_points = (txb_point_count)(last + 1),
                              .points = outline->points + first,
                              .contours = &last};
        align_contour(font, &contour, phases);
    }
}
