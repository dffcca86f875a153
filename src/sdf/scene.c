/* The field of shapes that do not touch is, at each texel, that of the nearest shape. So each
 * distinct outline is drawn once, and its field is merged in wherever it is used.
 *
 * Merging would leave a dent where shapes touch, as joined letters and underlines do. Instances
 * that touch form a group, which is drawn as one outline, once for all equal groups. */
#include "sdf/scene.h"

#include <string.h>

#include "base/map.h"
#include "font/contours.h"
#include "sdf/merge.h"
#include "sdf/shape.h"

constexpr int MAX_SMALL_SCENE_COUNT =
    64;                                /* so few instances repeat too little to be worth merging */
constexpr int MAX_COMPARED_COUNT = 64; /* more instances in one grid cell are assumed to touch */

typedef struct scene_renderer {
    txb_env *env;
    const txb_sdf_scene *scene;
    texbake_type type; /* of the partial fields, which must hold the true distance */
    float range;
    txb_box *bounds;     /* of each outline, in 1/1024 texels with y growing downwards */
    txb_sdf *fields;     /* of each outline; `texels` is NULL until it is drawn */
    uint32_t *group_ids; /* a disjoint-set forest of instances, whose roots are the first members */
    txb_map index_by_group; /* into `group_fields`, counted from 1 */
    TXB_ARRAY(txb_sdf) group_fields;
} scene_renderer;

static txb_box intersect_boxes(txb_box a, txb_box b)
{
    return (txb_box){TXB_MAX(a.left, b.left), TXB_MAX(a.top, b.top), TXB_MIN(a.right, b.right),
                     TXB_MIN(a.bottom, b.bottom)};
}

/* The part of `field` within `box`, which it must contain. */
static txb_sdf crop_field(txb_sdf field, txb_box box)
{
    field.texels = txb_sdf_get_texel(&field, box.left - field.box.left, box.top - field.box.top);
    field.box = box;
    return field;
}

static txb_sdf move_field(txb_sdf field, txb_sdf_instance instance)
{
    field.box = txb_box_move(field.box, instance.x, instance.y);
    return field;
}

/* The texels that `instance` affects. */
static txb_box get_texel_bounds(const scene_renderer *renderer, txb_sdf_instance instance)
{
    const double unit = TXB_SDF_UNITS_PER_TEXEL;
    txb_box bounds = renderer->bounds[instance.outline_index];
    txb_box box = {(int)txb_floor(bounds.left / unit), (int)txb_floor(bounds.top / unit),
                   (int)txb_ceil(bounds.right / unit), (int)txb_ceil(bounds.bottom / unit)};
    return txb_box_grow(txb_box_move(box, instance.x, instance.y),
                        txb_sdf_get_margin(renderer->range));
}

static bool draw_joined(const scene_renderer *renderer, const txb_sdf_instance *instances,
                        size_t count, const txb_sdf *field)
{
    txb_env *env = renderer->env;
    FT_Outline *parts = txb_scratch_allocate(env, count, sizeof *parts);
    for (size_t i = 0; parts && i < count; i++)
        parts[i] = renderer->scene->outlines[instances[i].outline_index];
    FT_Outline joined;
    if (!parts || !txb_contours_join(env, parts, count, &joined))
        return false;
    FT_Vector *points = joined.points;
    for (size_t i = 0; i < count; points += parts[i++].n_points) {
        parts[i].points = points;
        FT_Outline_Translate(&parts[i], (FT_Pos)instances[i].x * TXB_SDF_UNITS_PER_TEXEL,
                             (FT_Pos)-instances[i].y * TXB_SDF_UNITS_PER_TEXEL);
    }
    return txb_sdf_draw(env, &joined, field);
}

/* Draws `instances` as one outline, in tiles if they have more points than an outline holds. */
static bool draw_tiles(const scene_renderer *renderer, const txb_sdf_instance *instances,
                       size_t count, const txb_sdf *field)
{
    constexpr int MIN_TILE_SIDE = 16;
    constexpr int MAX_PENDING_COUNT = 64; /* each split adds one, and halves a 31-bit side */
    txb_env *env = renderer->env;
    txb_box pending[MAX_PENDING_COUNT] = {field->box};
    for (size_t pending_count = 1; pending_count;) {
        txb_mark mark = env->scratch.top;
        txb_box tile = pending[--pending_count];
        txb_sdf_instance *visible = txb_scratch_allocate(env, count, sizeof *visible);
        if (!visible)
            return false;
        size_t visible_count = 0;
        size_t point_count = 0;
        for (size_t i = 0; i < count; i++) {
            if (txb_box_is_empty(intersect_boxes(get_texel_bounds(renderer, instances[i]), tile)))
                continue;
            visible[visible_count++] = instances[i];
            point_count += (size_t)renderer->scene->outlines[instances[i].outline_index].n_points;
        }
        if (point_count > TXB_MAX_POINT_COUNT &&
            TXB_MAX(txb_box_width(tile), txb_box_height(tile)) > MIN_TILE_SIDE) {
            txb_box rest = tile;
            if (txb_box_width(tile) > txb_box_height(tile))
                tile.right = rest.left = (tile.left + tile.right) / 2;
            else
                tile.bottom = rest.top = (tile.top + tile.bottom) / 2;
            pending[pending_count++] = tile;
            pending[pending_count++] = rest;
        } else {
            txb_sdf tile_field = crop_field(*field, tile);
            if (!draw_joined(renderer, visible, visible_count, &tile_field))
                return false;
        }
        txb_arena_rewind(&env->scratch, mark);
    }
    return true;
}

/* Sets `field` to a new field of `instances`, just large enough for them. */
static bool create_field(const scene_renderer *renderer, const txb_sdf_instance *instances,
                         size_t count, txb_sdf *field)
{
    *field = (txb_sdf){.type = renderer->type, .range = renderer->range};
    for (size_t i = 0; i < count; i++)
        field->box = txb_box_union(field->box, get_texel_bounds(renderer, instances[i]));
    field->stride = (size_t)txb_box_width(field->box) * txb_sdf_get_texel_size(field);
    field->texels =
        txb_scratch_allocate(renderer->env, (size_t)txb_box_height(field->box), field->stride);
    return field->texels && draw_tiles(renderer, instances, count, field);
}

static bool get_instance_field(scene_renderer *renderer, txb_sdf_instance instance, txb_sdf *field)
{
    txb_sdf *cached = &renderer->fields[instance.outline_index];
    txb_sdf_instance at_origin = {.outline_index = instance.outline_index};
    if (!cached->texels && !create_field(renderer, &at_origin, 1, cached))
        return false;
    *field = move_field(*cached, instance);
    return true;
}

/* Makes `members` relative to the first. */
static bool get_group_field(scene_renderer *renderer, txb_sdf_instance *members, size_t count,
                            txb_sdf *field)
{
    txb_sdf_instance first = members[0];
    if (count == 1)
        return get_instance_field(renderer, first, field);
    for (size_t i = 0; i < count; i++) {
        members[i].x -= first.x;
        members[i].y -= first.y;
    }
    size_t number = renderer->group_fields.count + 1;
    if (!txb_map_add(renderer->env, &renderer->index_by_group,
                     txb_hash(members, count * sizeof *members), &number))
        return false;
    if (number > renderer->group_fields.count &&
        (!create_field(renderer, members, count, field) ||
         !TXB_PUSH(renderer->env, &renderer->group_fields, *field)))
        return false;
    *field = move_field(renderer->group_fields.items[number - 1], first);
    return true;
}

/* If two shapes share a point, then the texel centre nearest to it is within 0.71 of both. */
static bool may_touch(const txb_sdf *a, const txb_sdf *b)
{
    int threshold = (int)txb_floor(127.5 - 0.72 * 255 / a->range);
    txb_box overlap = intersect_boxes(a->box, b->box);
    txb_sdf first = crop_field(*a, overlap);
    txb_sdf second = crop_field(*b, overlap);
    size_t channel = txb_sdf_get_texel_size(a) - 1;
    for (int y = 0; y < txb_box_height(overlap); y++) {
        for (int x = 0; x < txb_box_width(overlap); x++) {
            if (txb_sdf_get_texel(&first, x, y)[channel] >= threshold &&
                txb_sdf_get_texel(&second, x, y)[channel] >= threshold)
                return true;
        }
    }
    return false;
}

static uint32_t find_group(const scene_renderer *renderer, uint32_t index)
{
    uint32_t *parents = renderer->group_ids;
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

static void unite_groups(const scene_renderer *renderer, uint32_t a, uint32_t b)
{
    a = find_group(renderer, a);
    b = find_group(renderer, b);
    renderer->group_ids[TXB_MAX(a, b)] = TXB_MIN(a, b);
}

static bool group_cell(scene_renderer *renderer, const txb_grid *grid, const txb_segment *diagonals,
                       int column, int row)
{
    const txb_sdf_instance *instances = renderer->scene->instances;
    txb_grid_cell cell = txb_grid_at(grid, column, row);
    for (size_t i = 1; i < cell.count; i++) {
        uint32_t a = cell.members[i];
        for (size_t j = 0; j < i && cell.count <= MAX_COMPARED_COUNT; j++) {
            uint32_t b = cell.members[j];
            if (!txb_grid_is_first_overlap_cell(grid, txb_segment_bounds(&diagonals[a]),
                                                txb_segment_bounds(&diagonals[b]), column, row))
                continue;
            txb_sdf fields[2];
            if (!get_instance_field(renderer, instances[a], &fields[0]) ||
                !get_instance_field(renderer, instances[b], &fields[1]))
                return false;
            if (may_touch(&fields[0], &fields[1]))
                unite_groups(renderer, a, b);
        }
        if (cell.count > MAX_COMPARED_COUNT)
            unite_groups(renderer, a, cell.members[0]);
    }
    return true;
}

/* The grid lists a segment by its bounds, so an instance is represented by its box's diagonal. */
static bool group_instances(scene_renderer *renderer)
{
    const txb_sdf_scene *scene = renderer->scene;
    txb_env *env = renderer->env;
    size_t count = scene->instance_count;
    txb_segment *diagonals = txb_scratch_allocate(env, count, sizeof *diagonals);
    renderer->group_ids = txb_scratch_allocate(env, count, sizeof *renderer->group_ids);
    if (!diagonals || !renderer->group_ids)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        txb_sdf_instance instance = scene->instances[i];
        txb_box box = txb_box_move(renderer->bounds[instance.outline_index],
                                   instance.x * TXB_SDF_UNITS_PER_TEXEL,
                                   instance.y * TXB_SDF_UNITS_PER_TEXEL);
        diagonals[i] = (txb_segment){.from = {box.left, box.top}, .to = {box.right, box.bottom}};
        renderer->group_ids[i] = i;
    }
    txb_grid grid;
    if (!txb_grid_build(env, &grid, diagonals, count))
        return false;
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            if (!group_cell(renderer, &grid, diagonals, column, row))
                return false;
        }
    }
    return true;
}

static bool merge_groups(scene_renderer *renderer, const txb_sdf *field)
{
    txb_env *env = renderer->env;
    size_t count = renderer->scene->instance_count;
    uint32_t *next_members = txb_scratch_allocate_zeroed(env, count, sizeof *next_members);
    txb_sdf_instance *members = txb_scratch_allocate(env, count, sizeof *members);
    if (!next_members || !members)
        return false;
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        uint32_t first = find_group(renderer, i);
        if (first != i) {
            next_members[i] = next_members[first];
            next_members[first] = i;
        }
    }
    txb_sdf_merger merger = {};
    for (uint32_t first = 0; first < count; first++) {
        if (renderer->group_ids[first] != first)
            continue;
        size_t member_count = 0;
        for (uint32_t i = first; !member_count || i; i = next_members[i])
            members[member_count++] = renderer->scene->instances[i];
        txb_sdf source;
        if (!get_group_field(renderer, members, member_count, &source))
            return false;
        txb_box overlap = intersect_boxes(source.box, field->box);
        if (!txb_box_is_empty(overlap) &&
            !txb_sdf_merge(env, &merger, crop_field(*field, overlap), crop_field(source, overlap)))
            return false;
    }
    return true;
}

bool txb_sdf_draw_scene(txb_env *env, const txb_sdf_scene *scene, const txb_sdf *field)
{
    scene_renderer renderer = {
        .env = env,
        .scene = scene,
        .type = field->type == TEXBAKE_TYPE_SDF ? TEXBAKE_TYPE_SDF : TEXBAKE_TYPE_MTSDF,
        .range = field->range,
        .bounds = txb_scratch_allocate(env, scene->outline_count, sizeof(txb_box)),
        .fields = txb_scratch_allocate_zeroed(env, scene->outline_count, sizeof(txb_sdf)),
    };
    if (!renderer.bounds || !renderer.fields)
        return false;
    for (size_t i = 0; i < scene->outline_count; i++) {
        FT_BBox box;
        FT_Outline_Get_CBox(&scene->outlines[i], &box);
        renderer.bounds[i] =
            (txb_box){(int)box.xMin, (int)-box.yMax, (int)box.xMax, (int)-box.yMin};
    }
    if (scene->instance_count <= MAX_SMALL_SCENE_COUNT)
        return draw_tiles(&renderer, scene->instances, scene->instance_count, field);

    for (int y = 0; y < field->box.bottom; y++)
        memset(txb_sdf_get_texel(field, 0, y), 0,
               (size_t)field->box.right * txb_sdf_get_texel_size(field));
    if (!group_instances(&renderer) || !merge_groups(&renderer, field))
        return false;
    if (field->type == TEXBAKE_TYPE_MSDF)
        txb_sdf_make_opaque(field);
    return true;
}
