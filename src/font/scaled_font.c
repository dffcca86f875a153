#include "font/scaled_font.h"

#include <math.h>

#include <hb-ot.h>

#include "font/font_instance.h"
#include "font/ft_font_funcs.h"

static double round_to_multiple(double size, double step)
{
    return (double)TXB_MAX(txb_round(size / step), 1) * step;
}

static float snap_to_grid(const texbake_font *font, float size)
{
    double best = round_to_multiple(size, font->units_per_em / font->pixel_grid_units);
    for (int i = 0; font->kind == TXB_FONT_BITMAPS && i < font->face->num_fixed_sizes; i++) {
        double candidate = round_to_multiple(size, txb_get_bitmap_size(font->face, i));
        best = fabs(candidate - size) < fabs(best - size) ? candidate : best;
    }
    return (float)best;
}

float txb_font_snap_size(const texbake_font *font, float size)
{
    if (font->pixel_grid_units == 0)
        return size;
    return snap_to_grid(font, size * font->size_scale) / font->size_scale;
}

/* Returns pixels per grid cell, or 0 below the design size, where snapping would drop strokes. */
static double scale_pixel_grid(const texbake_font *font, double scale)
{
    const double tolerance = 0.005; /* a design size such as 10.24 may be typed with fewer digits */
    double grid_size = font->pixel_grid_units * scale;
    double rounded_size = (double)txb_round(grid_size);
    grid_size = fabs(grid_size - rounded_size) < tolerance ? rounded_size : grid_size;
    return grid_size >= 1 ? grid_size : 0;
}

bool txb_scaled_font_init(texbake_font *font, float size, unsigned emphasis,
                          const texbake_style *style, txb_scaled_font *scaled_font)
{
    if (style->pixel == TEXBAKE_PIXEL_SNAP)
        size = txb_font_snap_size(font, size);
    float nominal_size = size;
    size *= font->size_scale;
    if (font->size_scale > 1 && size > (float)TEXBAKE_MAX_FONT_SIZE)
        return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_LIMIT,
                        "the scale of %s makes size %g into %g, past the limit of %d", font->name,
                        (double)nominal_size, (double)size, TEXBAKE_MAX_FONT_SIZE);
    font = txb_font_get_instance_with_emphasis(font, style, &emphasis);
    font = font ? txb_font_get_instance_for_size(font, size) : nullptr;
    if (!font)
        return false;

    double scale = (double)size / font->units_per_em;
    double grid_size = style->pixel == TEXBAKE_PIXEL_OFF ? 0 : scale_pixel_grid(font, scale);
    bool is_monochrome = style->pixel == TEXBAKE_PIXEL_ON && grid_size == 0 && !font->is_emoji;
    grid_size = is_monochrome ? 1 : grid_size;
    bool can_hint = font->kind == TXB_FONT_OUTLINES && grid_size == 0 && size >= 1;
    texbake_hinting hinting = can_hint ? style->hinting : TEXBAKE_HINTING_NONE;
    *scaled_font = (txb_scaled_font){
        .font = font,
        .scale = scale,
        .pixel_grid_size = grid_size,
        .size = size,
        .nominal_size = nominal_size,
        .hinting = hinting,
        .synthetic = font->is_emoji || font->kind == TXB_FONT_IMAGES ? 0 : emphasis,
        .snap_to_pixel =
            grid_size != 0 || hinting == TEXBAKE_HINTING_FULL || font->kind == TXB_FONT_IMAGES,
        .is_monochrome = is_monochrome,
    };
    return true;
}

double txb_scaled_font_get_bold_offset(const txb_scaled_font *scaled_font)
{
    if (!(scaled_font->synthetic & TEXBAKE_EMPHASIS_BOLD))
        return 0;
    if (scaled_font->is_monochrome)
        return (double)TXB_MAX(txb_round(scaled_font->size / 28.0), 1);
    return scaled_font->pixel_grid_size != 0 ? (double)txb_round(scaled_font->pixel_grid_size)
                                             : scaled_font->size / 28.0;
}

/* In pixels. `default_ems` stands in where the font does not say. */
static double get_metric(const txb_scaled_font *scaled_font, hb_ot_metrics_tag_t tag,
                         double default_ems)
{
    hb_position_t units = 0;
    bool is_known = hb_ot_metrics_get_position(scaled_font->font->hb_font, tag, &units) && units;
    return txb_scaled_font_to_pixels(
        scaled_font, is_known ? units : default_ems * scaled_font->font->units_per_em);
}

txb_decoration_metrics txb_get_decoration_metrics(const txb_scaled_font *scaled_font,
                                                  unsigned decoration)
{
    bool is_under = decoration == TEXBAKE_EMPHASIS_UNDERLINE;
    double top = is_under ? -get_metric(scaled_font, HB_OT_METRICS_TAG_UNDERLINE_OFFSET, -0.1)
                          : -get_metric(scaled_font, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET, 0.3);
    double thickness = get_metric(
        scaled_font, is_under ? HB_OT_METRICS_TAG_UNDERLINE_SIZE : HB_OT_METRICS_TAG_STRIKEOUT_SIZE,
        0.05);
    double min_thickness = TXB_MAX(scaled_font->pixel_grid_size, 1);
    if (is_under)
        top = TXB_MAX(top, min_thickness); /* clear of the letters */
    return (txb_decoration_metrics){(int)txb_round(top),
                                    (int)txb_round(TXB_MAX(thickness, min_thickness))};
}

double txb_scaled_font_get_cap_height(const txb_scaled_font *scaled_font)
{
    if (scaled_font->font->kind == TXB_FONT_IMAGES)
        return txb_scaled_font_to_pixels(scaled_font, scaled_font->font->ascent);
    return get_metric(scaled_font, HB_OT_METRICS_TAG_CAP_HEIGHT, 0.7);
}
