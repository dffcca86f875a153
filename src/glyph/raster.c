/* FreeType computes exact area coverage on a grid four times as fine horizontally, and each
 * subpixel offset is a sum of four neighbouring samples, so one pass serves all subpixel offsets.
 * FreeType adds up overlapping contours instead of uniting them, which shows where their edges
 * share a sample; for those outlines the grid is as fine vertically too, and the error falls to a
 * sixteenth. */
#include "glyph/raster.h"

#include <math.h>
#include <string.h>

constexpr int BAND_BYTES = 1 << 20; /* a large glyph is sampled a band at a time */
constexpr int STRIP_COLUMNS =
    256; /* FreeType has room for the edges in a row of about 600 samples */

typedef struct sampler {
    FT_Library library;
    FT_Outline outline;       /* in 1/64 samples, from the band's bottom left corner */
    int x_samples, y_samples; /* samples per pixel */
    int columns;
    uint8_t *band;
    uint16_t *sums; /* of one pixel row's samples, by column */
} sampler;

static bool init_sampler(txb_env *env, sampler *grid, const FT_Outline *outline, txb_box box,
                         int band_rows)
{
    grid->outline = *outline;
    grid->outline.flags = 0;
    grid->outline.points = txb_scratch_allocate(env, (size_t)outline->n_points, sizeof(FT_Vector));
    grid->band = txb_scratch_allocate(env, (size_t)grid->columns,
                                      (size_t)band_rows * (size_t)grid->y_samples);
    grid->sums = txb_scratch_allocate(env, (size_t)grid->columns, sizeof *grid->sums);
    if (!grid->outline.points || !grid->band || !grid->sums)
        return false;
    const int64_t steps = TXB_STEPS_PER_PIXEL;
    for (int i = 0; i < outline->n_points; i++) {
        /* A clear pixel on the left gives the later subpixel offsets something to read. */
        int64_t x = outline->points[i].x - (box.left - 1) * steps;
        int64_t y = outline->points[i].y + box.bottom * steps;
        grid->outline.points[i] =
            (FT_Vector){(FT_Pos)((x * grid->x_samples * 64 + steps / 2) / steps),
                        (FT_Pos)((y * grid->y_samples * 64 + steps / 2) / steps)};
    }
    return true;
}

/* For a long edge that is nearly level, and so touches too many samples of one row. */
static FT_Error sample_in_strips(sampler *grid, FT_Bitmap strip)
{
    FT_Error error = FT_Err_Ok;
    int left = 0;
    for (; !error && left < grid->columns; left += STRIP_COLUMNS) {
        strip.buffer = grid->band + left;
        strip.width = (unsigned)TXB_MIN(grid->columns - left, STRIP_COLUMNS);
        error = FT_Outline_Get_Bitmap(grid->library, &grid->outline, &strip);
        FT_Outline_Translate(&grid->outline, -64 * (FT_Pos)STRIP_COLUMNS, 0);
    }
    FT_Outline_Translate(&grid->outline, 64 * (FT_Pos)left, 0);
    return error;
}

/* Samples the lowest rows that are left. */
static FT_Error sample_band(sampler *grid, int rows)
{
    FT_Bitmap bitmap = {.rows = (unsigned)(rows * grid->y_samples),
                        .width = (unsigned)grid->columns,
                        .pitch = grid->columns,
                        .buffer = grid->band,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    memset(grid->band, 0, (size_t)bitmap.rows * bitmap.width);
    FT_Error error = FT_Outline_Get_Bitmap(grid->library, &grid->outline, &bitmap);
    if (error)
        error = sample_in_strips(grid, bitmap);
    FT_Outline_Translate(&grid->outline, 0, -64 * (FT_Pos)bitmap.rows);
    return error;
}

/* Always in units of four samples, whatever the grid. */
static void sum_columns(const sampler *grid, int row)
{
    size_t columns = (size_t)grid->columns;
    const uint8_t *restrict samples = grid->band + (size_t)row * (size_t)grid->y_samples * columns;
    uint16_t *restrict sums = grid->sums;
    if (grid->y_samples == 1) {
        for (size_t x = 0; x < columns; x++)
            sums[x] = (uint16_t)(4 * samples[x]);
        return;
    }
    for (size_t x = 0; x < columns; x++)
        sums[x] = (uint16_t)(samples[x] + samples[x + columns] + samples[x + 2 * columns] +
                             samples[x + 3 * columns]);
}

static void resolve_row(const sampler *grid, int row, unsigned subpixel_offset,
                        uint8_t *restrict pixels, size_t width)
{
    if (grid->x_samples == 1) {
        memcpy(pixels, grid->band + (size_t)row * (size_t)grid->columns + 1, width);
        return;
    }
    const uint16_t *restrict sums = grid->sums + TXB_SUBPIXEL_COUNT - subpixel_offset;
    for (size_t x = 0; x < width; x++)
        pixels[x] =
            (uint8_t)((sums[4 * x] + sums[4 * x + 1] + sums[4 * x + 2] + sums[4 * x + 3] + 8) / 16);
}

static void apply_gamma(const txb_glyph_source *source, txb_glyph_image *const *images,
                        size_t count)
{
    bool is_aliased = source->scaled_font.pixel_grid_size != 0;
    if (!is_aliased && source->gamma == 1)
        return;
    /* Only detail finer than the grid covers part of a pixel in a near-grid font. It must show. */
    int threshold = source->scaled_font.font->is_near_grid ? 64 : 128;
    uint8_t lookup_table[256];
    for (int i = 0; i < 256; i++)
        lookup_table[i] =
            (uint8_t)(is_aliased ? (i >= threshold) * 255
                                 : txb_round(255 * pow(i / 255.0, 1.0 / source->gamma)));
    size_t size = txb_glyph_image_bytes(*images) - sizeof **images;
    for (size_t k = 0; k < count; k++) {
        for (uint8_t *pixel = images[k]->pixels; pixel < images[k]->pixels + size; pixel++)
            *pixel = lookup_table[*pixel];
    }
}

/* Widens each stroke rightwards, except where that would close the gap after it. */
static void embolden_bitmap(const txb_scaled_font *scaled_font, txb_glyph_image *image)
{
    int amount = (int)txb_scaled_font_get_bold_offset(scaled_font);
    int width = txb_box_width(image->box);
    for (int y = 0; y < txb_box_height(image->box); y++) {
        uint8_t *row = image->pixels + (ptrdiff_t)y * image->stride;
        for (int x = width - 1, gap = (int)scaled_font->pixel_grid_size; x >= 0; x--) {
            if (row[x] && gap >= amount + (int)scaled_font->pixel_grid_size)
                memset(row + x + 1, 255, (size_t)amount);
            gap = row[x] ? 0 : gap + 1;
        }
    }
}

static bool sample(txb_env *env, const txb_scaled_font *scaled_font, const FT_Outline *outline,
                   unsigned first, unsigned end, txb_glyph_image *images[TXB_SUBPIXEL_COUNT])
{
    txb_box box = images[first]->box;
    bool overlaps = outline->flags & FT_OUTLINE_OVERLAP && scaled_font->pixel_grid_size == 0;
    sampler grid = {.library = scaled_font->font->owner->freetype,
                    .x_samples = overlaps || !scaled_font->snap_to_pixel ? TXB_SUBPIXEL_COUNT : 1,
                    .y_samples = overlaps ? TXB_SUBPIXEL_COUNT : 1};
    grid.columns = (txb_box_width(box) + 1) * grid.x_samples;
    int band_rows = TXB_MIN(BAND_BYTES / (grid.columns * grid.y_samples), txb_box_height(box));
    if (!init_sampler(env, &grid, outline, box, band_rows))
        return false;

    for (int bottom = txb_box_height(box); bottom > 0; bottom -= band_rows) {
        int rows = TXB_MIN(band_rows, bottom);
        FT_Error error = sample_band(&grid, rows);
        if (error)
            return txb_font_check(scaled_font->font, error, "an outline");
        for (int row = 0; row < rows; row++) {
            if (grid.x_samples > 1)
                sum_columns(&grid, row);
            size_t offset = (size_t)(bottom - rows + row) * (size_t)images[first]->stride;
            for (unsigned subpixel_offset = first; subpixel_offset < end; subpixel_offset++)
                resolve_row(&grid, row, subpixel_offset, images[subpixel_offset]->pixels + offset,
                            (size_t)txb_box_width(box));
        }
    }
    return true;
}

bool txb_rasterize(txb_env *env, const txb_glyph_source *source, const FT_Outline *outline,
                   unsigned first, unsigned end, txb_glyph_image *images[TXB_SUBPIXEL_COUNT])
{
    txb_box box = txb_glyph_path_get_bounds(outline);
    bool is_emboldened = txb_is_emboldened_as_bitmap(source) && !txb_box_is_empty(box);
    box.right +=
        is_emboldened ? (int)txb_scaled_font_get_bold_offset(&source->scaled_font) : end > 1;
    for (unsigned subpixel_offset = first; subpixel_offset < end; subpixel_offset++) {
        if (!(images[subpixel_offset] = txb_glyph_image_create(env, box, 1)))
            return false;
    }
    if (txb_box_is_empty(box))
        return true;
    if (!sample(env, &source->scaled_font, outline, first, end, images))
        return false;
    apply_gamma(source, images + first, end - first);
    for (unsigned subpixel_offset = first; subpixel_offset < end; subpixel_offset++) {
        if (is_emboldened)
            embolden_bitmap(&source->scaled_font, images[subpixel_offset]);
        if (!(images[subpixel_offset] = txb_glyph_image_trim(env, images[subpixel_offset])))
            return false;
    }
    return true;
}
