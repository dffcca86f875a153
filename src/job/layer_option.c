#include "job/layer_option.h"

#include "base/math.h"
#include "style/layer_parser.h"

bool txb_parse_layer_option(txb_env *env, const txb_option *option, const char *value,
                            txb_job_config *config)
{
    if (config->layers.count == TEXBAKE_MAX_LAYERS)
        return TXB_OPTION_ERROR(env, option, "invalid-value",
                                "--layer is given more than the limit of %d times",
                                TEXBAKE_MAX_LAYERS);
    texbake_style_layer layer;
    if (!txb_parse_layer(env, txb_slice_of(value), &layer))
        return env->status != TEXBAKE_ERROR_MEMORY &&
               TXB_OPTION_ERROR(env, option, "invalid-value", "%s", env->message);
    if (!TXB_PUSH(env, &config->layers, layer))
        return false;
    config->style.layers = config->layers.items;
    config->style.layer_count = config->layers.count;
    return true;
}

bool txb_has_only_painted_fills(const txb_job_config *config)
{
    bool has_fill = false;
    for (size_t i = 0; i < config->layers.count; i++) {
        const texbake_style_layer *layer = &config->layers.items[i];
        if (layer->kind == TEXBAKE_LAYER_KIND_FILL && layer->paint.kind == TEXBAKE_PAINT_DEFAULT)
            return false;
        has_fill |= layer->kind == TEXBAKE_LAYER_KIND_FILL;
    }
    return has_fill;
}
