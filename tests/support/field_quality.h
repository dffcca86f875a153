/* Loading outlines and judging their distance fields, for the tests and the benchmark alike. */
#ifndef TXB_SUPPORT_FIELD_QUALITY_H
#define TXB_SUPPORT_FIELD_QUALITY_H

#include "sdf/sdf.h"

constexpr int TXB_SAMPLE_FONT_COUNT = 4;
constexpr int TXB_LATIN_COUNT = 319; /* U+0020 to U+007E and U+00A0 to U+017F */
constexpr int TXB_MAGNIFICATION = 8;

typedef struct txb_sample_font {
    const char *name;
    const char *path;
    int weight; /* on a variable font's axis, or 0 */
    bool cjk;   /* judged on ideographs rather than Latin */
} txb_sample_font;

extern const txb_sample_font txb_sample_fonts[TXB_SAMPLE_FONT_COUNT];

/* Returns NULL if the font cannot be opened. */
FT_Face txb_sample_open(FT_Library library, const txb_sample_font *font);

/* The index goes up to TXB_LATIN_COUNT, or for ideographs up to 7,000. */
uint32_t txb_sample_character(const txb_sample_font *font, int index);

/* An unhinted outline in 1/1024 pixels, to be freed with FT_Outline_Done(). */
bool txb_sample_load(FT_Face face, uint32_t character, double size, FT_Outline *outline);

/* A field that holds the outline and half the range around it. Free its texels with free(); they
 * are NULL if memory ran out. */
txb_sdf txb_sample_field(const FT_Outline *outline, texbake_type type, float range);

/* What a shader reads, as a distance in pixels: bilinear, then the median. The centre of the first
 * texel is at (0.5, 0.5). */
double txb_field_sample(const txb_sdf *field, double x, double y);

typedef struct txb_field_error {
    double wrong_area; /* in square pixels of the field */
    int stray_pixels;  /* magnified ones that are wrong over half a texel from the true boundary */
} txb_field_error;

/* Draws the field magnified, and compares that with FreeType's coverage at the same size. */
bool txb_field_compare(FT_Library library, const FT_Outline *outline, const txb_sdf *field,
                       txb_field_error *error);

#endif
