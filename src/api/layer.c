#include "api/context.h"
#include "base/memory.h"
#include "style/layer_kinds.h"
#include "style/layer_parser.h"

texbake_style_layer texbake_style_layer_default(texbake_layer_kind kind)
{
    return txb_get_default_layer(kind);
}

/* Copies the layers into one block, followed by all of their stops and then their names. */
static bool copy_layers(txb_env *env, const texbake_style_layer *source, size_t count,
                        texbake_layer_list *list)
{
    size_t stop_count = 0;
    size_t names_size = 0;
    for (size_t i = 0; i < count; i++) {
        stop_count += source[i].paint.stop_count;
        names_size += source[i].paint.image ? strlen(source[i].paint.image) + 1 : 0;
    }
    texbake_style_layer *layers = txb_heap_allocate(
        env, count * sizeof *layers + stop_count * sizeof(texbake_color_stop) + names_size);
    if (!layers)
        return false;
    texbake_color_stop *stops = (texbake_color_stop *)(layers + count);
    char *names = (char *)(stops + stop_count);
    for (size_t i = 0; i < count; i++) {
        layers[i] = source[i];
        texbake_paint *paint = &layers[i].paint;
        if (paint->stops) {
            paint->stops = memcpy(stops, paint->stops, paint->stop_count * sizeof *stops);
            stops += paint->stop_count;
        }
        if (paint->image) {
            size_t size = strlen(paint->image) + 1;
            paint->image = memcpy(names, paint->image, size);
            names += size;
        }
    }
    *list = (texbake_layer_list){layers, count, env->allocator};
    return true;
}

static bool parse_layers(txb_env *env, const char *const *texts, size_t count,
                         texbake_layer_list *list)
{
    if (!txb_check_range(env, "the number of layers", (double)count, 0, TEXBAKE_MAX_LAYERS) ||
        (count && !TXB_CHECK_POINTER(env, texts)))
        return false;
    texbake_style_layer layers[TEXBAKE_MAX_LAYERS];
    for (size_t i = 0; i < count; i++) {
        if (!TXB_CHECK_POINTER(env, texts[i]) ||
            !txb_parse_layer(env, txb_slice_of(texts[i]), &layers[i]))
            return false;
    }
    return !count || copy_layers(env, layers, count, list);
}

texbake_status texbake_parse_layers(texbake_context *context, const char *const *texts,
                                    size_t count, texbake_layer_list *list)
{
    if (list)
        *list = (texbake_layer_list){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, list) &&
                                     parse_layers(&context->env, texts, count, list));
}

void texbake_layer_list_free(texbake_layer_list *list)
{
    if (!list)
        return;
    txb_release(&list->allocator, list->layers);
    *list = (texbake_layer_list){};
}
