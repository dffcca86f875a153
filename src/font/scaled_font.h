/* A scaled font is a font at a size, with all that decides its glyphs' shapes and advances. */
#ifndef TXB_FONT_SCALED_FONT_H
#define TXB_FONT_SCALED_FONT_H

#include <texbake/style.h>

#include "base/math.h"
#include "font/font.h"

typedef struct txb_scaled_font {
    texbake_font *font;
    double scale;           /* pixels per font unit */
    double pixel_grid_size; /* pixels per cell of a pixel font drawn with hard edges; otherwise 0 */
    float size;             /* pixels per em */
    float nominal_size;     /* the same before the font's own scale, as a style gives it */
    texbake_hinting hinting;
    unsigned synthetic; /* TEXBAKE_EMPHASIS_BOLD and TEXBAKE_EMPHASIS_ITALIC, where the font cannot
                           give them */
    bool snap_to_pixel; /* glyphs stand on whole pixels, not quarters */
    bool
        is_monochrome; /* hard edges on a one-pixel grid that is not the font's: TEXBAKE_PIXEL_ON */
} txb_scaled_font;

bool txb_scaled_font_init(texbake_font *font, float size, unsigned emphasis,
                          const texbake_style *style, txb_scaled_font *scaled_font);

/* Font units to pixels. A pixel font rounds to its grid first, so that twice the size is an exact
 * doubling. */
static inline double txb_scaled_font_to_pixels(const txb_scaled_font *scaled_font, double units)
{
    if (scaled_font->pixel_grid_size == 0)
        return units * scaled_font->scale;
    if (scaled_font->is_monochrome)
        return (double)txb_round(units * scaled_font->scale);
    return (double)txb_round((double)txb_round(units / scaled_font->font->pixel_grid_units) *
                             scaled_font->pixel_grid_size);
}

/* A distance between glyphs, rounded if they stand on whole pixels. */
static inline double txb_scaled_font_snap_length(const txb_scaled_font *scaled_font, double pixels)
{
    return scaled_font->snap_to_pixel ? (double)txb_round(pixels) : pixels;
}

/* How much wider synthetic bold makes a glyph, in pixels. */
double txb_scaled_font_get_bold_offset(const txb_scaled_font *scaled_font);

/* A rule under or through text, in whole pixels down from the baseline. */
typedef struct txb_decoration_metrics {
    int top, thickness;
} txb_decoration_metrics;

/* `decoration` is TEXBAKE_EMPHASIS_UNDERLINE or TEXBAKE_EMPHASIS_STRIKE. */
txb_decoration_metrics txb_get_decoration_metrics(const txb_scaled_font *scaled_font,
                                                  unsigned decoration);

double txb_scaled_font_get_cap_height(const txb_scaled_font *scaled_font);

/* See texbake_font_snap_size(). */
float txb_font_snap_size(const texbake_font *font, float size);

#endif
