/* Where a run stands across its line. Horizontal text shares the alphabetic baseline, and vertical
 * text the central one, which is midway between a font's ascent and descent. */
#ifndef TXB_LAYOUT_BASELINE_H
#define TXB_LAYOUT_BASELINE_H

#include "layout/layout.h"

/* Sets the offsets of a run that has its font, its baseline shift and any icon. */
void txb_run_align_baseline(const texbake_style *style, txb_run *run);

/* Expands the line's ascent, descent and leading to hold the run. */
void txb_line_expand_metrics(const texbake_style *style, const txb_run *run, txb_line *line);

/* How far the run's em box, or its icon, reaches above and below the line's baseline. */
typedef struct txb_em_box {
    double ascent, descent;
} txb_em_box;

txb_em_box txb_run_get_em_box(const texbake_style *style, const txb_run *run);

/* Sets the font whose metrics an underline or a strike of `glyph` takes, and the offset from the
 * line's baseline that they count from. */
bool txb_place_decoration(const txb_text *text, const txb_glyph *glyph, unsigned decoration,
                          txb_scaled_font *scaled_font, int *y_offset);

#endif
