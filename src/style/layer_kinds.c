#include "style/layer_kinds.h"

#include "base/check.h"
#include "style/paint.h"

enum {
    COMMON = 1 << TXB_LAYER_KEY_PAINT | 1 << TXB_LAYER_KEY_OPACITY,
    WIDTH = 1 << TXB_LAYER_KEY_WIDTH,
    JOIN = 1 << TXB_LAYER_KEY_JOIN,
    BLUR = 1 << TXB_LAYER_KEY_BLUR,
    OFFSET_AND_SPREAD = 1 << TXB_LAYER_KEY_OFFSET | 1 << TXB_LAYER_KEY_SPREAD,
    LIGHTING = 1 << TXB_LAYER_KEY_ANGLE | 1 << TXB_LAYER_KEY_SHADE
};

constexpr texbake_color BLACK = {0, 0, 0, 255};
constexpr texbake_color WHITE = {255, 255, 255, 255};

/* In the order of texbake_layer_kind. */
const txb_layer_kind_info txb_layer_kinds[TXB_LAYER_KIND_COUNT] = {
    {"fill", TEXBAKE_LAYER_FILL, COMMON, WHITE},
    {"outline", TEXBAKE_LAYER_OUTLINE, COMMON | WIDTH | JOIN, BLACK},
    {"shadow", TEXBAKE_LAYER_SHADOW, COMMON | OFFSET_AND_SPREAD | BLUR, BLACK},
    {"extrude", TEXBAKE_LAYER_SHADOW, COMMON | OFFSET_AND_SPREAD, BLACK},
    {"inner-shadow", TEXBAKE_LAYER_FILL, COMMON | OFFSET_AND_SPREAD | BLUR, BLACK},
    {"inner-outline", TEXBAKE_LAYER_FILL, COMMON | WIDTH, BLACK},
    {"bevel", TEXBAKE_LAYER_FILL, COMMON | WIDTH | BLUR | LIGHTING, WHITE},
};

texbake_style_layer txb_get_default_layer(texbake_layer_kind kind)
{
    return (texbake_style_layer){
        .kind = kind, .opacity = 1, .width = 2, .angle = 315, .shade = BLACK};
}

bool txb_check_layer(txb_env *env, const texbake_style_layer *layer)
{
    if (!txb_check_choice(env, "kind", layer->kind, TXB_LAYER_KIND_COUNT - 1))
        return false;
    bool is_inner = txb_layer_kinds[layer->kind].role == TEXBAKE_LAYER_FILL;
    const struct {
        txb_layer_key key;
        const char *name;
        double value, min, max;
    } ranges[] = {
        {TXB_LAYER_KEY_OPACITY, "opacity", layer->opacity, 0, 1},
        {TXB_LAYER_KEY_WIDTH, "width", layer->width, 0, TEXBAKE_MAX_OUTLINE},
        {TXB_LAYER_KEY_JOIN, "join", layer->join, 0, TEXBAKE_JOIN_BEVEL},
        {TXB_LAYER_KEY_OFFSET, "offset x", layer->offset_x, -TEXBAKE_MAX_IMAGE_SIDE,
         TEXBAKE_MAX_IMAGE_SIDE},
        {TXB_LAYER_KEY_OFFSET, "offset y", layer->offset_y, -TEXBAKE_MAX_IMAGE_SIDE,
         TEXBAKE_MAX_IMAGE_SIDE},
        {TXB_LAYER_KEY_BLUR, "blur", layer->blur, 0, TEXBAKE_MAX_BLUR},
        {TXB_LAYER_KEY_SPREAD, "spread", layer->spread, is_inner ? 0 : -TEXBAKE_MAX_OUTLINE,
         TEXBAKE_MAX_OUTLINE},
        {TXB_LAYER_KEY_ANGLE, "angle", layer->angle, -360, 360},
    };
    for (size_t i = 0; i < TXB_COUNT(ranges); i++) {
        if (txb_layer_has_key(layer->kind, ranges[i].key) &&
            !txb_check_range(env, ranges[i].name, ranges[i].value, ranges[i].min, ranges[i].max))
            return false;
    }
    return txb_check_paint(env, &layer->paint);
}
