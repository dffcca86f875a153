#include "render/ink_bounds.h"

#include "render/layer_registry.h"

typedef struct ink_search {
    txb_glyph_cache *glyphs;
    const txb_style *style;
    txb_instance_list *list;
    txb_ink_bounds *bounds;
    bool is_estimate;
} ink_search;

static inline bool find_instance_ink(const ink_search *search, const txb_glyph_instance *instance,
                                     txb_dilation dilation, txb_box *box)
{
    txb_glyph_request request =
        txb_get_glyph_request(search->list->brushes.items, instance, dilation);
    if (search->is_estimate) {
        if (!txb_glyph_cache_get_bounds(search->glyphs, request.source, request.id, box))
            return false;
        *box = txb_box_is_empty(*box) ? *box : txb_box_grow(*box, (int)txb_ceil(dilation.radius));
        return true;
    }
    const txb_glyph_image *image = txb_glyph_cache_get(search->glyphs, request);
    if (!image)
        return false;
    search->bounds->has_color_glyphs |= image->stride && image->channels > 1;
    *box = image->box;
    return true;
}

/* Sets `ink` to the box of all instances, dilated unless `dilation` is NULL, and removes those that
 * have no ink. */
static inline bool find_ink(const ink_search *search, const txb_dilation *dilation, txb_box *ink)
{
    txb_instance_list *list = search->list;
    txb_arena *scratch = &search->glyphs->env->scratch;
    txb_mark mark = scratch->top;
    txb_box total = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    size_t count = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        txb_glyph_instance instance = list->instances.items[i];
        txb_dilation own = {};
        if (dilation)
            own = txb_get_span_dilation(&search->style->stack, *dilation,
                                        &list->brushes.items[instance.brush].overrides);
        txb_box box;
        if (!find_instance_ink(search, &instance, own, &box))
            return false;
        if (!txb_box_is_empty(box)) {
            box = txb_box_move(box, instance.x, instance.y);
            total = (txb_box){TXB_MIN(total.left, box.left), TXB_MIN(total.top, box.top),
                              TXB_MAX(total.right, box.right), TXB_MAX(total.bottom, box.bottom)};
            list->instances.items[count++] = instance;
        }
        txb_arena_rewind(scratch, mark);
    }
    list->instances.count = count;
    *ink = count ? total : (txb_box){};
    return true;
}

static bool is_any_brush_dilated(const ink_search *search, txb_dilation dilation)
{
    for (size_t i = 0; i < search->list->brushes.count; i++) {
        const txb_layer_overrides *overrides = &search->list->brushes.items[i].overrides;
        if (txb_get_span_dilation(&search->style->stack, dilation, overrides).radius != 0)
            return true;
    }
    return false;
}

bool txb_compute_ink_bounds(txb_glyph_cache *glyphs, const txb_style *style, txb_layer_set layers,
                            bool is_estimate, txb_instance_list *list, txb_ink_bounds *bounds)
{
    *bounds = (txb_ink_bounds){};
    const ink_search search = {glyphs, style, list, bounds, is_estimate};
    if (!find_ink(&search, nullptr, &bounds->glyphs))
        return false;
    bounds->shapes = bounds->glyphs;
    txb_dilation last_dilation = {.radius = -1};
    txb_box dilated = {};
    for (size_t i = 0; list->instances.count && i < style->stack.count; i++) {
        const txb_layer *layer = &style->stack.layers[i];
        if (!(layers >> i & 1))
            continue;
        txb_layer_extent extent = txb_get_layer_extent(style, layer, list->is_aliased);
        bool is_dilated =
            layer->role != TEXBAKE_LAYER_FILL && is_any_brush_dilated(&search, extent.dilation);
        if (!is_dilated && layer->role == TEXBAKE_LAYER_OUTLINE)
            continue;
        if (is_dilated && !txb_dilation_equals(extent.dilation, last_dilation)) {
            last_dilation = extent.dilation;
            if (!find_ink(&search, &last_dilation, &dilated))
                return false;
            dilated = txb_box_union(dilated, bounds->glyphs);
            bounds->shapes = txb_box_union(bounds->shapes, dilated);
        }
        bounds->layers |= 1U << i;
        bounds->ink = txb_box_union(
            bounds->ink, txb_apply_layer_extent(&extent, is_dilated ? dilated : bounds->glyphs));
    }
    return true;
}

txb_box txb_extend_unit_box(const txb_style *style, txb_layer_set layers, bool is_aliased)
{
    txb_box total = {};
    for (size_t i = 0; i < style->stack.count; i++) {
        if (!(layers >> i & 1))
            continue;
        txb_layer_extent extent = txb_get_layer_extent(style, &style->stack.layers[i], is_aliased);
        txb_box box = txb_box_grow((txb_box){0, 0, 1, 1}, (int)txb_ceil(extent.dilation.radius));
        total = txb_box_union(
            total, txb_box_grow(txb_apply_layer_extent(&extent, box), -extent.clear_margin));
    }
    return total;
}
