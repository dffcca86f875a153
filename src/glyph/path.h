/* A glyph's outline at its final size, with grid snapping and synthetic styles applied. */
#ifndef TXB_GLYPH_PATH_H
#define TXB_GLYPH_PATH_H

#include "font/contours.h"
#include "glyph/source.h"

constexpr int TXB_STEPS_PER_PIXEL = 1024;

/* In scratch memory, with y growing upwards. FT_OUTLINE_OVERLAP is set if contours may overlap. */
bool txb_glyph_path_load(txb_env *env, const txb_glyph_source *source, uint32_t id,
                         FT_Outline *outline);

/* The pixels that it may touch. */
txb_box txb_glyph_path_get_bounds(const FT_Outline *outline);

#endif
