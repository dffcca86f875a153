/* Layers are blended from front to back, a chunk of pixels at a time.
 *
 * The glyph mask splits each pixel into an inside region and an outside one, and each region keeps
 * count of its own area that is still free. Fills take from the first and outlines from the second.
 * So no seam shows between a fill and its outline, and no outline shows through a translucent fill.
 */
#include "render/compositor.h"

#include "render/layer_registry.h"
#include "render/sdf_compositor.h"
#include "style/blend_kernels.h"

constexpr int CHUNK_SIZE = 2048; /* pixels; with their masks they stay in the first-level cache */
constexpr int MAX_PASSES = 2 * TXB_MAX_STACK_LAYERS + 2;

typedef enum region { INSIDE, OUTSIDE, BOTH_REGIONS } region;

/* One paint through one mask. Both are planes of the canvas. */
typedef struct pass {
    region region;
    const uint8_t *mask; /* the fraction of the region that is covered; NULL for all of it */
    txb_color_span paint;
    bool is_dilated_mask;   /* `mask` is a fraction of the pixel, and includes the glyphs */
    bool is_painted_glyph;  /* `paint` is already multiplied by the glyphs' coverage */
    bool is_first, is_last; /* in its region */
} pass;

typedef struct pass_list {
    txb_canvas *canvas;
    size_t count;
    pass items[MAX_PASSES];
} pass_list;

/* Sets `plane` to the pixels of `mask`, copied if it is not a plane of the canvas already. */
static bool get_plane(const txb_canvas *canvas, const txb_mask *mask, const uint8_t **plane)
{
    txb_mask copy = *mask;
    if (mask->pixels && (mask->stride != canvas->glyph_mask.stride ||
                         !txb_box_equals(mask->box, canvas->glyph_mask.box))) {
        if (!txb_create_mask(canvas->env, canvas->glyph_mask.box, &copy))
            return false;
        txb_copy_mask(&copy, mask);
    }
    *plane = copy.pixels;
    return true;
}

static bool get_layer_color(const txb_canvas *canvas, const txb_layer *layer, texbake_color *color)
{
    return txb_get_uniform_color(canvas->stack, layer, canvas->display_list->brushes,
                                 canvas->display_list->brush_count, color);
}

/* Adds a pass that covers the glyphs evenly with the paint of `layer`. */
static bool add_fill_pass(pass_list *passes, const txb_layer *layer)
{
    txb_canvas *canvas = passes->canvas;
    pass *added = &passes->items[passes->count++];
    texbake_color color = {};
    bool is_uniform =
        !canvas->display_list->has_color_glyphs && get_layer_color(canvas, layer, &color);
    *added = (pass){.paint = {.color = txb_premultiply(color)}, .is_painted_glyph = !is_uniform};
    return is_uniform || (added->paint.colors = txb_canvas_paint_glyphs(canvas, layer));
}

/* `is_before_region` says that a fill or an outline lies behind the layer. */
static bool add_layer_passes(pass_list *passes, const txb_style *style, const txb_layer *layer,
                             bool is_before_region)
{
    txb_canvas *canvas = passes->canvas;
    txb_layer_extent extent = txb_get_layer_extent(style, layer, canvas->display_list->is_aliased);
    txb_layer_masks masks;
    if (!txb_draw_layer_masks(canvas, layer, &extent, &masks))
        return false;
    if (!masks.coverage.pixels)
        return add_fill_pass(passes, layer);

    pass added = {.is_dilated_mask = layer->role == TEXBAKE_LAYER_OUTLINE};
    texbake_color color = {};
    if (get_layer_color(canvas, layer, &color))
        added.paint.color = txb_premultiply(color);
    else if (!(added.paint.colors = txb_canvas_paint_plane(canvas, layer, extent.dilation,
                                                           extent.offset_x, extent.offset_y)))
        return false;
    if (!get_plane(canvas, &masks.coverage, &added.mask))
        return false;
    if (layer->role == TEXBAKE_LAYER_SHADOW && is_before_region)
        passes->items[passes->count++] = added;
    if (layer->role == TEXBAKE_LAYER_SHADOW && !is_before_region)
        added.region = BOTH_REGIONS;
    else if (layer->role != TEXBAKE_LAYER_FILL)
        added.region = OUTSIDE;
    passes->items[passes->count++] = added;
    if (!masks.shade.pixels || !layer->shade.a)
        return true;
    pass *shade = &passes->items[passes->count++];
    *shade = (pass){.region = INSIDE, .paint = {.color = txb_premultiply(layer->shade)}};
    return get_plane(canvas, &masks.shade, &shade->mask);
}

static void mark_first_and_last_passes(pass_list *passes)
{
    pass *last_passes[BOTH_REGIONS + 1] = {};
    for (pass *current = passes->items; current < passes->items + passes->count; current++) {
        pass *previous = last_passes[current->region];
        current->is_first = !previous;
        current->is_last = true;
        if (previous)
            previous->is_last = false;
        last_passes[current->region] = current;
    }
}

static bool build_passes(pass_list *passes, const txb_style *style, const txb_layer *underlay)
{
    const txb_display_list *display_list = passes->canvas->display_list;
    const txb_layer_stack *stack = &style->stack;
    txb_layer_set regional = display_list->layers & ~txb_select_layers(stack, TEXBAKE_LAYER_SHADOW);
    for (size_t i = stack->count; i-- > 0;) {
        const txb_layer *layer = &stack->layers[i];
        if ((underlay && layer == underlay && !add_fill_pass(passes, layer)) ||
            (display_list->layers >> i & 1 &&
             !add_layer_passes(passes, style, layer, regional & ((1U << i) - 1))))
            return false;
    }
    if (display_list->background.a)
        passes->items[passes->count++] = (pass){
            .region = BOTH_REGIONS, .paint = {.color = txb_premultiply(display_list->background)}};
    mark_first_and_last_passes(passes);
    return true;
}

typedef struct chunk {
    const txb_render_kernels *kernels;
    const txb_blend_kernels *blend_kernels;
    size_t offset, count; /* in the canvas's planes */
    const uint8_t *glyph_mask;
    alignas(32) uint8_t rgba[4 * CHUNK_SIZE];
    uint8_t weights[CHUNK_SIZE];
    uint8_t outside_area[CHUNK_SIZE];
    uint8_t free_areas[BOTH_REGIONS][CHUNK_SIZE]; /* set by each region's first pass */
} chunk;

/* Returns how much of each pixel the pass paints, or NULL if it paints its own colours in full. */
static const uint8_t *compute_weights(chunk *state, const pass *current, const uint8_t *free_area)
{
    const txb_render_kernels *kernels = state->kernels;
    const uint8_t *mask = current->mask ? current->mask + state->offset : nullptr;
    uint8_t *weights = state->weights;
    if (current->is_painted_glyph) {
        if (current->is_first)
            return nullptr;
        memset(weights, 255, state->count);
        kernels->scale_by_ratio(weights, free_area, state->glyph_mask, state->count);
    } else if (current->is_dilated_mask) {
        kernels->subtract(weights, mask, state->glyph_mask, state->count);
        if (!current->is_first)
            kernels->scale_by_ratio(weights, free_area, state->outside_area, state->count);
    } else if (mask) {
        kernels->multiply(weights, mask, free_area, state->count);
    } else {
        return free_area;
    }
    return weights;
}

static void blend_pass(chunk *state, const pass *current, bool is_front)
{
    const txb_render_kernels *kernels = state->kernels;
    const txb_blend_kernels *blend_kernels = state->blend_kernels;
    txb_color_span paint = current->paint;
    paint.colors = paint.colors ? paint.colors + state->offset : nullptr;
    if (current->region == BOTH_REGIONS) {
        if (is_front)
            memset(state->rgba, 0, 4 * state->count);
        blend_kernels->blend_destination_over(
            state->rgba, current->mask ? current->mask + state->offset : nullptr, state->count,
            paint);
        return;
    }

    const uint8_t *free_area = state->free_areas[current->region];
    if (current->is_first)
        free_area = current->region == INSIDE ? state->glyph_mask : state->outside_area;
    bool needs_area = !current->is_last || !current->is_dilated_mask;
    if (current->is_first && current->region == OUTSIDE && needs_area)
        kernels->subtract(state->outside_area, nullptr, state->glyph_mask, state->count);
    const uint8_t *weights = compute_weights(state, current, free_area);
    if (is_front && !paint.colors) {
        kernels->fill(state->rgba, weights, state->count, paint.color);
    } else if (is_front && !weights) {
        memcpy(state->rgba, paint.colors, 4 * state->count);
    } else {
        if (is_front)
            memset(state->rgba, 0, 4 * state->count);
        blend_kernels->add_paint(state->rgba, weights, state->count, paint);
    }
    if (!current->is_last)
        blend_kernels->subtract_paint(state->free_areas[current->region], free_area, weights,
                                      state->count, paint);
}

/* Writes `count` pixels, from `offset` in the canvas's planes. */
static void blend_passes(const pass_list *passes, size_t offset, size_t count, uint8_t *output)
{
    const txb_canvas *canvas = passes->canvas;
    const pass *front = passes->items;
    if (passes->count == 1 && front->region == INSIDE && !front->mask && !front->paint.colors) {
        canvas->kernels->fill(output, canvas->glyph_mask.pixels + offset, count,
                              front->paint.color);
        return;
    }
    chunk state;
    state.kernels = canvas->kernels;
    state.blend_kernels = TXB_BEST_BUILD(canvas->env, txb_blend_kernels);
    for (size_t done = 0; done < count; done += CHUNK_SIZE) {
        state.offset = offset + done;
        state.count = TXB_MIN(count - done, (size_t)CHUNK_SIZE);
        state.glyph_mask = canvas->glyph_mask.pixels + state.offset;
        for (size_t i = 0; i < passes->count; i++)
            blend_pass(&state, &passes->items[i], i == 0);
        memcpy(output + 4 * done, state.rgba, 4 * state.count);
    }
}

static void clear_pixels(uint8_t *output, size_t count, texbake_color background)
{
    txb_pixel color = txb_premultiply(background);
    if (!color.a)
        memset(output, 0, 4 * count);
    for (size_t i = 0; color.a && i < count; i++)
        memcpy(output + 4 * i, &color, sizeof color);
}

static bool composite_layers(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                             const txb_style *style, const txb_layer *underlay,
                             txb_render_target target)
{
    txb_canvas canvas;
    pass_list passes;
    passes.canvas = &canvas;
    passes.count = 0;
    if (display_list->instance_count &&
        (!txb_canvas_init(&canvas, glyphs, &style->stack, display_list) ||
         !build_passes(&passes, style, underlay)))
        return false;

    /* The bands above the ink, with it, and below it. Contiguous rows go in one call. */
    size_t width = (size_t)display_list->metrics.width;
    const int edges[] = {0, display_list->ink.top, display_list->ink.bottom,
                         display_list->metrics.height};
    for (int band = 0; band < 3; band++) {
        int row_count = target.stride == (ptrdiff_t)(4 * width) ? edges[band + 1] - edges[band] : 1;
        for (int y = edges[band]; y < edges[band + 1]; y += row_count) {
            uint8_t *output = target.pixels + y * target.stride;
            size_t count = (size_t)row_count * width;
            if (band == 1 && passes.count)
                blend_passes(&passes, (size_t)(y - edges[1]) * width, count, output);
            else
                clear_pixels(output, count, display_list->background);
        }
    }
    return true;
}

/* Highlights lie between the layers and the background, and blending them reads the pixels. So the
 * layers are first composited into scratch memory, with no background. */
static bool composite_with_highlights(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                                      const txb_style *style, txb_render_target target)
{
    int width = display_list->metrics.width;
    int height = display_list->metrics.height;
    txb_display_list *layers = txb_scratch_allocate(glyphs->env, display_list->size, 1);
    txb_pixel *pixels =
        txb_scratch_allocate(glyphs->env, (size_t)width * (size_t)height, sizeof *pixels);
    if (!layers || !pixels)
        return false;
    memcpy(layers, display_list, display_list->size);
    layers->background = (texbake_color){};
    if (!composite_layers(glyphs, layers, style, nullptr,
                          (txb_render_target){(uint8_t *)pixels, 4 * (ptrdiff_t)width}))
        return false;
    for (size_t i = 0; i < display_list->highlight_count; i++) {
        txb_highlight highlight = txb_display_list_get_highlights(display_list)[i];
        highlight.box =
            txb_box_move(highlight.box, display_list->text_box.left, display_list->text_box.top);
        txb_blend_highlight(highlight, pixels, width);
    }
    txb_blend_highlight((txb_highlight){{0, 0, width, height}, display_list->background, false},
                        pixels, width);
    for (ptrdiff_t y = 0; y < height; y++)
        memcpy(target.pixels + y * target.stride, pixels + y * width,
               (size_t)width * sizeof *pixels);
    return true;
}

bool txb_composite(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                   const txb_style *style, const txb_layer *underlay, txb_render_target target)
{
    if (txb_is_distance_field(style->options.type))
        return txb_composite_sdf(glyphs, display_list, &style->options, target.pixels,
                                 target.stride);
    return display_list->highlight_count
               ? composite_with_highlights(glyphs, display_list, style, target)
               : composite_layers(glyphs, display_list, style, underlay, target);
}

bool txb_composite_coverage(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                            const txb_style *style, const txb_layer *layer, bool has_underlay,
                            txb_mask *mask)
{
    txb_layer_extent extent = txb_get_layer_extent(style, layer, display_list->is_aliased);
    txb_canvas canvas;
    txb_layer_masks masks;
    if (!txb_canvas_init(&canvas, glyphs, &style->stack, display_list) ||
        !txb_draw_layer_masks(&canvas, layer, &extent, &masks))
        return false;
    *mask = layer->role == TEXBAKE_LAYER_SHADOW ? masks.coverage : canvas.glyph_mask;
    const uint8_t *plane = nullptr;
    if (layer->role == TEXBAKE_LAYER_SHADOW || !masks.coverage.pixels)
        return true;
    if (!get_plane(&canvas, &masks.coverage, &plane))
        return false;
    const txb_render_kernels *kernels = canvas.kernels;
    (layer->role == TEXBAKE_LAYER_FILL ? kernels->multiply
     : has_underlay
         ? kernels->maximum
         : kernels->subtract)(mask->pixels, plane, mask->pixels, txb_mask_get_size(mask));
    return true;
}
