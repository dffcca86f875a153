/* Glyph instances: glyph images and pieces of rules, each with a position and a brush. */
#ifndef TXB_RENDER_GLYPH_INSTANCES_H
#define TXB_RENDER_GLYPH_INSTANCES_H

#include "glyph/glyph_cache.h"
#include "layout/layout.h"
#include "render/highlights.h"
#include "style/style.h"

/* What consecutive instances share. */
typedef struct txb_brush {
    txb_glyph_source source;
    txb_layer_overrides overrides; /* with the opacity of their layers applied */
    txb_box paint_box;             /* zero unless the stack has a pattern */
} txb_brush;

typedef struct txb_glyph_instance {
    int x, y; /* the glyph's origin */
    uint32_t id;
    uint32_t cluster; /* the offset in the source of what it draws */
    uint32_t brush : 30;
    uint32_t subpixel_offset : 2;
} txb_glyph_instance;

/* An all-zero list is empty. */
typedef struct txb_instance_list {
    TXB_ARRAY(txb_brush) brushes;
    TXB_ARRAY(txb_glyph_instance) instances;
    bool is_aliased; /* the style's own font is a pixel font, so every layer has hard edges */
    txb_highlights highlights;
} txb_instance_list;

/* The extent and the baseline of the line that a brush paints, before its source's rotation. */
typedef struct txb_paint_line {
    int left, right, baseline;
} txb_paint_line;

txb_layer_overrides txb_get_layer_overrides(const txb_span_style *span_style);

/* Makes a brush for the instances that are added next. `source` needs only its scaled font, and its
 * icon or rule. */
bool txb_select_brush(txb_env *env, txb_instance_list *list, const txb_style *style,
                      txb_glyph_source source, txb_layer_overrides overrides, txb_paint_line line);

/* Adds `instance`, moved right by `x` pixels. */
bool txb_add_glyph_instance(txb_env *env, txb_instance_list *list, txb_glyph_instance instance,
                            double x);

/* Adds a rule that runs from `instance.x` up to `end`. */
bool txb_add_rule_instances(txb_env *env, txb_instance_list *list, txb_glyph_instance instance,
                            int end);

/* Rotates the positions from `first_index` on a quarter turn clockwise about the origin. */
void txb_rotate_instances(txb_instance_list *list, size_t first_index);

/* Sets `list` to the instances of a layout, positioned in its box. With `snap_to_pixel` they stand
 * on whole pixels in any font. */
bool txb_build_instance_list(txb_env *env, const txb_style *style, const txb_layout *layout,
                             bool snap_to_pixel, txb_instance_list *list);

/* Returns true and sets `color` if `layer` has that one colour under all of the brushes. */
bool txb_get_uniform_color(const txb_layer_stack *stack, const txb_layer *layer,
                           const txb_brush *brushes, size_t brush_count, texbake_color *color);

void txb_move_instances(txb_instance_list *list, int x, int y);

/* A rotated glyph takes its paint with it, so a pattern is laid out before the rotation. */
static inline txb_box txb_brush_unrotate_box(const txb_brush *brush, txb_box box)
{
    return brush->source.is_rotated ? txb_box_unrotate(box) : box;
}

static inline txb_glyph_request txb_get_glyph_request(const txb_brush *brushes,
                                                      const txb_glyph_instance *instance,
                                                      txb_dilation dilation)
{
    return (txb_glyph_request){&brushes[instance->brush].source, instance->id,
                               instance->subpixel_offset, dilation};
}

#endif
