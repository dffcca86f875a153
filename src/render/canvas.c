#include "render/canvas.h"

#include "style/paint_sampler.h"

typedef struct txb_dilated_mask {
    struct txb_dilated_mask *next;
    txb_dilation dilation;
    txb_mask mask;
    txb_box ink;
} txb_dilated_mask;

/* One instance's image, and the box that it covers on the canvas. */
typedef struct placed_image {
    const txb_glyph_image *image;
    const txb_brush *brush;
    txb_box box;
} placed_image;

/* The image is valid until the next call, which releases the scratch memory above `mark`. */
static inline bool load_instance(const txb_canvas *canvas, size_t index, txb_dilation dilation,
                                 txb_mark mark, placed_image *placed)
{
    const txb_display_list *display_list = canvas->display_list;
    const txb_glyph_instance *instance = &txb_display_list_get_instances(display_list)[index];
    txb_arena_rewind(&canvas->env->scratch, mark);
    placed->brush = &display_list->brushes[instance->brush];
    placed->image = txb_glyph_cache_get(
        canvas->glyphs, txb_get_glyph_request(display_list->brushes, instance, dilation));
    if (placed->image)
        placed->box = txb_box_move(placed->image->box, instance->x, instance->y);
    return placed->image;
}

static txb_dilation get_instance_dilation(const txb_canvas *canvas, size_t index,
                                          txb_dilation dilation)
{
    const txb_display_list *display_list = canvas->display_list;
    size_t brush = txb_display_list_get_instances(display_list)[index].brush;
    return txb_get_span_dilation(canvas->stack, dilation, &display_list->brushes[brush].overrides);
}

static bool accumulate_glyphs(const txb_canvas *canvas)
{
    const txb_mask *mask = &canvas->glyph_mask;
    txb_mark mark = canvas->env->scratch.top;
    for (size_t i = 0; i < canvas->display_list->instance_count; i++) {
        placed_image placed;
        if (!load_instance(canvas, i, (txb_dilation){}, mark, &placed))
            return false;
        canvas->kernels->add(txb_mask_get_pixel(mask, placed.box.left, placed.box.top),
                             mask->stride, placed.image);
    }
    return true;
}

/* A paint as one brush applies it. */
typedef struct brush_sampler {
    txb_paint_sampler sampler;
    bool is_rotated;
} brush_sampler;

static brush_sampler create_sampler(const txb_canvas *canvas, const txb_layer *layer,
                                    const txb_brush *brush, int x, int y)
{
    txb_paint paint = txb_get_layer_paint(canvas->stack, layer, &brush->overrides);
    txb_box box = txb_brush_unrotate_box(brush, txb_box_move(brush->paint_box, x, y));
    return (brush_sampler){txb_create_paint_sampler(paint, box, canvas->display_list->is_aliased),
                           brush->source.is_rotated && paint.pattern};
}

/* As txb_sample_paint(). A row of a rotated brush is a column of its paint. */
static txb_color_span sample_row(const brush_sampler *brush, int x, int y, size_t count,
                                 txb_pixel *buffer)
{
    if (!brush->is_rotated)
        return txb_sample_paint(&brush->sampler, x, y, count, buffer);
    for (size_t i = 0; i < count; i++) {
        txb_color_span span =
            txb_sample_paint(&brush->sampler, y, -(x + (int)i) - 1, 1, &buffer[i]);
        buffer[i] = span.colors ? *span.colors : span.color;
    }
    return (txb_color_span){.colors = buffer};
}

/* Adds the glyphs to `coverage`, and returns their colours. */
static const txb_pixel *accumulate_painted_glyphs(const txb_canvas *canvas, const txb_layer *layer,
                                                  const txb_mask *coverage)
{
    txb_env *env = canvas->env;
    txb_pixel *plane = txb_scratch_allocate_zeroed(env, txb_mask_get_size(coverage) + TXB_ROW_BLOCK,
                                                   sizeof *plane);
    txb_pixel *buffer = txb_scratch_allocate(env, coverage->stride + TXB_ROW_BLOCK, sizeof *buffer);
    txb_mark mark = env->scratch.top;
    for (size_t i = 0; plane && buffer && i < canvas->display_list->instance_count; i++) {
        placed_image placed;
        if (!load_instance(canvas, i, (txb_dilation){}, mark, &placed))
            return nullptr;
        const txb_glyph_image *image = placed.image;
        if (image->channels > 1 && txb_is_overlay_fill(canvas->stack, layer))
            continue;
        brush_sampler sampler = create_sampler(canvas, layer, placed.brush, 0, 0);
        size_t count = (size_t)(image->stride / image->channels);
        for (int y = placed.box.top; y < placed.box.bottom; y++) {
            uint8_t *covered = txb_mask_get_pixel(coverage, placed.box.left, y);
            (image->channels == 1 ? canvas->kernels->add_painted_glyph
                                  : canvas->kernels->add_color_glyph)(
                (uint8_t *)(plane + (covered - coverage->pixels)), covered,
                txb_glyph_image_row(image, y - placed.box.top), count,
                sample_row(&sampler, placed.box.left, y, count, buffer));
        }
    }
    return buffer ? plane : nullptr;
}

bool txb_canvas_init(txb_canvas *canvas, txb_glyph_cache *glyphs, const txb_layer_stack *stack,
                     const txb_display_list *display_list)
{
    *canvas = (txb_canvas){.env = glyphs->env,
                           .glyphs = glyphs,
                           .kernels = TXB_BEST_BUILD(glyphs->env, txb_render_kernels),
                           .stack = stack,
                           .display_list = display_list};
    txb_box box = {0, display_list->ink.top, display_list->metrics.width, display_list->ink.bottom};
    if (!txb_create_mask(canvas->env, box, &canvas->glyph_mask))
        return false;
    if (!display_list->has_color_glyphs &&
        txb_get_uniform_color(stack, stack->text_fill, display_list->brushes,
                              display_list->brush_count, &(texbake_color){}))
        return accumulate_glyphs(canvas);
    canvas->text_colors = accumulate_painted_glyphs(canvas, stack->text_fill, &canvas->glyph_mask);
    return canvas->text_colors;
}

const txb_pixel *txb_canvas_paint_glyphs(txb_canvas *canvas, const txb_layer *layer)
{
    txb_mask coverage;
    if (layer == canvas->stack->text_fill && canvas->text_colors)
        return canvas->text_colors;
    return txb_create_mask(canvas->env, canvas->glyph_mask.box, &coverage)
               ? accumulate_painted_glyphs(canvas, layer, &coverage)
               : nullptr;
}

/* Rows are rounded up to whole vectors. What spills from one is overwritten by the next. */
static void resolve_depths(const txb_canvas *canvas, const txb_mask *depths,
                           const txb_dilated_mask *dilated)
{
    const txb_mask *mask = &dilated->mask;
    size_t count = txb_round_up(mask->stride, TXB_DEPTH_BLOCK);
    for (int y = dilated->ink.top; y < dilated->ink.bottom; y++)
        canvas->kernels->resolve_depths(txb_mask_get_pixel(mask, mask->box.left, y),
                                        txb_mask_get_pixel(depths, mask->box.left, y),
                                        depths->stride, count);
    memset(txb_mask_get_pixel(mask, mask->box.left, dilated->ink.bottom), 0, count - mask->stride);
}

static bool accumulate_dilated_glyphs(const txb_canvas *canvas, txb_dilated_mask *dilated)
{
    const txb_mask *mask = &dilated->mask;
    size_t instance_count = canvas->display_list->instance_count;
    size_t dilated_count = 0;
    for (size_t i = 0; i < instance_count; i++)
        dilated_count += get_instance_dilation(canvas, i, dilated->dilation).radius != 0;
    dilated->mask = canvas->glyph_mask;
    dilated->ink = canvas->display_list->glyph_ink;
    if (!dilated_count)
        return true;
    if (!txb_create_mask(canvas->env, canvas->glyph_mask.box, &dilated->mask))
        return false;

    txb_mark start = canvas->env->scratch.top;
    txb_mask depths;
    if (!txb_create_mask(canvas->env, txb_box_grow(mask->box, 1), &depths))
        return false;
    txb_mark mark = canvas->env->scratch.top;
    for (size_t i = 0; i < instance_count; i++) {
        txb_dilation dilation = get_instance_dilation(canvas, i, dilated->dilation);
        placed_image placed;
        if (dilation.radius == 0)
            continue;
        if (!load_instance(canvas, i, dilation, mark, &placed))
            return false;
        canvas->kernels->blend_max(txb_mask_get_pixel(&depths, placed.box.left, placed.box.top),
                                   depths.stride, placed.image);
        dilated->ink = txb_box_union(dilated->ink, placed.box);
    }
    resolve_depths(canvas, &depths, dilated);
    txb_arena_rewind(&canvas->env->scratch, start);
    if (dilated_count < instance_count)
        canvas->kernels->maximum(mask->pixels, mask->pixels, canvas->glyph_mask.pixels,
                                 txb_mask_get_size(mask));
    return true;
}

bool txb_canvas_get_dilated_mask(txb_canvas *canvas, txb_dilation dilation, txb_mask *mask,
                                 txb_box *ink)
{
    txb_dilated_mask *dilated = canvas->dilated_masks;
    while (dilated && !txb_dilation_equals(dilated->dilation, dilation))
        dilated = dilated->next;
    if (!dilated) {
        if (!(dilated = txb_scratch_allocate(canvas->env, 1, sizeof *dilated)))
            return false;
        *dilated = (txb_dilated_mask){.next = canvas->dilated_masks, .dilation = dilation};
        if (!accumulate_dilated_glyphs(canvas, dilated))
            return false;
        canvas->dilated_masks = dilated;
    }
    *mask = dilated->mask;
    *ink = dilated->ink;
    return true;
}

/* Paints each row with the first brush of the line whose paint box is nearest. */
static void paint_rows(const txb_canvas *canvas, const txb_layer *layer, int x, int y,
                       txb_pixel *plane)
{
    const txb_box box = canvas->glyph_mask.box;
    const size_t width = canvas->glyph_mask.stride;
    const txb_brush *brush = canvas->display_list->brushes;
    const txb_brush *end = brush + canvas->display_list->brush_count;
    for (int row = box.top; brush < end;) {
        const txb_brush *next = brush + 1;
        while (next < end && next->paint_box.bottom == brush->paint_box.bottom)
            next++;
        int limit = next < end ? y + (brush->paint_box.bottom + next->paint_box.top) / 2 : INT_MAX;
        brush_sampler sampler = create_sampler(canvas, layer, brush, x, y);
        for (; row < TXB_MIN(limit, box.bottom); row++, plane += width) {
            txb_color_span span = sample_row(&sampler, box.left, row, width, plane);
            for (size_t i = 0; !span.colors && i < width; i++)
                plane[i] = span.color;
        }
        brush = next;
    }
}

static bool has_uniform_brushes(const txb_display_list *display_list)
{
    const txb_brush *first = display_list->brushes;
    for (const txb_brush *brush = first; brush < first + display_list->brush_count; brush++) {
        if (!txb_box_equals(brush->paint_box, first->paint_box) ||
            !txb_layer_overrides_equal(&brush->overrides, &first->overrides))
            return false;
    }
    return true;
}

/* Repaints the pixels where an instance covers more than those before it. */
static bool paint_instances(const txb_canvas *canvas, const txb_layer *layer, txb_dilation dilation,
                            int x, int y, txb_pixel *plane)
{
    txb_mask coverage;
    txb_pixel *buffer =
        txb_scratch_allocate(canvas->env, canvas->glyph_mask.stride, sizeof *buffer);
    if (!buffer || !txb_create_mask(canvas->env, canvas->glyph_mask.box, &coverage))
        return false;
    txb_mark mark = canvas->env->scratch.top;
    for (size_t i = 0; i < canvas->display_list->instance_count; i++) {
        txb_dilation own = layer->role == TEXBAKE_LAYER_FILL
                               ? dilation
                               : get_instance_dilation(canvas, i, dilation);
        placed_image placed;
        if (!load_instance(canvas, i, own, mark, &placed))
            return false;
        brush_sampler sampler = create_sampler(canvas, layer, placed.brush, x, y);
        txb_box moved = txb_box_move(placed.box, x, y);
        txb_box box = txb_box_intersect(moved, coverage.box);
        ptrdiff_t channels = placed.image->channels;
        for (int row = box.top; box.left < box.right && row < box.bottom; row++) {
            size_t count = (size_t)txb_box_width(box);
            txb_color_span span = sample_row(&sampler, box.left, row, count, buffer);
            const uint8_t *alpha = txb_glyph_image_row(placed.image, row - moved.top) +
                                   (box.left - moved.left + 1) * channels - 1;
            uint8_t *covered = txb_mask_get_pixel(&coverage, box.left, row);
            txb_pixel *colors = plane + (covered - coverage.pixels);
            for (size_t k = 0; k < count; k++, alpha += channels) {
                if (*alpha > covered[k]) {
                    covered[k] = *alpha;
                    colors[k] = span.colors ? span.colors[k] : span.color;
                }
            }
        }
    }
    return true;
}

const txb_pixel *txb_canvas_paint_plane(txb_canvas *canvas, const txb_layer *layer,
                                        txb_dilation dilation, int x, int y)
{
    txb_pixel *plane =
        txb_scratch_allocate(canvas->env, txb_mask_get_size(&canvas->glyph_mask), sizeof *plane);
    if (!plane)
        return nullptr;
    paint_rows(canvas, layer, x, y, plane);
    return has_uniform_brushes(canvas->display_list) ||
                   paint_instances(canvas, layer, dilation, x, y, plane)
               ? plane
               : nullptr;
}
