/* Moving a caret by visual position, cluster, word and line. A `direction` is -1 or 1. */
#include <math.h>

#include "layout/caret.h"

static texbake_position make_downstream(size_t offset)
{
    return (texbake_position){.offset = offset};
}

static texbake_position make_upstream(size_t offset)
{
    return (texbake_position){offset, .affinity = TEXBAKE_AFFINITY_UPSTREAM};
}

/* The direction in which the inline coordinate changes towards the end of a line. */
static int get_reading_direction(const texbake_layout *layout, size_t line)
{
    return layout->lines[line].right_to_left ? -1 : 1;
}

/* In the two loops below, the index before line 0 wraps past the line count. */
static texbake_position move_along_line(const texbake_layout *layout, texbake_position position,
                                        int direction)
{
    txb_caret caret = txb_resolve_caret(layout, position);
    bool is_found =
        txb_find_nearest_caret(layout, caret.line, caret.coordinate, direction, &position);
    int step = direction * get_reading_direction(layout, caret.line);
    for (size_t line = caret.line + (size_t)step; !is_found && line < layout->line_count;
         line += (size_t)step) {
        float entry_side = (float)(-step * get_reading_direction(layout, line)) * INFINITY;
        is_found = txb_find_nearest_caret(layout, line, entry_side, 0, &position);
    }
    return position;
}

static texbake_position move_across_lines(const texbake_layout *layout, texbake_position position,
                                          int direction)
{
    txb_caret caret = txb_resolve_caret(layout, position);
    float goal = position.has_goal ? position.goal : caret.coordinate;
    for (size_t line = caret.line + (size_t)direction; line < layout->line_count;
         line += (size_t)direction) {
        if (txb_find_nearest_caret(layout, line, goal, 0, &position))
            return (texbake_position){position.offset, position.affinity, true, goal};
    }
    return position;
}

static texbake_position move_forward(const texbake_layout *layout, texbake_position position,
                                     bool is_by_word)
{
    size_t index = txb_find_cluster_after(layout, position.offset);
    if (index == layout->cluster_count)
        return position;
    while (is_by_word && !layout->clusters[index].ends_word && index + 1 < layout->cluster_count)
        index++;
    return make_upstream(layout->clusters[index].end);
}

static texbake_position move_backward(const texbake_layout *layout, texbake_position position,
                                      bool is_by_word)
{
    size_t index = txb_find_cluster_after(layout, position.offset);
    index += index < layout->cluster_count && layout->clusters[index].start < position.offset;
    const texbake_cluster *cluster = txb_find_cluster_before(layout, index);
    if (!cluster)
        return position;
    while (is_by_word && !cluster->starts_word && cluster > layout->clusters)
        cluster--;
    return make_downstream(cluster->start);
}

texbake_position texbake_layout_move_position(const texbake_layout *layout,
                                              texbake_position position, texbake_motion motion)
{
    if (!layout || !layout->line_count)
        return position;
    bool is_vertical = txb_layout_is_vertical(layout);
    int direction = motion == TEXBAKE_MOTION_LEFT || motion == TEXBAKE_MOTION_UP ? -1 : 1;
    switch (motion) {
    case TEXBAKE_MOTION_LEFT:
    case TEXBAKE_MOTION_RIGHT:
        return is_vertical ? move_across_lines(layout, position, -direction)
                           : move_along_line(layout, position, direction);
    case TEXBAKE_MOTION_UP:
    case TEXBAKE_MOTION_DOWN:
        return is_vertical ? move_along_line(layout, position, direction)
                           : move_across_lines(layout, position, direction);
    case TEXBAKE_MOTION_PREVIOUS_CLUSTER:
    case TEXBAKE_MOTION_PREVIOUS_WORD:
        return move_backward(layout, position, motion == TEXBAKE_MOTION_PREVIOUS_WORD);
    case TEXBAKE_MOTION_NEXT_CLUSTER:
    case TEXBAKE_MOTION_NEXT_WORD:
        return move_forward(layout, position, motion == TEXBAKE_MOTION_NEXT_WORD);
    case TEXBAKE_MOTION_LINE_START:
        return make_downstream(layout->lines[txb_resolve_caret(layout, position).line].start);
    case TEXBAKE_MOTION_LINE_END:
        return make_upstream(layout->lines[txb_resolve_caret(layout, position).line].end);
    }
    return position;
}

/* Whether a word or a paragraph starts or ends between `cluster` and the cluster after it. */
static bool has_word_boundary_after(const texbake_layout *layout, const texbake_cluster *cluster)
{
    return cluster->ends_word || cluster[1].starts_word || txb_is_line_ending(layout, cluster) ||
           txb_is_line_ending(layout, cluster + 1);
}

texbake_text_range texbake_layout_find_word(const texbake_layout *layout, texbake_position position)
{
    const texbake_cluster *first =
        layout && layout->line_count ? txb_resolve_caret(layout, position).cluster : nullptr;
    if (!first)
        return (texbake_text_range){position.offset, position.offset};
    const texbake_cluster *last = first;
    while (first > layout->clusters && !has_word_boundary_after(layout, first - 1))
        first--;
    while (last + 1 < layout->clusters + layout->cluster_count &&
           !has_word_boundary_after(layout, last))
        last++;
    return (texbake_text_range){first->start, last->end};
}
