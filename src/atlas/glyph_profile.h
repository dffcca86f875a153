/* The horizontal extent of a glyph's fill and effects on each row, which says how close the next
 * glyph may come. Positions are relative to the glyph's origin. */
#ifndef TXB_ATLAS_GLYPH_PROFILE_H
#define TXB_ATLAS_GLYPH_PROFILE_H

#include "atlas/sprite.h"

/* The left edge of a row with no ink; its negation is the right edge. */
constexpr int TXB_NO_EDGE = 1 << 20;

typedef struct txb_profile_row {
    float fill_left, fill_right; /* with partial coverage as a fraction of a pixel */
    int effect_left;             /* the first pixel that would hide a fill behind it */
} txb_profile_row;

typedef struct txb_glyph_profile {
    txb_box fill, effects; /* their bounds; empty if there is no ink */
    int top, row_count;
    txb_profile_row *rows;
    bool is_cursive; /* of a script that letter spacing does not apply to */
} txb_glyph_profile;

/* The parts to draw for txb_build_glyph_profile(). Their count is 0 if `parts` has no effects. */
txb_part_list txb_select_profile_parts(const txb_part_list *parts);

/* Takes a glyph that was drawn with those parts, since `mark` was the top of the worker's results.
 * The profile's rows replace its sprites there. */
bool txb_build_glyph_profile(txb_worker *worker, txb_mark mark, const txb_baked_glyph_images *glyph,
                             txb_glyph_profile *profile);

/* The least distance between two origins at which no effect of `second` covers the fill of `first`.
 * `second` is `y` pixels lower. The result is very negative if they share no row. */
int txb_get_min_glyph_distance(const txb_glyph_profile *first, const txb_glyph_profile *second,
                               int y);

/* Whether the two fills meet when `second` is at (`x`, `y`) from `first`. */
bool txb_do_fills_touch(const txb_glyph_profile *first, const txb_glyph_profile *second, float x,
                        int y);

#endif
