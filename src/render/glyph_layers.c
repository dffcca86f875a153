#include "render/glyph_layers.h"

#include "render/compositor.h"
#include "render/kernels.h"

bool txb_has_underlay(const txb_layer_stack *stack, const txb_layer_overrides *overrides)
{
    return txb_paint_is_opaque(txb_get_layer_paint(stack, stack->text_fill, overrides));
}

/* Returns the frontmost outline of `layers` if it continues under the glyph, and otherwise NULL. */
static const txb_layer *find_underlay(const txb_layer_stack *stack, txb_layer_set layers,
                                      const txb_layer_overrides *overrides)
{
    if (layers & txb_select_layers(stack, TEXBAKE_LAYER_FILL) ||
        !txb_has_underlay(stack, overrides))
        return nullptr;
    txb_layer_set outlines = layers & txb_select_layers(stack, TEXBAKE_LAYER_OUTLINE);
    for (size_t i = stack->count; i-- > 0;) {
        if (outlines >> i & 1)
            return &stack->layers[i];
    }
    return nullptr;
}

/* Returns NULL unless `layers` has exactly one. */
static const txb_layer *get_single_layer(const txb_layer_stack *stack, txb_layer_set layers)
{
    for (size_t i = 0; i < stack->count; i++) {
        if (layers == 1U << i)
            return &stack->layers[i];
    }
    return nullptr;
}

static txb_glyph_image *extract_alpha(txb_env *env, const txb_glyph_image *rgba)
{
    txb_glyph_image *image = txb_glyph_image_create(env, rgba->box, 1);
    for (int y = 0; image && y < txb_box_height(image->box); y++) {
        const uint8_t *restrict source = txb_glyph_image_row(rgba, y);
        uint8_t *restrict target = image->pixels + (ptrdiff_t)y * image->stride;
        for (int x = 0, width = txb_box_width(image->box); x < width; x++)
            target[x] = source[4 * x + 3];
    }
    return image;
}

static txb_glyph_image *draw_rgba(txb_glyph_cache *glyphs, const txb_style *style,
                                  const txb_instance_list *glyph, const txb_ink_bounds *bounds,
                                  const txb_layer *underlay)
{
    txb_box box = txb_box_union(bounds->shapes, bounds->ink);
    txb_glyph_image *image = txb_glyph_image_create(glyphs->env, box, 4);
    const txb_display_list *display_list =
        image ? txb_display_list_assemble(glyphs->env, glyph, bounds, box, txb_slice_of(""))
              : nullptr;
    if (!display_list || !txb_composite(glyphs, display_list, style, underlay,
                                        (txb_render_target){image->pixels, image->stride}))
        return nullptr;
    return image;
}

/* The canvas covers only the shapes, so the cost does not depend on a shadow's offset. */
static txb_glyph_image *draw_coverage(txb_glyph_cache *glyphs, const txb_style *style,
                                      const txb_instance_list *glyph, const txb_ink_bounds *bounds,
                                      const txb_layer *layer, bool has_underlay)
{
    txb_box box = bounds->shapes;
    txb_glyph_image *image = txb_glyph_image_create(glyphs->env, bounds->ink, 1);
    const txb_display_list *display_list =
        image ? txb_display_list_assemble(glyphs->env, glyph, bounds, box, txb_slice_of(""))
              : nullptr;
    txb_mask coverage;
    if (!display_list ||
        !txb_composite_coverage(glyphs, display_list, style, layer, has_underlay, &coverage))
        return nullptr;
    coverage.box = txb_box_move(coverage.box, box.left, box.top);
    txb_copy_mask(&(txb_mask){image->pixels, (size_t)image->stride, image->box}, &coverage);
    return image;
}

bool txb_render_glyph_layers(txb_glyph_cache *glyphs, const txb_style *style,
                             txb_instance_list *glyph, txb_layer_set layers, bool allows_tint,
                             txb_layer_image *result)
{
    static const txb_glyph_image empty_image = {.channels = 1};
    *result = (txb_layer_image){.image = &empty_image};
    txb_ink_bounds bounds;
    if (!txb_compute_ink_bounds(glyphs, style, layers, false, glyph, &bounds))
        return false;
    if (!bounds.layers)
        return true;
    result->is_color_glyph = bounds.has_color_glyphs;
    txb_style coverage_style;
    if (bounds.has_color_glyphs && txb_is_distance_field(style->options.type)) {
        coverage_style = *style;
        coverage_style.options.type = TEXBAKE_TYPE_COVERAGE;
        style = &coverage_style;
        bounds.ink = bounds.glyphs; /* without the field's margin */
    }
    for (size_t i = 0; i < glyph->brushes.count; i++) {
        txb_brush *brush = &glyph->brushes.items[i];
        txb_box box = brush->paint_box;
        txb_box ink = bounds.glyphs;
        brush->paint_box = brush->source.is_rotated
                               ? (txb_box){box.left, ink.top, box.right, ink.bottom}
                               : (txb_box){ink.left, box.top, ink.right, box.bottom};
    }

    const txb_layer_stack *stack = &style->stack;
    const txb_layer *layer = get_single_layer(stack, bounds.layers);
    const txb_layer *underlay =
        find_underlay(stack, bounds.layers, &glyph->brushes.items->overrides);
    result->is_tintable = allows_tint && layer && !layer->shade.a &&
                          !(layer->kind == TEXBAKE_LAYER_KIND_FILL && bounds.has_color_glyphs) &&
                          txb_get_uniform_color(stack, layer, glyph->brushes.items,
                                                glyph->brushes.count, &result->tint);
    result->image = result->is_tintable && !txb_is_distance_field(style->options.type)
                        ? draw_coverage(glyphs, style, glyph, &bounds, layer, underlay)
                        : draw_rgba(glyphs, style, glyph, &bounds, underlay);
    if (result->image && result->is_tintable && style->options.type == TEXBAKE_TYPE_SDF)
        result->image = extract_alpha(glyphs->env, result->image);
    return result->image;
}

void txb_write_tinted_row(const txb_env *env, uint8_t *rgba, const uint8_t *row, int channels,
                          size_t count, txb_pixel tint)
{
    if (channels == 1)
        TXB_BEST_BUILD(env, txb_render_kernels)->fill(rgba, row, count, tint);
    else
        memcpy(rgba, row, 4 * count);
}
