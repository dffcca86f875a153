/* A font's line metrics, and the user's adjustments to its size and baseline. */
#ifndef TXB_FONT_FONT_METRICS_H
#define TXB_FONT_FONT_METRICS_H

#include "font/font.h"

constexpr double TXB_MIN_FONT_SCALE = 0.1;
constexpr double TXB_MAX_FONT_SCALE = 10;
constexpr double TXB_MAX_BASELINE_SHIFT = 2; /* in ems */

/* Sets the ascent, descent, leading and em ascent. */
void txb_font_read_metrics(texbake_font *font);

/* Validates and sets the scale and the baseline shift. */
bool txb_font_set_adjustments(texbake_font *font, const texbake_font_options *options);

#endif
