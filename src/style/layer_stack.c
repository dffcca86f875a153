#include "style/layer_stack.h"

#include "style/distance_field.h"
#include "style/key_writer.h"
#include "style/layer_kinds.h"

typedef struct stack_builder {
    const txb_paint_environment *environment;
    const texbake_style *style;
    txb_layer *layers;
    txb_layer_stack *stack;
} stack_builder;

static bool resolve_layer_paint(const stack_builder *builder, const texbake_style_layer *source,
                                txb_layer *layer)
{
    if (source->paint.kind != TEXBAKE_PAINT_DEFAULT)
        return txb_resolve_paint(builder->environment, &source->paint, layer->opacity,
                                 &layer->paint);
    const texbake_style *style = builder->style;
    const texbake_color zero = {};
    bool is_fill = source->kind == TEXBAKE_LAYER_KIND_FILL;
    if (!is_fill || (txb_color_equals(style->gradient.top, zero) &&
                     txb_color_equals(style->gradient.bottom, zero))) {
        texbake_color color = is_fill ? style->color : txb_layer_kinds[source->kind].default_color;
        layer->paint.color = txb_apply_opacity(color, layer->opacity);
        return true;
    }
    const texbake_color_stop stops[] = {{0, style->gradient.top}, {1, style->gradient.bottom}};
    const texbake_paint gradient = {.kind = TEXBAKE_PAINT_LINEAR_GRADIENT,
                                    .stops = stops,
                                    .stop_count = TXB_COUNT(stops),
                                    .angle = 180};
    return txb_resolve_paint(builder->environment, &gradient, layer->opacity, &layer->paint);
}

/* Copies only the fields that the kind reads, so that the others are zero. */
static bool append_layer(const stack_builder *builder, const texbake_style_layer *source)
{
    TXB_ASSERT_SERIALIZED_SIZE(texbake_style_layer, 96);
    texbake_layer_kind kind = source->kind;
    txb_layer_stack *stack = builder->stack;
    txb_layer *layer = &builder->layers[stack->count++];
    *layer = (txb_layer){.kind = kind,
                         .role = txb_layer_kinds[kind].role,
                         .opacity = (uint8_t)(255 * source->opacity + 0.5F)};
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_WIDTH))
        layer->width = source->width;
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_JOIN))
        layer->dilation = (txb_dilation){source->width, source->join};
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_BLUR))
        layer->blur = source->blur;
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_SPREAD))
        layer->spread = source->spread;
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_ANGLE))
        layer->angle = source->angle;
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_SHADE))
        layer->shade = txb_apply_opacity(source->shade, layer->opacity);
    if (txb_layer_has_key(kind, TXB_LAYER_KEY_OFFSET)) {
        layer->offset_x = source->offset_x;
        layer->offset_y = source->offset_y;
    }
    if (kind == TEXBAKE_LAYER_KIND_FILL && !stack->text_fill)
        stack->text_fill = layer;
    if (kind == TEXBAKE_LAYER_KIND_OUTLINE)
        stack->text_outline = layer;
    if (!resolve_layer_paint(builder, source, layer))
        return false;
    stack->has_pattern |= layer->paint.pattern != nullptr;
    return true;
}

static bool has_layer_kind(const texbake_style *style, texbake_layer_kind kind)
{
    for (size_t i = 0; i < style->layer_count; i++) {
        if (style->layers[i].kind == kind)
            return true;
    }
    return false;
}

static texbake_layer get_role(const texbake_style_layer *layer)
{
    return txb_layer_kinds[layer->kind].role;
}

/* Markup is not parsed yet, so any text with markup may give a span an outline. */
static bool needs_span_outline(const texbake_style *style)
{
    bool may_have_outline = style->markup && !txb_is_distance_field(style->type);
    for (size_t i = 0; i < style->span_count; i++)
        may_have_outline |= style->spans[i].has_outline;
    return may_have_outline && !has_layer_kind(style, TEXBAKE_LAYER_KIND_OUTLINE);
}

static bool append_shorthand_shadow(const stack_builder *builder)
{
    const texbake_shadow *shadow = &builder->style->shadow;
    return (!shadow->x && !shadow->y && shadow->blur == 0) ||
           append_layer(builder, &(texbake_style_layer){
                                     .kind = TEXBAKE_LAYER_KIND_SHADOW,
                                     .paint = {.kind = TEXBAKE_PAINT_COLOR, .color = shadow->color},
                                     .opacity = 1,
                                     .offset_x = shadow->x,
                                     .offset_y = shadow->y,
                                     .blur = shadow->blur});
}

static bool append_shorthand_outline(const stack_builder *builder)
{
    const texbake_style *style = builder->style;
    return (style->outline == 0 && !needs_span_outline(style)) ||
           append_layer(builder, &(texbake_style_layer){.kind = TEXBAKE_LAYER_KIND_OUTLINE,
                                                        .paint = {.kind = TEXBAKE_PAINT_COLOR,
                                                                  .color = style->outline_color},
                                                        .opacity = 1,
                                                        .width = style->outline});
}

/* The shorthand shadow is at the back, and the shorthand outline is in front of any shadows that
 * follow it. With no fill, one goes between the outer layers and the inner ones. */
static bool append_layers(const stack_builder *builder)
{
    const texbake_style *style = builder->style;
    bool has_fill = has_layer_kind(style, TEXBAKE_LAYER_KIND_FILL);
    bool succeeded = append_shorthand_shadow(builder);
    size_t start = 0;
    for (; start < style->layer_count && get_role(&style->layers[start]) == TEXBAKE_LAYER_SHADOW;
         start++)
        succeeded = succeeded && append_layer(builder, &style->layers[start]);
    succeeded = succeeded && append_shorthand_outline(builder);
    for (size_t i = start; succeeded && i < style->layer_count; i++) {
        if (has_fill || get_role(&style->layers[i]) != TEXBAKE_LAYER_FILL)
            succeeded = append_layer(builder, &style->layers[i]);
    }
    if (has_fill || !succeeded)
        return succeeded;
    static const texbake_style_layer default_fill = {.kind = TEXBAKE_LAYER_KIND_FILL, .opacity = 1};
    succeeded = append_layer(builder, &default_fill);
    for (size_t i = start; succeeded && i < style->layer_count; i++) {
        if (get_role(&style->layers[i]) == TEXBAKE_LAYER_FILL)
            succeeded = append_layer(builder, &style->layers[i]);
    }
    return succeeded;
}

/* Shadows and extrusions take the shape of the widest outline, grown by their spread. */
static void follow_widest_outline(txb_layer *layers, size_t count)
{
    txb_dilation widest = {};
    for (size_t i = 0; i < count; i++)
        widest = layers[i].dilation.radius > widest.radius ? layers[i].dilation : widest;
    for (size_t i = 0; i < count; i++) {
        if (layers[i].role == TEXBAKE_LAYER_SHADOW)
            layers[i].dilation =
                (txb_dilation){TXB_MAX(widest.radius + layers[i].spread, 0), widest.join};
    }
}

static void assign_drawing_indexes(txb_layer *layers, size_t count)
{
    bool has_usual_order = true;
    for (size_t i = 1; i < count; i++)
        has_usual_order &= layers[i - 1].role < layers[i].role;
    for (size_t i = 0; i < count; i++)
        layers[i].drawing_index = (uint8_t)(has_usual_order ? layers[i].role : i);
}

bool txb_resolve_layer_stack(const txb_paint_environment *environment, const texbake_style *style,
                             txb_layer_stack *stack)
{
    txb_layer *layers = txb_scratch_allocate(
        environment->env, style->layer_count + TXB_SHORTHAND_LAYER_COUNT, sizeof *layers);
    *stack = (txb_layer_stack){.layers = layers};
    if (!layers || !append_layers(&(stack_builder){environment, style, layers, stack}))
        return false;
    follow_widest_outline(layers, stack->count);
    assign_drawing_indexes(layers, stack->count);
    return true;
}

txb_layer_set txb_select_layers(const txb_layer_stack *stack, texbake_layer role)
{
    txb_layer_set layers = 0;
    for (size_t i = 0; i < stack->count; i++)
        layers |= (txb_layer_set)(stack->layers[i].role == role) << i;
    return layers;
}

char *txb_write_layer_key(char *cursor, const txb_layer *layer)
{
    TXB_ASSERT_SERIALIZED_SIZE(txb_layer, 64);
    bool has_pattern = layer->paint.pattern;
    TXB_WRITE_KEY_FIELD(cursor, layer->kind);
    TXB_WRITE_KEY_FIELD(cursor, has_pattern);
    if (has_pattern)
        TXB_WRITE_KEY_FIELD(cursor, layer->paint.pattern->key);
    TXB_WRITE_KEY_FIELD(cursor, layer->paint.color);
    TXB_WRITE_KEY_FIELD(cursor, layer->dilation.radius);
    TXB_WRITE_KEY_FIELD(cursor, layer->dilation.join);
    TXB_WRITE_KEY_FIELD(cursor, layer->offset_x);
    TXB_WRITE_KEY_FIELD(cursor, layer->offset_y);
    TXB_WRITE_KEY_FIELD(cursor, layer->width);
    TXB_WRITE_KEY_FIELD(cursor, layer->blur);
    TXB_WRITE_KEY_FIELD(cursor, layer->spread);
    TXB_WRITE_KEY_FIELD(cursor, layer->angle);
    TXB_WRITE_KEY_FIELD(cursor, layer->shade);
    TXB_WRITE_KEY_FIELD(cursor, layer->opacity);
    return cursor;
}
