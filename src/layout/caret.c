#include "layout/caret.h"

#include <math.h>

txb_interval txb_get_inline_interval(const texbake_layout *layout, texbake_rect box)
{
    return txb_layout_is_vertical(layout) ? (txb_interval){box.y, box.y + box.height}
                                          : (txb_interval){box.x, box.x + box.width};
}

texbake_rect txb_set_inline_interval(const texbake_layout *layout, texbake_rect box,
                                     txb_interval interval)
{
    float length = interval.end - interval.start;
    return txb_layout_is_vertical(layout)
               ? (texbake_rect){box.x, interval.start, box.width, length}
               : (texbake_rect){interval.start, box.y, length, box.height};
}

float txb_get_caret_tolerance(float coordinate)
{
    return 0x1p-8F + fabsf(coordinate) * 0x1p-22F;
}

typedef bool cluster_predicate(const texbake_cluster *cluster, size_t value);

/* The index of the first cluster for which the predicate holds. It holds for all later ones too. */
static size_t search_clusters(const texbake_layout *layout, cluster_predicate *predicate,
                              size_t value)
{
    size_t low = 0;
    for (size_t high = layout->cluster_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (predicate(&layout->clusters[middle], value))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool ends_after(const texbake_cluster *cluster, size_t offset)
{
    return cluster->end > offset;
}

static bool reaches_line(const texbake_cluster *cluster, size_t line)
{
    return (size_t)cluster->line >= line;
}

/* A character that markup inserts has no offsets, so it has no carets. */
static bool has_source_text(const texbake_cluster *cluster)
{
    return cluster->start < cluster->end;
}

size_t txb_find_cluster_after(const texbake_layout *layout, size_t offset)
{
    size_t index = search_clusters(layout, ends_after, offset);
    while (index < layout->cluster_count && !has_source_text(&layout->clusters[index]))
        index++;
    return index;
}

const texbake_cluster *txb_find_cluster_before(const texbake_layout *layout, size_t index)
{
    while (index-- > 0) {
        if (has_source_text(&layout->clusters[index]))
            return &layout->clusters[index];
    }
    return nullptr;
}

bool txb_is_line_ending(const texbake_layout *layout, const texbake_cluster *cluster)
{
    return cluster->end > layout->lines[cluster->line].end;
}

static txb_caret get_cluster_edge(const texbake_layout *layout, const texbake_cluster *cluster,
                                  bool is_trailing)
{
    txb_interval interval = txb_get_inline_interval(layout, cluster->box);
    return (txb_caret){cluster, is_trailing, (size_t)cluster->line,
                       is_trailing != cluster->right_to_left ? interval.end : interval.start};
}

txb_caret txb_resolve_caret(const texbake_layout *layout, texbake_position position)
{
    size_t index = txb_find_cluster_after(layout, position.offset);
    const texbake_cluster *after =
        index < layout->cluster_count ? &layout->clusters[index] : nullptr;
    bool prefers_before = !after || (position.affinity == TEXBAKE_AFFINITY_UPSTREAM &&
                                     position.offset <= after->start);
    const texbake_cluster *before =
        prefers_before ? txb_find_cluster_before(layout, index) : nullptr;
    if (before && !txb_is_line_ending(layout, before))
        return get_cluster_edge(layout, before, true);
    if (after)
        return get_cluster_edge(layout, after, false);
    size_t line = layout->line_count - 1;
    txb_interval interval = txb_get_inline_interval(layout, layout->lines[line].box);
    return (txb_caret){.line = line,
                       .coordinate =
                           layout->lines[line].right_to_left ? interval.start : interval.end};
}

size_t txb_find_line_at(const texbake_layout *layout, float x, float y)
{
    size_t line = 0;
    for (; line + 1 < layout->line_count; line++) {
        texbake_rect next = layout->lines[line + 1].box;
        if (txb_layout_is_vertical(layout) ? x >= next.x + next.width : y < next.y)
            break;
    }
    return line;
}

/* Ranks carets that coincide: 0 if the caret's cluster contains `coordinate`, and more if not. */
static double get_cluster_distance(const texbake_layout *layout, const texbake_cluster *cluster,
                                   double coordinate)
{
    txb_interval interval = txb_get_inline_interval(layout, cluster->box);
    return interval.end > interval.start
               ? fmax(fmax(interval.start - coordinate, coordinate - interval.end), 0)
               : INFINITY;
}

bool txb_find_nearest_caret(const texbake_layout *layout, size_t line, float coordinate,
                            int direction, texbake_position *position)
{
    constexpr double MAX_COORDINATE = 1 << 30; /* beyond any layout; it also replaces NaN */
    double target = fmin(fmax(coordinate, -MAX_COORDINATE), MAX_COORDINATE);
    double min_distance = INFINITY;
    double min_cluster_distance = INFINITY;
    size_t end = search_clusters(layout, reaches_line, line + 1);
    for (size_t edge = 2 * search_clusters(layout, reaches_line, line); edge < 2 * end; edge++) {
        const texbake_cluster *cluster = &layout->clusters[edge / 2];
        txb_caret caret = get_cluster_edge(layout, cluster, edge % 2);
        double tolerance = txb_get_caret_tolerance(caret.coordinate);
        double distance = fabs(caret.coordinate - target);
        if (!has_source_text(cluster) ||
            (caret.is_trailing && txb_is_line_ending(layout, cluster)) ||
            (direction && (caret.coordinate - target) * direction <= tolerance))
            continue;
        double cluster_distance = get_cluster_distance(layout, cluster, target);
        if (distance < min_distance - tolerance ||
            (distance <= min_distance + tolerance && cluster_distance < min_cluster_distance)) {
            min_distance = distance;
            min_cluster_distance = cluster_distance;
            *position =
                caret.is_trailing
                    ? (texbake_position){cluster->end, .affinity = TEXBAKE_AFFINITY_UPSTREAM}
                    : (texbake_position){.offset = cluster->start};
        }
    }
    if (min_distance != INFINITY)
        return true;
    texbake_position line_start = {.offset = layout->lines[line].start};
    if (direction || txb_resolve_caret(layout, line_start).line != line)
        return false;
    *position = line_start;
    return true;
}
