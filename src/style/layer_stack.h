/* The layers of a resolved style, from back to front. */
#ifndef TXB_STYLE_LAYER_STACK_H
#define TXB_STYLE_LAYER_STACK_H

#include <texbake/quad.h>
#include <texbake/style.h>

#include "style/paint.h"

constexpr int TXB_SHORTHAND_LAYER_COUNT = 3; /* a shadow, an outline and a fill */
constexpr int TXB_MAX_STACK_LAYERS = TEXBAKE_MAX_LAYERS + TXB_SHORTHAND_LAYER_COUNT;

/* Bit i stands for the layer at index i. */
typedef uint32_t txb_layer_set;
constexpr txb_layer_set TXB_ALL_LAYERS = UINT32_MAX;

/* How far a layer's shape extends beyond the glyphs' edges. */
typedef struct txb_dilation {
    float radius;
    texbake_join join;
} txb_dilation;

typedef struct txb_layer {
    texbake_layer_kind kind;
    texbake_layer role; /* FILL lies inside the glyphs, OUTLINE outside, and SHADOW anywhere */
    txb_paint paint;
    txb_dilation dilation;
    int offset_x, offset_y;
    float width, blur, spread, angle;
    texbake_color shade;
    uint8_t drawing_index; /* see `layer_index` in texbake_quad */
    uint8_t opacity;       /* already applied to `paint` and `shade` */
} txb_layer;

typedef struct txb_layer_stack {
    const txb_layer *layers;
    size_t count;
    const txb_layer *text_fill;    /* the rearmost fill; it shows span colours and colour glyphs */
    const txb_layer *text_outline; /* the frontmost outline, which spans change; may be NULL */
    bool has_pattern;              /* a paint is not a solid colour */
} txb_layer_stack;

/* Resolves the layers of a valid style, with its colour, gradient, outline and shadow, into a stack
 * in scratch memory. */
bool txb_resolve_layer_stack(const txb_paint_environment *environment, const texbake_style *style,
                             txb_layer_stack *stack);

/* Returns the layers that have a role. */
txb_layer_set txb_select_layers(const txb_layer_stack *stack, texbake_layer role);

constexpr int TXB_LAYER_KEY_SIZE = sizeof(txb_layer) + sizeof(txb_hash128); /* an upper bound */

/* Writes the layer's cache key at `cursor`, and returns the position after it. */
char *txb_write_layer_key(char *cursor, const txb_layer *layer);

/* What a span changes in the stack. It has no padding, and a field that is not set is zero. */
typedef struct txb_layer_overrides {
    texbake_color color, outline_color;
    float outline_width;
    uint8_t has_color, has_outline_color;
    uint16_t has_outline_width;
} txb_layer_overrides;

static inline bool txb_layer_overrides_equal(const txb_layer_overrides *a,
                                             const txb_layer_overrides *b)
{
    return txb_color_equals(a->color, b->color) &&
           txb_color_equals(a->outline_color, b->outline_color) &&
           a->outline_width == b->outline_width && a->has_color == b->has_color &&
           a->has_outline_color == b->has_outline_color &&
           a->has_outline_width == b->has_outline_width;
}

/* Whether `layer` is a fill in front of the text fill. It leaves out what has its own colours. */
static inline bool txb_is_overlay_fill(const txb_layer_stack *stack, const txb_layer *layer)
{
    return layer->kind == TEXBAKE_LAYER_KIND_FILL && layer != stack->text_fill;
}

/* Returns the paint of `layer` in a span. */
static inline txb_paint txb_get_layer_paint(const txb_layer_stack *stack, const txb_layer *layer,
                                            const txb_layer_overrides *overrides)
{
    if (layer == stack->text_fill && overrides->has_color)
        return (txb_paint){.color = overrides->color};
    if (overrides->has_color && txb_is_overlay_fill(stack, layer))
        return (txb_paint){};
    if (layer == stack->text_outline && overrides->has_outline_color)
        return (txb_paint){.color = overrides->outline_color};
    return layer->paint;
}

/* Returns the dilation of a shape in a span. If the span changes the outline's width, every outer
 * shape changes by the same amount. */
static inline txb_dilation txb_get_span_dilation(const txb_layer_stack *stack,
                                                 txb_dilation dilation,
                                                 const txb_layer_overrides *overrides)
{
    if (overrides->has_outline_width && stack->text_outline) {
        float radius =
            dilation.radius - stack->text_outline->dilation.radius + overrides->outline_width;
        dilation.radius = TXB_MAX(radius, 0);
    }
    return dilation;
}

static inline bool txb_dilation_equals(txb_dilation a, txb_dilation b)
{
    return a.radius == b.radius && a.join == b.join;
}

#endif
