/* Iterated snap rounding. Each round merges equal segments, welds vertices that nearly coincide,
 * and cuts segments where they cross or pass a vertex. Rounding a cut to integers can make new
 * crossings, so rounds repeat until nothing changes: once for a plain glyph, and two or three times
 * with overlaps. Every change keeps the chains closed, so winding numbers are always defined.
 *
 * A round moves nothing by more than 3/1024 of a texel. That is enough to close the cracks that
 * rounded coordinates leave between abutting shapes, which a distance field would show as seams. */
#include <stdlib.h>

#include "sdf/shape.h"

constexpr int MAX_ROUNDS = 16;
constexpr int WELD_UNITS = TXB_GRID_MARGIN;

typedef struct cut {
    txb_vertex at;
    int64_t along; /* orders the cuts of one segment */
    uint32_t next; /* towards the segment's start, counted from 1; 0 ends the list */
} cut;

/* What is to become of a segment. */
typedef struct segment_edit {
    txb_vertex from, to;
    uint32_t last_cut;
} segment_edit;

typedef struct intersection_resolver {
    txb_env *env;
    const txb_segment *segments;
    txb_box *bounds;
    segment_edit *edits;
    TXB_ARRAY(cut) cuts;
    bool changed;
} intersection_resolver;

static bool precedes(txb_vertex a, txb_vertex b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

static bool can_weld(txb_vertex a, txb_vertex b)
{
    return abs(a.x - b.x) <= WELD_UNITS && abs(a.y - b.y) <= WELD_UNITS;
}

static int64_t get_squared_distance(txb_vertex a, txb_vertex b)
{
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

static bool has_same_endpoints(const txb_segment *a, const txb_segment *b)
{
    return txb_vertex_equals(a->from, b->from) && txb_vertex_equals(a->to, b->to);
}

static size_t hash_endpoints(const txb_segment *segment)
{
    uint64_t from = (uint64_t)(uint32_t)segment->from.x << 32 | (uint32_t)segment->from.y;
    uint64_t to = (uint64_t)(uint32_t)segment->to.x << 32 | (uint32_t)segment->to.y;
    uint64_t mixed = from * 0x9E3779B97F4A7C15U + to;
    return (size_t)((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 32);
}

/* Makes one of segments with the same ends, and drops those whose weights cancel. */
static bool merge_equal_segments(txb_env *env, txb_sdf_shape *shape)
{
    txb_segment *segments = shape->segments.items;
    size_t count = shape->segments.count;
    size_t slot_count = (size_t)txb_power_of_two_above(4 * (int)count);
    uint32_t *slots =
        txb_scratch_allocate_zeroed(env, slot_count, sizeof *slots); /* counted from 1 */
    if (!slots)
        return false;

    for (uint32_t i = 0; i < count; i++) {
        if (precedes(segments[i].to, segments[i].from))
            segments[i] = txb_segment_reverse(segments[i]);
        size_t slot = hash_endpoints(&segments[i]) & (slot_count - 1);
        while (slots[slot] && !has_same_endpoints(&segments[slots[slot] - 1], &segments[i]))
            slot = (slot + 1) & (slot_count - 1);
        if (slots[slot]) {
            segments[slots[slot] - 1].weight += segments[i].weight;
            segments[i].weight = 0;
        } else {
            slots[slot] = i + 1;
        }
    }

    shape->segments.count = 0;
    for (size_t i = 0; i < count; i++)
        if (segments[i].weight != 0)
            segments[shape->segments.count++] = segments[i];
    return true;
}

/* Cells are searched in the direction that segments mostly run, so a cut seldom goes far down. */
static bool record_cut(intersection_resolver *resolver, uint32_t index, txb_vertex at)
{
    if (resolver->cuts.count >= TXB_SDF_MAX_SEGMENT_COUNT)
        return TXB_FAIL(resolver->env, TEXBAKE_ERROR_LIMIT, "the outline crosses itself too often");
    if (!TXB_RESERVE(resolver->env, &resolver->cuts, 1))
        return false;

    int64_t along = get_squared_distance(resolver->segments[index].from, at);
    uint32_t *link = &resolver->edits[index].last_cut;
    while (*link && resolver->cuts.items[*link - 1].along > along)
        link = &resolver->cuts.items[*link - 1].next;
    resolver->cuts.items[resolver->cuts.count++] = (cut){at, along, *link};
    *link = (uint32_t)resolver->cuts.count;
    resolver->changed = true;
    return true;
}

/* An end moves to the first vertex near it. That depends on its position alone, so all the segments
 * that share it stay joined. */
static void record_weld(intersection_resolver *resolver, txb_vertex *end, txb_vertex other)
{
    if (precedes(other, *end)) {
        *end = other;
        resolver->changed = true;
    }
}

/* Whether the vertex is within 1.5 units of the segment, and would cut it into shorter ones. */
static inline bool passes_through(const txb_segment *segment, txb_vertex vertex)
{
    double side = (double)txb_segment_side(segment, vertex);
    int64_t squared_length = get_squared_distance(segment->from, segment->to);
    return side * side <= 1.5 * 1.5 * (double)squared_length &&
           get_squared_distance(segment->from, vertex) < squared_length &&
           get_squared_distance(segment->to, vertex) < squared_length;
}

static inline bool intersect_vertex(intersection_resolver *resolver, uint32_t index,
                                    txb_vertex vertex)
{
    const txb_segment *segment = &resolver->segments[index];
    bool near_from = can_weld(segment->from, vertex);
    bool near_to = can_weld(segment->to, vertex);
    if (near_from)
        record_weld(resolver, &resolver->edits[index].from, vertex);
    if (near_to)
        record_weld(resolver, &resolver->edits[index].to, vertex);
    return near_from || near_to || !passes_through(segment, vertex) ||
           record_cut(resolver, index, vertex);
}

static bool straddles(const txb_segment *segment, const txb_segment *line)
{
    int64_t from = txb_segment_side(line, segment->from);
    int64_t to = txb_segment_side(line, segment->to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

static txb_vertex get_intersection(const txb_segment *a, const txb_segment *b)
{
    double from = (double)txb_segment_side(b, a->from);
    double t = from / (from - (double)txb_segment_side(b, a->to));
    return (txb_vertex){a->from.x + (int32_t)txb_round(t * (a->to.x - a->from.x)),
                        a->from.y + (int32_t)txb_round(t * (a->to.y - a->from.y))};
}

/* Whether the segments share an end and make an obtuse angle there, with no other end near enough
 * to weld. Most pairs are such neighbours along a contour, and need no edit. */
static bool is_obtuse_joint(const txb_segment *a, const txb_segment *b)
{
    bool joins_at_a_from = txb_vertex_equals(a->from, b->from) || txb_vertex_equals(a->from, b->to);
    txb_vertex joint = joins_at_a_from ? a->from : a->to;
    txb_vertex a_end = joins_at_a_from ? a->to : a->from;
    txb_vertex b_end = txb_vertex_equals(joint, b->from) ? b->to : b->from;
    int64_t dot = (int64_t)(a_end.x - joint.x) * (b_end.x - joint.x) +
                  (int64_t)(a_end.y - joint.y) * (b_end.y - joint.y);
    return (txb_vertex_equals(joint, b->from) || txb_vertex_equals(joint, b->to)) && dot < 0 &&
           !can_weld(joint, a_end) && !can_weld(joint, b_end) && !can_weld(a_end, b_end);
}

static bool intersect_segments(intersection_resolver *resolver, uint32_t first, uint32_t second)
{
    const txb_segment *a = &resolver->segments[first];
    const txb_segment *b = &resolver->segments[second];
    if (is_obtuse_joint(a, b))
        return true;
    size_t cuts_before = resolver->cuts.count;
    if (!intersect_vertex(resolver, first, b->from) || !intersect_vertex(resolver, first, b->to) ||
        !intersect_vertex(resolver, second, a->from) || !intersect_vertex(resolver, second, a->to))
        return false;
    if (resolver->cuts.count > cuts_before || !straddles(a, b) || !straddles(b, a))
        return true;
    txb_vertex at = get_intersection(a, b);
    return record_cut(resolver, first, at) && record_cut(resolver, second, at);
}

static bool search_cell(intersection_resolver *resolver, const txb_grid *grid, int column, int row)
{
    txb_grid_cell cell = txb_grid_at(grid, column, row);
    for (size_t i = 1; i < cell.count; i++) {
        uint32_t first = cell.members[i];
        txb_box bounds = resolver->bounds[first];
        bool is_checked = resolver->segments[first].is_checked;
        for (size_t j = 0; j < i; j++) {
            uint32_t second = cell.members[j];
            if (is_checked && resolver->segments[second].is_checked)
                continue;
            if (txb_grid_is_first_overlap_cell(grid, bounds, resolver->bounds[second], column,
                                               row) &&
                !intersect_segments(resolver, first, second))
                return false;
        }
    }
    return true;
}

static bool find_edits(intersection_resolver *resolver, const txb_sdf_shape *shape)
{
    resolver->edits =
        txb_scratch_allocate(resolver->env, shape->segments.count, sizeof *resolver->edits);
    resolver->bounds =
        txb_scratch_allocate(resolver->env, shape->segments.count, sizeof *resolver->bounds);
    if (!resolver->edits || !resolver->bounds)
        return false;
    for (size_t i = 0; i < shape->segments.count; i++) {
        const txb_segment *segment = &resolver->segments[i];
        resolver->edits[i] = (segment_edit){segment->from, segment->to, 0};
        resolver->bounds[i] = txb_segment_bounds(segment);
    }

    for (int row = 0; row < shape->grid.rows; row++)
        for (int column = 0; column < shape->grid.columns; column++)
            if (!search_cell(resolver, &shape->grid, column, row))
                return false;
    return true;
}

static bool add_subsegment(txb_env *env, txb_sdf_shape *shape, txb_segment segment)
{
    return txb_vertex_equals(segment.from, segment.to) ||
           txb_sdf_shape_add_segment(env, shape, segment);
}

static bool apply_edits(const intersection_resolver *resolver, txb_sdf_shape *shape)
{
    size_t count = shape->segments.count;
    *shape = (txb_sdf_shape){};
    if (!TXB_RESERVE(resolver->env, &shape->segments, count + resolver->cuts.count))
        return false;

    for (size_t i = 0; i < count; i++) {
        txb_segment rest = resolver->segments[i];
        rest.from = resolver->edits[i].from;
        rest.to = resolver->edits[i].to;
        rest.is_checked =
            !resolver->edits[i].last_cut && has_same_endpoints(&rest, &resolver->segments[i]);
        for (uint32_t link = resolver->edits[i].last_cut; link;
             link = resolver->cuts.items[link - 1].next) {
            txb_vertex at = resolver->cuts.items[link - 1].at;
            txb_segment tail = {at, rest.to, rest.weight, false, rest.smooth_to, false};
            if (!add_subsegment(resolver->env, shape, tail))
                return false;
            rest.to = at;
            rest.smooth_to = false;
        }
        if (!add_subsegment(resolver->env, shape, rest))
            return false;
    }
    return true;
}

bool txb_sdf_resolve_intersections(txb_env *env, txb_sdf_shape *shape)
{
    for (int rounds = 0;; rounds++) {
        if (!merge_equal_segments(env, shape) ||
            !txb_grid_build(env, &shape->grid, shape->segments.items, shape->segments.count))
            return false;
        shape->has_crossings = rounds == MAX_ROUNDS;
        if (shape->has_crossings)
            return true; /* a crossing that is left can only disturb the distances near it */

        intersection_resolver resolver = {.env = env, .segments = shape->segments.items};
        if (!find_edits(&resolver, shape))
            return false;
        if (!resolver.changed)
            return true;
        if (!apply_edits(&resolver, shape))
            return false;
    }
}
