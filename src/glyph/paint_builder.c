#include "glyph/paint_builder.h"

#include <math.h>

#include "glyph/path.h"

constexpr int MAX_COORDINATE = 2 * TEXBAKE_MAX_IMAGE_SIDE; /* in pixels from the origin */
/* Oversampling contours that overlap corrects the few pixels where their edges cross. In a larger
 * glyph those no longer show, and oversampling every layer would double the time. */
constexpr int MAX_OVERSAMPLED_SIZE = 48;

static bool fail_limit(txb_paint_builder *builder, int limit, const char *unit)
{
    builder->has_failed = true;
    return TXB_FAIL(builder->env, TEXBAKE_ERROR_LIMIT,
                    "a colour glyph of %s exceeds the COLRv1 limit of %d %s", builder->font->name,
                    limit, unit);
}

/* Returns NULL after any failure. */
static void *allocate_items(txb_paint_builder *builder, size_t count, size_t item_size)
{
    void *items =
        builder->has_failed ? nullptr : txb_scratch_allocate(builder->env, count, item_size);
    builder->has_failed = !items;
    return items;
}

txb_paint_builder txb_paint_builder_create(texbake_font *font, double pixels_per_unit,
                                           double x_offset)
{
    return (txb_paint_builder){
        .env = font->owner->env,
        .font = font,
        .size = pixels_per_unit * font->units_per_em,
        .state = {.transform = {.xx = pixels_per_unit, .yy = -pixels_per_unit, .dx = x_offset},
                  .clip_box = txb_box_grow((txb_box){}, MAX_COORDINATE)},
    };
}

static bool save_state(txb_paint_builder *builder)
{
    builder->has_failed =
        builder->has_failed || !TXB_PUSH(builder->env, &builder->saved_states, builder->state);
    return !builder->has_failed;
}

void txb_paint_pop_state(txb_paint_builder *builder)
{
    if (!builder->has_failed)
        builder->state = builder->saved_states.items[--builder->saved_states.count];
}

void txb_paint_push_transform(txb_paint_builder *builder, txb_transform transform)
{
    if (save_state(builder))
        builder->state.transform = txb_compose_transforms(builder->state.transform, transform);
}

static bool count_points(txb_paint_builder *builder, const FT_Outline *outline)
{
    builder->point_count += (size_t)outline->n_points;
    return builder->point_count <= TXB_MAX_PAINT_POINT_COUNT ||
           fail_limit(builder, TXB_MAX_PAINT_POINT_COUNT, "outline points");
}

/* Transforms `outline` from `steps_per_unit` to the units of path.h, and adds it to the clip. */
static bool add_clip_path(txb_paint_builder *builder, FT_Outline outline, double steps_per_unit)
{
    const double max_coordinate = TEXBAKE_MAX_IMAGE_SIDE;
    txb_paint_state *state = &builder->state;
    const txb_transform *transform = &state->transform;
    for (FT_Vector *point = outline.points; point < outline.points + outline.n_points; point++) {
        double u = (double)point->x / steps_per_unit;
        double v = (double)point->y / steps_per_unit;
        double x = transform->xx * u + transform->xy * v + transform->dx;
        double y = transform->yx * u + transform->yy * v + transform->dy;
        if (!(fabs(x) <= max_coordinate && fabs(y) <= max_coordinate))
            return txb_glyph_fail_too_large(builder->env);
        *point = (FT_Vector){(FT_Pos)txb_round(x * TXB_STEPS_PER_PIXEL),
                             (FT_Pos)txb_round(-y * TXB_STEPS_PER_PIXEL)};
    }
    if (builder->size > MAX_OVERSAMPLED_SIZE)
        outline.flags &= ~FT_OUTLINE_OVERLAP;
    txb_clip_path *clip = allocate_items(builder, 1, sizeof *clip);
    if (!clip)
        return false;
    *clip = (txb_clip_path){outline, state->clip, txb_glyph_path_get_bounds(&outline), false};
    state->clip = clip;
    state->clip_box = txb_box_intersect(state->clip_box, clip->box);
    return count_points(builder, &outline);
}

void txb_paint_push_glyph_clip(txb_paint_builder *builder, uint32_t glyph)
{
    /* At this scale the path keeps the precision of the font, for a transform to enlarge. */
    const double scale = (double)TXB_STEPS_PER_FONT_UNIT / TXB_STEPS_PER_PIXEL;
    txb_glyph_source source = {.scaled_font = {.font = builder->font,
                                               .scale = scale,
                                               .size = (float)(scale * builder->font->units_per_em),
                                               .hinting = TEXBAKE_HINTING_NONE}};
    FT_Outline outline;
    builder->has_failed = !save_state(builder) ||
                          !txb_glyph_path_load(builder->env, &source, glyph, &outline) ||
                          !add_clip_path(builder, outline, TXB_STEPS_PER_FONT_UNIT);
}

static bool add_rectangle_path(txb_paint_builder *builder, txb_point min, txb_point max)
{
    FT_Vector corners[] = {{lroundf(min.x), lroundf(min.y)},
                           {lroundf(min.x), lroundf(max.y)},
                           {lroundf(max.x), lroundf(max.y)},
                           {lroundf(max.x), lroundf(min.y)}};
    FT_Outline outline = {};
    return txb_contours_add_quadrilateral(builder->env, corners, &outline) &&
           add_clip_path(builder, outline, 1);
}

static double clamp_coordinate(double pixels)
{
    return TXB_CLAMP(pixels, -MAX_COORDINATE, MAX_COORDINATE);
}

/* A clip box is meant to bound its glyph, so one that is still level is rounded out to pixels. */
void txb_paint_push_rectangle_clip(txb_paint_builder *builder, txb_point min, txb_point max)
{
    if (!save_state(builder))
        return;
    txb_transform transform = builder->state.transform;
    if (transform.xy != 0 || transform.yx != 0) {
        builder->has_failed = !add_rectangle_path(builder, min, max);
        return;
    }
    double x0 = clamp_coordinate(transform.xx * min.x + transform.dx);
    double x1 = clamp_coordinate(transform.xx * max.x + transform.dx);
    double y0 = clamp_coordinate(transform.yy * min.y + transform.dy);
    double y1 = clamp_coordinate(transform.yy * max.y + transform.dy);
    txb_box box = {(int)txb_floor(fmin(x0, x1)), (int)txb_floor(fmin(y0, y1)),
                   (int)txb_ceil(fmax(x0, x1)), (int)txb_ceil(fmax(y0, y1))};
    builder->state.clip_box = txb_box_intersect(builder->state.clip_box, box);
}

static void prepend_list(txb_paint_list *list, txb_paint_list front)
{
    if (!front.first)
        return;
    front.last->next = list->first;
    *list = (txb_paint_list){front.first, list->last ? list->last : front.last,
                             txb_box_union(list->box, front.box)};
}

static void add_node(txb_paint_builder *builder, txb_paint_node value)
{
    txb_paint_node *node = allocate_items(builder, 1, sizeof *node);
    if (!node || txb_box_is_empty(value.box))
        return;
    *node = value;
    prepend_list(&builder->group, (txb_paint_list){node, node, node->box});
}

void txb_paint_push_group(txb_paint_builder *builder)
{
    builder->has_failed =
        builder->has_failed || !TXB_PUSH(builder->env, &builder->outer_groups, builder->group);
    builder->group = (txb_paint_list){};
}

void txb_paint_pop_group(txb_paint_builder *builder, txb_blend_mode mode)
{
    if (builder->has_failed)
        return;
    /* The specification treats an unknown mode as CLEAR. */
    txb_paint_composite composite = {builder->group,
                                     builder->outer_groups.items[--builder->outer_groups.count],
                                     mode <= TXB_BLEND_LUMINOSITY ? mode : TXB_BLEND_CLEAR};
    if (mode == TXB_BLEND_SOURCE_OVER) { /* it is associative, so the group needs no image */
        builder->group = composite.backdrop;
        prepend_list(&builder->group, composite.source);
        return;
    }
    builder->group = (txb_paint_list){};
    txb_box box = txb_get_blended_box(composite.mode, composite.source.box, composite.backdrop.box);
    add_node(builder, (txb_paint_node){.box = box, .is_composite = true, .composite = composite});
}

static void add_fill(txb_paint_builder *builder, const txb_gradient *gradient, txb_pixel color)
{
    txb_paint_state state = builder->state;
    for (txb_clip_path *clip = state.clip; clip && !builder->has_failed; clip = clip->parent) {
        if (clip->is_used)
            count_points(builder, &clip->outline);
        clip->is_used = true;
    }
    add_node(builder,
             (txb_paint_node){.box = state.clip_box, .fill = {state.clip, gradient, color}});
}

void txb_paint_fill_solid(txb_paint_builder *builder, texbake_color color)
{
    builder->fill_count++;
    add_fill(builder, nullptr, txb_premultiply(color));
}

/* Stops at one position keep their order, which qsort() would not guarantee. */
static void copy_sorted_stops(txb_color_stop *sorted, txb_color_line line)
{
    for (size_t i = 0; i < line.stop_count; i++) {
        size_t index = i;
        for (; index && sorted[index - 1].position > line.stops[i].position; index--)
            sorted[index] = sorted[index - 1];
        sorted[index] = line.stops[i];
    }
}

/* `space` maps the gradient's (u, v) to font units. An ill-formed gradient paints nothing. Browsers
 * interpolate COLRv1's colours with straight alpha, and fonts are designed for that. */
static void add_gradient_fill(txb_paint_builder *builder, txb_color_line line, txb_transform space,
                              txb_gradient geometry)
{
    builder->fill_count++;
    if (!builder->has_failed && line.stop_count > TXB_MAX_PAINT_STOP_COUNT)
        fail_limit(builder, TXB_MAX_PAINT_STOP_COUNT, "stops in a gradient");
    txb_color_stop *stops = allocate_items(builder, line.stop_count, sizeof *stops);
    txb_gradient *gradient = allocate_items(builder, 1, sizeof *gradient);
    txb_transform to_gradient;
    if (!stops || !gradient || !line.stop_count ||
        !txb_invert_transform(txb_compose_transforms(builder->state.transform, space),
                              &to_gradient))
        return;
    const txb_transform to_pixel_center = {.xx = 1, .yy = 1, .dx = 0.5, .dy = 0.5};
    txb_transform axes = txb_compose_transforms(to_gradient, to_pixel_center);
    copy_sorted_stops(stops, line);
    *gradient = geometry;
    gradient->u = (txb_gradient_axis){axes.xx, axes.xy, axes.dx};
    gradient->v = (txb_gradient_axis){axes.yx, axes.yy, axes.dy};
    gradient->ramp = (txb_color_ramp){stops, line.stop_count, line.extend_mode, false};
    for (size_t i = 0; i < line.stop_count; i++) /* opaque colours need no premultiplying */
        gradient->ramp.has_straight_alpha |= stops[i].color.a < 255;
    add_fill(builder, gradient, (txb_pixel){});
}

void txb_paint_fill_linear(txb_paint_builder *builder, txb_color_line line, txb_point start,
                           txb_point end, txb_point rotation)
{
    txb_point u = txb_subtract_points(end, start);
    txb_point v = txb_subtract_points(rotation, start); /* the colour is constant along it */
    add_gradient_fill(builder, line, (txb_transform){u.x, u.y, v.x, v.y, start.x, start.y},
                      (txb_gradient){.shape = TXB_GRADIENT_LINEAR});
}

void txb_paint_fill_radial(txb_paint_builder *builder, txb_color_line line, txb_point start,
                           double start_radius, txb_point end, double end_radius)
{
    txb_point motion = txb_subtract_points(end, start);
    bool is_simple = motion.x == 0 && motion.y == 0 && start_radius == 0 && end_radius >= 0;
    double unit = is_simple ? end_radius : 1;
    add_gradient_fill(
        builder, line, (txb_transform){.xx = unit, .yy = unit, .dx = start.x, .dy = start.y},
        (txb_gradient){.shape = is_simple ? TXB_GRADIENT_RADIAL : TXB_GRADIENT_TWO_CIRCLES,
                       .circles = {motion.x, motion.y, start_radius, end_radius - start_radius}});
}

void txb_paint_fill_sweep(txb_paint_builder *builder, txb_color_line line, txb_point center,
                          txb_gradient_sweep sweep)
{
    if (sweep.start_angle ==
        sweep.end_angle) { /* padding gives a hard edge, and the rest nothing */
        sweep.end_angle += 1e-9;
        line.stop_count = line.extend_mode == TXB_EXTEND_PAD ? line.stop_count : 0;
    }
    add_gradient_fill(builder, line,
                      (txb_transform){.xx = 1, .yy = 1, .dx = center.x, .dy = center.y},
                      (txb_gradient){.shape = TXB_GRADIENT_SWEEP, .sweep = sweep});
}

static double get_area(txb_box box)
{
    return txb_box_is_empty(box) ? 0 : (double)txb_box_width(box) * txb_box_height(box);
}

/* Returns the pixels that drawing `list` within `box` visits. A composite's count for the bytes of
 * its two images, which bounds the memory too. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_PAINT_DEPTH */
static double measure_painted_area(const txb_paint_list *list, txb_box box)
{
    double area = 0;
    for (const txb_paint_node *node = list->first; node; node = node->next) {
        txb_box visible = txb_box_intersect(node->box, box);
        if (node->is_composite) {
            area += 2 * sizeof(txb_pixel) * get_area(visible) +
                    measure_painted_area(&node->composite.source, visible) +
                    measure_painted_area(&node->composite.backdrop, visible);
            continue;
        }
        area += node->fill.clip ? 0 : get_area(visible);
        for (const txb_clip_path *clip = node->fill.clip; clip; clip = clip->parent)
            area += get_area(clip->box);
    }
    return area;
}

bool txb_paint_builder_finish(txb_paint_builder *builder, txb_paint_list *tree)
{
    constexpr int MIN_SIZE = 32; /* below it, most of a node's area is from rounding its box */
    if (builder->has_failed)
        return false;
    *tree = builder->group;
    double size = TXB_MAX(builder->size, MIN_SIZE);
    double area = measure_painted_area(tree, tree->box);
    if (area > TXB_MAX_PAINT_EM_COUNT * size * size)
        return fail_limit(builder, TXB_MAX_PAINT_EM_COUNT, "em squares of paint");
    return area <= TXB_MAX_PAINT_PIXEL_COUNT ||
           fail_limit(builder, TXB_MAX_PAINT_PIXEL_COUNT, "painted pixels");
}
