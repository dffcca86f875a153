/* A glyph's shape, whatever kind of font it is in. */
#ifndef TXB_FONT_CONTOURS_H
#define TXB_FONT_CONTOURS_H

#include "font/font.h"

#include FT_OUTLINE_H

constexpr int TXB_STEPS_PER_FONT_UNIT = 64;
constexpr int TXB_MAX_POINT_COUNT = SHRT_MAX;

/* Loads the unhinted shape into scratch memory, with y growing upwards. A bitmap becomes a
 * rectangle for each run of pixels, so that everything after this needs only one path. */
bool txb_contours_load(texbake_font *font, uint32_t glyph, FT_Outline *outline);

/* The same for the hinted shape at a size, in 1/64 pixels. */
bool txb_contours_load_hinted(texbake_font *font, uint32_t glyph, float size, FT_Int32 target,
                              FT_Outline *outline);

/* For the counts in an FT_Outline, which FreeType 2.13.3 made unsigned. */
#if FREETYPE_MINOR * 100 + FREETYPE_PATCH >= 1303
typedef unsigned short txb_point_count;
#else
typedef short txb_point_count;
#endif

/* The contours of all parts, in scratch memory. `joined` may be one of the parts. */
bool txb_contours_join(txb_env *env, const FT_Outline *parts, size_t count, FT_Outline *joined);

/* Replaces `outline` with a copy in scratch memory that has one more contour. */
bool txb_contours_add_quadrilateral(txb_env *env, const FT_Vector corners[4], FT_Outline *outline);

#endif
