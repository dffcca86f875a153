#include "render/display_list.h"

constexpr int LARGE_GLYPH_SIZE =
    100; /* in pixels; from here drawing costs far more than bounding */
constexpr int MAX_ESTIMATE_ERROR = 4; /* how much larger an image may seem from estimated bounds */

static txb_box get_padded_box(const txb_layout *layout, txb_box ink)
{
    const texbake_style *style = layout->text.style;
    txb_box box = {0, 0, layout->width, layout->height};
    if (style->bounds == TEXBAKE_BOUNDS_INK)
        box = txb_box_is_empty(ink) ? (txb_box){0, 0, 1, 1} : ink;
    return txb_box_grow(txb_box_union(box, ink), style->padding);
}

static txb_box get_image_box(const txb_layout *layout, txb_box ink)
{
    txb_box box = get_padded_box(layout, ink);
    if (layout->text.style->power_of_two) {
        box.right = box.left + txb_power_of_two_above(txb_box_width(box));
        box.bottom = box.top + txb_power_of_two_above(txb_box_height(box));
    }
    return box;
}

static texbake_rect get_ink_rect(const texbake_style *style, txb_box box, txb_box ink)
{
    ink = txb_box_is_empty(ink) ? (txb_box){box.left, box.top, box.left + 1, box.top + 1}
                                : txb_box_grow(ink, style->padding);
    ink = txb_box_move(style->background.a ? box : ink, -box.left, -box.top);
    return (texbake_rect){(float)ink.left, (float)ink.top, (float)txb_box_width(ink),
                          (float)txb_box_height(ink)};
}

static texbake_metrics get_metrics(const txb_layout *layout, txb_box box, txb_box ink)
{
    const txb_line *first = &layout->lines.items[0];
    txb_pixel_position origin = txb_layout_get_origin(layout);
    return (texbake_metrics){
        .width = txb_box_width(box),
        .height = txb_box_height(box),
        .origin_x = origin.x - box.left,
        .origin_y = origin.y - box.top,
        .box = {(float)-box.left, (float)-box.top, (float)layout->width, (float)layout->height},
        .advance = (float)layout->advance,
        .ascent = (float)first->ascent,
        .descent = (float)first->descent,
        .leading = (float)first->leading,
        .size = layout->size,
        .line_count = layout->lines.count,
        .missing_count = layout->missing.count,
        .truncated = layout->truncated,
        .overflowed = layout->overflowed,
        .split_word = layout->split_word,
        .ink = get_ink_rect(layout->text.style, box, ink),
        .writing_mode = layout->text.style->writing_mode,
    };
}

txb_display_list *txb_display_list_assemble(txb_env *env, const txb_instance_list *list,
                                            const txb_ink_bounds *bounds, txb_box box,
                                            txb_slice cache_key)
{
    size_t brush_count = list->brushes.count;
    size_t instance_count = list->instances.count;
    size_t size = sizeof(txb_display_list) + brush_count * sizeof(txb_brush) +
                  instance_count * sizeof(txb_glyph_instance) +
                  list->highlights.count * sizeof(txb_highlight) + cache_key.length;
    txb_display_list *display_list = txb_scratch_allocate(env, size, 1);
    if (!display_list)
        return nullptr;
    txb_box ink = txb_box_intersect(txb_box_union(bounds->shapes, bounds->ink), box);
    *display_list = (txb_display_list){
        .size = size,
        .metrics = {.width = txb_box_width(box),
                    .height = txb_box_height(box),
                    .origin_x = -box.left,
                    .origin_y = -box.top},
        .glyph_ink = txb_box_move(bounds->glyphs, -box.left, -box.top),
        .ink = instance_count ? txb_box_move(ink, -box.left, -box.top) : (txb_box){},
        .layers = bounds->layers,
        .is_aliased = list->is_aliased,
        .has_color_glyphs = bounds->has_color_glyphs,
        .brush_count = brush_count,
        .instance_count = instance_count,
        .highlight_count = list->highlights.count,
        .cache_key_size = cache_key.length,
    };
    txb_glyph_instance *instances = (txb_glyph_instance *)(display_list->brushes + brush_count);
    for (size_t i = 0; i < brush_count; i++)
        display_list->brushes[i] = list->brushes.items[i];
    memcpy(instances, list->instances.items, instance_count * sizeof *instances);
    txb_highlight *highlights = (txb_highlight *)(instances + instance_count);
    for (size_t i = 0; i < list->highlights.count; i++)
        highlights[i] = list->highlights.items[i];
    memcpy(highlights + list->highlights.count, cache_key.text, cache_key.length);
    txb_instance_list copy = {.brushes = {.items = display_list->brushes, .count = brush_count},
                              .instances = {.items = instances, .count = instance_count}};
    txb_move_instances(&copy, -box.left, -box.top);
    return display_list;
}

/* Returns about how many pixels across the largest glyph is, with its widest dilation. */
static float estimate_max_glyph_size(const txb_style *style, const txb_instance_list *list)
{
    float radius = 0;
    for (size_t i = 0; i < style->stack.count; i++)
        radius = TXB_MAX(radius, style->stack.layers[i].dilation.radius);
    float size = 0;
    for (size_t i = 0; i < list->brushes.count; i++) {
        const txb_brush *brush = &list->brushes.items[i];
        float own_size = TXB_MAX(brush->source.scaled_font.size, (float)brush->source.icon_height);
        size = TXB_MAX(size, own_size + 2 * brush->overrides.outline_width);
    }
    return size + 2 * radius;
}

static int get_longest_side(txb_box box)
{
    return TXB_MAX(txb_box_width(box), txb_box_height(box));
}

static bool may_exceed_size_limit(const txb_style *style, const txb_layout *layout,
                                  float glyph_size)
{
    int growth = get_longest_side(txb_extend_unit_box(style, TXB_ALL_LAYERS, layout->is_aliased)) +
                 2 * (style->options.padding + (int)glyph_size);
    return TXB_MAX(layout->width, layout->height) + growth > TEXBAKE_MAX_IMAGE_SIDE;
}

/* Large glyphs take seconds to draw, which is wasted if no image is or can be made of them. */
static bool compute_bounds(txb_glyph_cache *glyphs, const txb_style *style,
                           const txb_layout *layout, bool needs_image, txb_instance_list *list,
                           txb_ink_bounds *bounds)
{
    float glyph_size = estimate_max_glyph_size(style, list);
    if (glyph_size > LARGE_GLYPH_SIZE &&
        (!needs_image || may_exceed_size_limit(style, layout, glyph_size))) {
        if (!txb_compute_ink_bounds(glyphs, style, TXB_ALL_LAYERS, true, list, bounds))
            return false;
        if (!needs_image || get_longest_side(get_padded_box(layout, bounds->ink)) >
                                TEXBAKE_MAX_IMAGE_SIDE + MAX_ESTIMATE_ERROR)
            return true;
    }
    return txb_compute_ink_bounds(glyphs, style, TXB_ALL_LAYERS, false, list, bounds);
}

static txb_display_list *build_display_list(txb_glyph_cache *glyphs, const txb_style *style,
                                            const txb_layout *layout, txb_slice cache_key,
                                            bool needs_image)
{
    txb_instance_list list;
    txb_ink_bounds bounds;
    txb_box highlight_box;
    if (!txb_build_instance_list(glyphs->env, style, layout, false, &list) ||
        !txb_find_highlights(glyphs->env, layout, &list.highlights, &highlight_box) ||
        !compute_bounds(glyphs, style, layout, needs_image, &list, &bounds))
        return nullptr;
    txb_box ink = txb_box_union(highlight_box, txb_box_union(bounds.shapes, bounds.ink));
    txb_box box = get_image_box(layout, ink);
    txb_display_list *display_list =
        txb_display_list_assemble(glyphs->env, &list, &bounds, box, cache_key);
    if (!display_list)
        return nullptr;
    display_list->metrics = get_metrics(layout, box, ink);
    display_list->background = style->options.background;
    display_list->text_box =
        txb_box_move((txb_box){0, 0, layout->width, layout->height}, -box.left, -box.top);
    return display_list;
}

txb_display_list *txb_display_list_build(txb_glyph_cache *glyphs, const txb_style *style,
                                         const txb_layout *layout, txb_slice cache_key)
{
    return build_display_list(glyphs, style, layout, cache_key, true);
}

bool txb_display_list_measure(txb_glyph_cache *glyphs, const txb_style *style,
                              const txb_layout *layout, texbake_metrics *metrics)
{
    const txb_display_list *display_list =
        build_display_list(glyphs, style, layout, txb_slice_of(""), false);
    if (display_list)
        *metrics = display_list->metrics;
    return display_list;
}
