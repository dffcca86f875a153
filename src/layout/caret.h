/* The geometry of carets in a public layout, which has at least one line. It is in logical
 * coordinates: the inline one rises to the right, or downwards in vertical text, and the block one
 * rises from each line to the next. */
#ifndef TXB_LAYOUT_CARET_H
#define TXB_LAYOUT_CARET_H

#include <texbake/input.h>

typedef struct txb_interval {
    float start, end;
} txb_interval;

typedef struct txb_caret {
    const texbake_cluster *cluster; /* NULL on an empty last line */
    bool is_trailing;
    size_t line;
    float coordinate; /* inline */
} txb_caret;

static inline bool txb_layout_is_vertical(const texbake_layout *layout)
{
    return layout->metrics.writing_mode == TEXBAKE_WRITING_MODE_VERTICAL_RL;
}

txb_interval txb_get_inline_interval(const texbake_layout *layout, texbake_rect box);

/* Returns `box` with `interval` as its inline extent. */
texbake_rect txb_set_inline_interval(const texbake_layout *layout, texbake_rect box,
                                     txb_interval interval);

/* The distance below which two inline coordinates near `coordinate` differ only by rounding. */
float txb_get_caret_tolerance(float coordinate);

/* The index of the first cluster that ends after `offset`, or else the cluster count. */
size_t txb_find_cluster_after(const texbake_layout *layout, size_t offset);

/* The last cluster with source text before the one at `index`, or NULL. */
const texbake_cluster *txb_find_cluster_before(const texbake_layout *layout, size_t index);

/* The trailing edge of such a cluster is not a caret: the offset after it is on the next line. */
bool txb_is_line_ending(const texbake_layout *layout, const texbake_cluster *cluster);

txb_caret txb_resolve_caret(const texbake_layout *layout, texbake_position position);

/* The index of the line at a physical point, or else of the nearest line. */
size_t txb_find_line_at(const texbake_layout *layout, float x, float y);

/* Finds the caret of `line` that is nearest to the inline `coordinate`. A `direction` of -1 or 1
 * admits only carets on that side of it. Returns false, with `position` unchanged, if none is. */
bool txb_find_nearest_caret(const texbake_layout *layout, size_t line, float coordinate,
                            int direction, texbake_position *position);

#endif
