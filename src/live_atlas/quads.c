/* An image is one layer of one glyph. An image of one colour is stored in white, and a shadow's is
 * stored without its offset, so that text can change colour and move its shadow at no cost. */
#include "live_atlas/quads.h"

#include "render/glyph_layers.h"
#include "render/layer_registry.h"
#include "style/key_writer.h"

/* One layer under one brush. */
typedef struct layer_state {
    size_t layer_index;
    const txb_brush *brush;
    txb_hash128 key; /* of all that decides an image, except for the instance */
    txb_paint paint;
    int offset_x, offset_y;
    bool is_tinted; /* the quad applies the paint */
    bool is_visible;
} layer_state;

/* The key describes the layer as this brush draws it, without what a quad can apply. */
static txb_hash128 hash_layer_state(const txb_live_job *job, const layer_state *state,
                                    txb_dilation dilation)
{
    const txb_style *style = &job->style;
    txb_layer layer = style->stack.layers[state->layer_index];
    layer.paint = state->is_tinted ? (txb_paint){} : state->paint;
    layer.opacity = 0;
    layer.dilation = dilation;
    layer.offset_x -= state->offset_x;
    layer.offset_y -= state->offset_y;
    bool has_underlay = layer.role == TEXBAKE_LAYER_OUTLINE &&
                        txb_has_underlay(&style->stack, &state->brush->overrides);
    int paint_height =
        layer.paint.pattern
            ? txb_box_height(txb_brush_unrotate_box(state->brush, state->brush->paint_box))
            : 0;
    bool is_overlay = txb_is_overlay_fill(&style->stack, &style->stack.layers[state->layer_index]);
    float range = txb_is_distance_field(style->options.type) ? style->options.range : 0;

    char bytes[2 * TXB_LAYER_KEY_SIZE];
    char *cursor = txb_write_layer_key(bytes, &layer);
    TXB_WRITE_KEY_FIELD(cursor, state->brush->source.key);
    TXB_WRITE_KEY_FIELD(cursor, has_underlay);
    TXB_WRITE_KEY_FIELD(cursor, is_overlay);
    TXB_WRITE_KEY_FIELD(cursor, paint_height);
    TXB_WRITE_KEY_FIELD(cursor, job->display_list->is_aliased);
    TXB_WRITE_KEY_FIELD(cursor, style->options.type);
    TXB_WRITE_KEY_FIELD(cursor, range);
    return txb_hash(bytes, (size_t)(cursor - bytes));
}

static layer_state create_layer_state(const txb_live_job *job, size_t layer_index, size_t brush)
{
    const txb_layer_stack *stack = &job->style.stack;
    const txb_layer *layer = &stack->layers[layer_index];
    const txb_layer_overrides *overrides = &job->display_list->brushes[brush].overrides;
    txb_layer_extent extent =
        txb_get_layer_extent(&job->style, layer, job->display_list->is_aliased);
    txb_dilation dilation = layer->role == TEXBAKE_LAYER_FILL
                                ? layer->dilation
                                : txb_get_span_dilation(stack, extent.dilation, overrides);
    layer_state state = {
        .layer_index = layer_index,
        .brush = &job->display_list->brushes[brush],
        .paint = txb_get_layer_paint(stack, layer, overrides),
        .offset_x = extent.offset_x,
        .offset_y = extent.offset_y,
        .is_visible = layer->role != TEXBAKE_LAYER_OUTLINE || dilation.radius != 0,
    };
    state.is_tinted = !state.paint.pattern && !layer->shade.a;
    state.key = hash_layer_state(job, &state, dilation);
    return state;
}

static txb_hash128 get_image_key(const layer_state *state, const txb_glyph_instance *instance)
{
    /* A pattern is level with the baseline, so a raised mark takes other colours. */
    const txb_brush *brush = state->brush;
    int baseline_offset =
        state->paint.pattern
            ? -txb_brush_unrotate_box(brush,
                                      txb_box_move(brush->paint_box, -instance->x, -instance->y))
                   .bottom
            : 0;
    return (txb_hash128){state->key.low + (uint32_t)baseline_offset,
                         state->key.high + (uint64_t)instance->id * TXB_SUBPIXEL_COUNT +
                             instance->subpixel_offset};
}

static const txb_live_image *draw_image(const txb_live_job *job, const layer_state *state,
                                        const txb_glyph_instance *instance)
{
    txb_env *env = job->glyphs->env;
    txb_brush brush = *state->brush;
    txb_glyph_instance own = *instance;
    own.brush = 0;
    txb_instance_list glyph = {
        {&brush, 1, 1}, {&own, 1, 1}, .is_aliased = job->display_list->is_aliased};
    const txb_layer_stack *stack = &job->style.stack;
    if (state->is_tinted && &stack->layers[state->layer_index] == stack->text_fill) {
        /* A colour glyph is stored at full opacity, since its quad applies the text's alpha. */
        brush.overrides.has_color = true;
        brush.overrides.color = (texbake_color){255, 255, 255, 255};
    }
    txb_move_instances(&glyph, -instance->x, -instance->y);
    txb_layer_image drawn;
    if (!txb_render_glyph_layers(job->glyphs, &job->style, &glyph, 1U << state->layer_index, true,
                                 &drawn))
        return nullptr;
    txb_box box = txb_box_move(drawn.image->box, -state->offset_x, -state->offset_y);
    txb_live_image *image =
        txb_live_store_add(env, job->store, get_image_key(state, instance), box);
    if (!image)
        return nullptr;
    image->is_white = drawn.is_tintable;
    image->is_color_glyph = drawn.is_color_glyph;
    for (int y = 0; y < txb_box_height(box); y++)
        txb_write_tinted_row(env,
                             txb_live_store_texel(job->store, image->page, image->x, image->y + y),
                             txb_glyph_image_row(drawn.image, y), drawn.image->channels,
                             (size_t)txb_box_width(box), (txb_pixel){255, 255, 255, 255});
    return image;
}

static const txb_live_image *find_image(const txb_live_job *job, const layer_state *state,
                                        const txb_glyph_instance *instance)
{
    const txb_live_image *image = txb_live_store_find(job->store, get_image_key(state, instance));
    if (image)
        return image;
    txb_arena *scratch = &job->glyphs->env->scratch;
    txb_mark mark = scratch->top;
    image = draw_image(job, state, instance);
    txb_arena_rewind(scratch, mark);
    return image;
}

static texbake_quad make_quad(const txb_live_job *job, const layer_state *state,
                              const txb_glyph_instance *instance, const txb_live_image *image)
{
    txb_box text_box = job->display_list->text_box;
    float texel_size = 1 / (float)job->store->options.page_size;
    int width = txb_box_width(image->box);
    int height = txb_box_height(image->box);
    uint8_t opacity = state->is_tinted ? state->paint.color.a : 255;
    const txb_layer *layer = &job->style.stack.layers[state->layer_index];
    return (texbake_quad){
        .x = (float)(instance->x + state->offset_x + image->box.left - text_box.left),
        .y = (float)(instance->y + state->offset_y + image->box.top - text_box.top),
        .width = (float)width,
        .height = (float)height,
        .u0 = (float)image->x * texel_size,
        .v0 = (float)image->y * texel_size,
        .u1 = (float)(image->x + width) * texel_size,
        .v1 = (float)(image->y + height) * texel_size,
        .color = image->is_white ? state->paint.color : (texbake_color){255, 255, 255, opacity},
        .layer = layer->role,
        .page = image->page,
        .cluster = instance->cluster,
        .layer_index = layer->drawing_index,
        .kind = txb_get_quad_kind(job->style.options.type, layer->role, image->is_color_glyph),
    };
}

/* Writes at most one quad for each instance. */
static bool make_layer_quads(const txb_live_job *job, size_t layer_index, texbake_quad *quads,
                             size_t *quad_count)
{
    const txb_glyph_instance *instances = txb_display_list_get_instances(job->display_list);
    layer_state state = {};
    size_t count = 0;
    for (size_t i = 0; i < job->display_list->instance_count; i++) {
        const txb_glyph_instance *instance = &instances[i];
        if (i == 0 || instance->brush != instance[-1].brush)
            state = create_layer_state(job, layer_index, instance->brush);
        if (!state.is_visible)
            continue;
        const txb_live_image *image = find_image(job, &state, instance);
        if (!image)
            return false;
        quads[count++] = make_quad(job, &state, instance, image);
    }
    *quad_count = count;
    return true;
}

static void copy_by_page(const texbake_quad *quads, size_t count, int page_count,
                         texbake_quad *output, size_t capacity)
{
    size_t copied = 0;
    for (int page = 0; page < page_count && copied < count; page++) {
        for (size_t i = 0; i < count && copied < capacity; i++) {
            if (quads[i].page == page)
                output[copied++] = quads[i];
        }
    }
}

bool txb_live_make_quads(const txb_live_job *job, texbake_quad *quads, size_t capacity,
                         size_t *count)
{
    texbake_quad *unsorted =
        txb_scratch_allocate(job->glyphs->env, job->display_list->instance_count, sizeof *unsorted);
    if (!unsorted)
        return false;
    *count = 0;
    for (size_t layer_index = 0; layer_index < job->style.stack.count; layer_index++) {
        size_t quad_count = 0;
        if (job->display_list->layers >> layer_index & 1 &&
            !make_layer_quads(job, layer_index, unsorted, &quad_count))
            return false;
        if (*count < capacity)
            copy_by_page(unsorted, quad_count, job->store->options.page_count, quads + *count,
                         capacity - *count);
        *count += quad_count;
    }
    return true;
}

static bool warm_instance(const txb_live_job *job, txb_glyph_instance instance, size_t layer_index)
{
    layer_state state = create_layer_state(job, layer_index, instance.brush);
    unsigned offset_count = state.brush->source.scaled_font.snap_to_pixel ? 1 : TXB_SUBPIXEL_COUNT;
    for (unsigned offset = 0; state.is_visible && offset < offset_count; offset++) {
        instance.subpixel_offset = offset & 3;
        if (!find_image(job, &state, &instance))
            return false;
    }
    return true;
}

bool txb_live_warm(const txb_live_job *job)
{
    const txb_display_list *display_list = job->display_list;
    for (size_t layer_index = 0; layer_index < job->style.stack.count; layer_index++) {
        for (size_t i = 0;
             display_list->layers >> layer_index & 1 && i < display_list->instance_count; i++) {
            if (!warm_instance(job, txb_display_list_get_instances(display_list)[i], layer_index))
                return false;
        }
    }
    return true;
}
