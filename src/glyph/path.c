#include "glyph/path.h"

#include <math.h>

#include "font/pixel_grid.h"
#include "glyph/image.h"

static int get_first_point_index(const FT_Outline *outline, int contour)
{
    return contour ? outline->contours[contour - 1] + 1 : 0;
}

static FT_Outline get_contour(const FT_Outline *outline, int contour)
{
    int first = get_first_point_index(outline, contour);
    return (FT_Outline){.n_points = (txb_point_count)(outline->contours[contour] + 1 - first),
                        .points = outline->points + first};
}

static FT_Pos to_steps(double pixels)
{
    return (FT_Pos)txb_round(pixels * TXB_STEPS_PER_PIXEL);
}

txb_box txb_glyph_path_get_bounds(const FT_Outline *outline)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    const double step = 1.0 / TXB_STEPS_PER_PIXEL;
    return (txb_box){
        (int)txb_floor((double)box.xMin * step), (int)-txb_ceil((double)box.yMax * step),
        (int)txb_ceil((double)box.xMax * step), (int)-txb_floor((double)box.yMin * step)};
}

/* Clockwise unless the corners are given right to left, which makes a hole. */
static bool add_rectangle(txb_env *env, FT_Outline *outline, double left, double bottom,
                          double right, double top)
{
    FT_Vector corners[] = {{to_steps(left), to_steps(bottom)},
                           {to_steps(left), to_steps(top)},
                           {to_steps(right), to_steps(top)},
                           {to_steps(right), to_steps(bottom)}};
    return txb_contours_add_quadrilateral(env, corners, outline);
}

/* Some fonts leave their missing-glyph box blank, and a missing character must still show. */
static bool add_missing_box(txb_env *env, const txb_scaled_font *scaled_font, FT_Outline *outline)
{
    double advance =
        hb_font_get_glyph_h_advance(scaled_font->font->hb_font, 0) * scaled_font->scale;
    double stroke = (double)TXB_MAX(txb_round(scaled_font->size / 16), 1);
    double right =
        (double)txb_round(TXB_CLAMP(advance - stroke, 4 * stroke, scaled_font->size + 4));
    double top = (double)txb_round(TXB_MAX(0.7 * scaled_font->size, 3 * stroke));
    return txb_font_check_memory(scaled_font->font) &&
           add_rectangle(env, outline, stroke, 0, right, top) &&
           add_rectangle(env, outline, right - stroke, stroke, 2 * stroke, top - stroke);
}

/* Rounds a position in cells to a whole pixel, unless that could collapse detail of half a cell. */
static FT_Pos snap_fine_detail(const txb_scaled_font *scaled_font, double cells)
{
    double line = (double)txb_round(cells);
    bool is_on_line = fabs(cells - line) < 0.001;
    double pixels = (is_on_line ? line : cells) * scaled_font->pixel_grid_size;
    return to_steps(is_on_line || scaled_font->pixel_grid_size >= 2 ? (double)txb_round(pixels)
                                                                    : pixels);
}

/* Puts a coordinate on its grid line, and that line on a whole pixel. `anchor` is the contour's
 * first coordinate: a contour that lies between the lines moves as a whole, and keeps its shape. */
static FT_Pos snap(const txb_scaled_font *scaled_font, FT_Pos coordinate, FT_Pos anchor)
{
    const double tolerance = 0.25;
    const double tie_breaker = 0.1; /* so that all contours half a cell off move the same way */
    double cell = scaled_font->font->pixel_grid_units * TXB_STEPS_PER_FONT_UNIT;
    if (scaled_font->font->is_near_grid) /* txb_pixel_grid_align() has moved its contours */
        return snap_fine_detail(scaled_font, (double)coordinate / cell);
    double shift = (double)txb_round((double)anchor / cell - tie_breaker) - (double)anchor / cell;
    double cells = (double)coordinate / cell + shift;
    double line = (double)txb_round(cells);
    if (fabs(cells - line) > tolerance)
        return to_steps(cells * scaled_font->pixel_grid_size);
    return to_steps((double)txb_round(line * scaled_font->pixel_grid_size));
}

static bool scale(txb_env *env, const txb_scaled_font *scaled_font, double factor,
                  FT_Outline *outline)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    double max_coordinate =
        fmax(fmax(-(double)box.xMin, (double)box.xMax), fmax(-(double)box.yMin, (double)box.yMax));
    if (max_coordinate * factor > (double)TEXBAKE_MAX_IMAGE_SIDE)
        return txb_glyph_fail_too_large(env);
    for (int contour = 0; contour < outline->n_contours; contour++) {
        FT_Outline part = get_contour(outline, contour);
        FT_Vector anchor = part.n_points ? part.points[0] : (FT_Vector){};
        for (FT_Vector *point = part.points; point < part.points + part.n_points; point++) {
            if (scaled_font->pixel_grid_size != 0 && !scaled_font->is_monochrome)
                *point = (FT_Vector){snap(scaled_font, point->x, anchor.x),
                                     snap(scaled_font, point->y, anchor.y)};
            else
                *point = (FT_Vector){to_steps((double)point->x * factor),
                                     to_steps((double)point->y * factor)};
        }
    }
    return true;
}

static bool is_clockwise(FT_Outline contour)
{
    double area = 0;
    for (int i = 0, previous = contour.n_points - 1; i < contour.n_points; previous = i++)
        area += ((double)contour.points[i].x - (double)contour.points[previous].x) *
                ((double)contour.points[i].y + (double)contour.points[previous].y);
    return area > 0;
}

/* Variable fonts overlap freely and CFF must not, but TrueType often does without saying so. */
static bool may_overlap(const texbake_font *font, const FT_Outline *outline)
{
    constexpr int MAX_COMPARED = 16;
    if (font->is_variable || font->is_cff || font->kind == TXB_FONT_BITMAPS)
        return font->is_variable;
    FT_BBox solids[MAX_COMPARED];
    int count = 0;
    for (int contour = 0; contour < outline->n_contours; contour++) {
        FT_Outline part = get_contour(outline, contour);
        if (!is_clockwise(part)) /* a hole */
            continue;
        if (count == MAX_COMPARED)
            return true;
        FT_BBox *box = &solids[count++];
        FT_Outline_Get_CBox(&part, box);
        for (const FT_BBox *other = solids; other < box; other++) {
            if (box->xMin < other->xMax && other->xMin < box->xMax && box->yMin < other->yMax &&
                other->yMin < box->yMax)
                return true;
        }
    }
    return false;
}

static bool embolden(txb_env *env, const txb_scaled_font *scaled_font, FT_Outline *outline)
{
    FT_Pos strength = to_steps(txb_scaled_font_get_bold_offset(scaled_font));
    outline->flags |= FT_OUTLINE_OVERLAP;
    if (scaled_font->font->pixel_grid_units == 0) {
        FT_Outline_EmboldenXY(outline, strength, strength / 2);
        return true;
    }
    /* A pixel font is struck twice, which keeps it on its grid. */
    int count = outline->n_points;
    if (!txb_contours_join(env, (FT_Outline[]){*outline, *outline}, 2, outline))
        return false;
    for (int i = count; i < outline->n_points; i++)
        outline->points[i].x += strength;
    return true;
}

static bool load_scaled(txb_env *env, const txb_scaled_font *scaled_font, uint32_t id,
                        FT_Outline *outline)
{
    /* Thresholding coverage drops thin strokes at small sizes. FreeType's monochrome hinting and
     * dropout control keep them. */
    constexpr int MAX_MONOCHROME_HINTING_SIZE = 128;
    texbake_font *font = scaled_font->font;
    if (scaled_font->is_monochrome && font->kind == TXB_FONT_OUTLINES && scaled_font->size >= 1 &&
        scaled_font->size <= MAX_MONOCHROME_HINTING_SIZE)
        return txb_contours_load_hinted(font, id, scaled_font->size,
                                        FT_LOAD_TARGET_MONO | FT_LOAD_RENDER, outline) &&
               scale(env, scaled_font, 1.0 / 64, outline);
    if (scaled_font->hinting == TEXBAKE_HINTING_NONE) {
        if (!txb_contours_load(font, id, outline))
            return false;
        if (scaled_font->pixel_grid_size != 0 && !scaled_font->is_monochrome)
            txb_pixel_grid_align(font, outline);
        return scale(env, scaled_font, scaled_font->scale / TXB_STEPS_PER_FONT_UNIT, outline);
    }
    FT_Int32 target = scaled_font->hinting == TEXBAKE_HINTING_LIGHT ? FT_LOAD_TARGET_LIGHT
                                                                    : FT_LOAD_TARGET_NORMAL;
    return txb_contours_load_hinted(scaled_font->font, id, scaled_font->size, target, outline) &&
           scale(env, scaled_font, 1.0 / 64, outline);
}

bool txb_glyph_path_load(txb_env *env, const txb_glyph_source *source, uint32_t id,
                         FT_Outline *outline)
{
    const txb_scaled_font *scaled_font = &source->scaled_font;
    const txb_decoration_metrics *rule = &source->rule;
    *outline = (FT_Outline){};
    if (rule->thickness)
        return add_rectangle(env, outline, 0, -(rule->top + rule->thickness), id, -rule->top);

    if (!load_scaled(env, scaled_font, id, outline))
        return false;
    if (!id && !outline->n_contours && !add_missing_box(env, scaled_font, outline))
        return false;
    if (may_overlap(scaled_font->font, outline))
        outline->flags |= FT_OUTLINE_OVERLAP;
    if (scaled_font->synthetic & TEXBAKE_EMPHASIS_BOLD && !txb_is_emboldened_as_bitmap(source) &&
        !embolden(env, scaled_font, outline))
        return false;
    for (int i = 0; scaled_font->synthetic & TEXBAKE_EMPHASIS_ITALIC && i < outline->n_points; i++)
        outline->points[i].x += outline->points[i].y / 5; /* about 11 degrees */
    return true;
}
