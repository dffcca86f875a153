/* Hit tests, carets and selection boxes. */
#include <math.h>

#include "base/math.h"
#include "layout/caret.h"

texbake_position texbake_layout_find_position(const texbake_layout *layout, float x, float y)
{
    if (!layout || !layout->line_count)
        return (texbake_position){};
    size_t line = txb_find_line_at(layout, x, y);
    texbake_position position = {.offset = layout->lines[line].start};
    txb_find_nearest_caret(layout, line, txb_layout_is_vertical(layout) ? y : x, 0, &position);
    return position;
}

size_t texbake_layout_hit(const texbake_layout *layout, float x, float y)
{
    return texbake_layout_find_position(layout, x, y).offset;
}

texbake_rect texbake_layout_get_caret(const texbake_layout *layout, texbake_position position)
{
    if (!layout || !layout->line_count)
        return (texbake_rect){};
    txb_caret caret = txb_resolve_caret(layout, position);
    return txb_set_inline_interval(layout, layout->lines[caret.line].box,
                                   (txb_interval){caret.coordinate, caret.coordinate});
}

texbake_rect texbake_layout_caret(const texbake_layout *layout, size_t offset)
{
    return texbake_layout_get_caret(layout, (texbake_position){.offset = offset});
}

static bool are_adjacent(txb_interval a, txb_interval b)
{
    float tolerance = txb_get_caret_tolerance(a.end);
    return a.start <= b.end + tolerance && b.start <= a.end + tolerance;
}

size_t texbake_layout_get_selection(const texbake_layout *layout, size_t anchor_offset,
                                    size_t caret_offset, texbake_rect *boxes, size_t capacity)
{
    if (!layout || anchor_offset == caret_offset)
        return 0;
    size_t end = TXB_MAX(anchor_offset, caret_offset);
    size_t box_count = 0;
    txb_interval merged = {};
    int merged_line = -1;
    for (size_t i = txb_find_cluster_after(layout, TXB_MIN(anchor_offset, caret_offset));
         i < layout->cluster_count && layout->clusters[i].start < end; i++) {
        const texbake_cluster *cluster = &layout->clusters[i];
        txb_interval interval = txb_get_inline_interval(layout, cluster->box);
        if (interval.end <= interval.start)
            continue;
        if (cluster->line == merged_line && are_adjacent(merged, interval))
            interval = (txb_interval){fminf(merged.start, interval.start),
                                      fmaxf(merged.end, interval.end)};
        else
            box_count++;
        merged = interval;
        merged_line = cluster->line;
        if (boxes && box_count <= capacity)
            boxes[box_count - 1] = txb_set_inline_interval(layout, cluster->box, merged);
    }
    return box_count;
}
