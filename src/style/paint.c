#include "style/paint.h"

#include "base/check.h"
#include "style/key_writer.h"

constexpr float MAX_PAINT_VALUE = 1e6F; /* keeps positions finite */

static bool check_gradient(txb_env *env, const texbake_paint *paint)
{
    if (!TXB_CHECK_RANGE(env, (double)paint->stop_count, 1, TEXBAKE_MAX_COLOR_STOPS) ||
        !TXB_CHECK_POINTER(env, paint->stops))
        return false;
    for (size_t i = 0; i < paint->stop_count; i++) {
        if (!txb_check_range(env, "a stop's position", paint->stops[i].position,
                             i ? paint->stops[i - 1].position : -MAX_PAINT_VALUE, MAX_PAINT_VALUE))
            return false;
    }
    if (paint->kind == TEXBAKE_PAINT_LINEAR_GRADIENT)
        return TXB_CHECK_RANGE(env, paint->angle, -MAX_PAINT_VALUE, MAX_PAINT_VALUE);
    return TXB_CHECK_CHOICE(env, paint->size, TEXBAKE_RADIAL_CLOSEST_SIDE) &&
           TXB_CHECK_RANGE(env, paint->center_x, -MAX_PAINT_VALUE, MAX_PAINT_VALUE) &&
           TXB_CHECK_RANGE(env, paint->center_y, -MAX_PAINT_VALUE, MAX_PAINT_VALUE);
}

bool txb_check_paint(txb_env *env, const texbake_paint *paint)
{
    if (paint->kind == TEXBAKE_PAINT_LINEAR_GRADIENT ||
        paint->kind == TEXBAKE_PAINT_RADIAL_GRADIENT)
        return check_gradient(env, paint);
    return TXB_CHECK_CHOICE(env, paint->kind, TEXBAKE_PAINT_IMAGE) &&
           (paint->kind != TEXBAKE_PAINT_IMAGE || TXB_CHECK_POINTER(env, paint->image));
}

static bool resolve_ramp(txb_env *env, const texbake_paint *source, txb_pattern *pattern)
{
    txb_color_stop *stops = txb_scratch_allocate(env, source->stop_count, sizeof *stops);
    pattern->ramp =
        (txb_color_ramp){.stops = stops,
                         .stop_count = source->stop_count,
                         .extend_mode = source->repeats ? TXB_EXTEND_REPEAT : TXB_EXTEND_PAD};
    pattern->is_opaque = true;
    for (size_t i = 0; stops && i < source->stop_count; i++) {
        texbake_color color = txb_apply_opacity(source->stops[i].color, pattern->opacity);
        stops[i] = (txb_color_stop){source->stops[i].position, txb_premultiply(color)};
        pattern->is_opaque &= color.a == 255;
    }
    return stops;
}

static bool resolve_image(const txb_paint_environment *environment, const char *name,
                          txb_pattern *pattern)
{
    if (!(pattern->image = txb_icons_find(environment->icons, txb_slice_of(name))))
        return TXB_FAIL(environment->env, TEXBAKE_ERROR_ARGUMENT,
                        "there is no icon named '%s' for a layer's paint", name);
    pattern->is_opaque = pattern->image->is_opaque && pattern->opacity == 255;
    return true;
}

static txb_hash128 hash_pattern(const txb_pattern *pattern)
{
    TXB_ASSERT_SERIALIZED_SIZE(texbake_paint, 56);
    static_assert(sizeof(txb_color_stop) == sizeof(float) + sizeof(txb_pixel), "it has no padding");
    const texbake_paint *paint = &pattern->definition;
    txb_hash128 content =
        pattern->image ? (txb_hash128){.low = pattern->image->serial}
                       : txb_hash(pattern->ramp.stops, paint->stop_count * sizeof(txb_color_stop));
    char bytes[sizeof *pattern];
    char *cursor = bytes;
    TXB_WRITE_KEY_FIELD(cursor, content);
    TXB_WRITE_KEY_FIELD(cursor, pattern->scale);
    TXB_WRITE_KEY_FIELD(cursor, pattern->opacity);
    TXB_WRITE_KEY_FIELD(cursor, paint->kind);
    TXB_WRITE_KEY_FIELD(cursor, paint->stops_in_pixels);
    TXB_WRITE_KEY_FIELD(cursor, paint->repeats);
    TXB_WRITE_KEY_FIELD(cursor, paint->angle);
    TXB_WRITE_KEY_FIELD(cursor, paint->angle_in_unit_box);
    TXB_WRITE_KEY_FIELD(cursor, paint->is_circle);
    TXB_WRITE_KEY_FIELD(cursor, paint->size);
    TXB_WRITE_KEY_FIELD(cursor, paint->center_x);
    TXB_WRITE_KEY_FIELD(cursor, paint->center_y);
    return txb_hash(bytes, (size_t)(cursor - bytes));
}

bool txb_resolve_paint(const txb_paint_environment *environment, const texbake_paint *source,
                       uint8_t opacity, txb_paint *paint)
{
    if (source->kind == TEXBAKE_PAINT_COLOR) {
        *paint = (txb_paint){.color = txb_apply_opacity(source->color, opacity)};
        return true;
    }
    txb_pattern *pattern = txb_scratch_allocate(environment->env, 1, sizeof *pattern);
    if (!pattern)
        return false;
    *pattern =
        (txb_pattern){.definition = *source, .scale = environment->scale, .opacity = opacity};
    pattern->definition.stops = nullptr;
    pattern->definition.image = nullptr;
    if (source->kind == TEXBAKE_PAINT_IMAGE ? !resolve_image(environment, source->image, pattern)
                                            : !resolve_ramp(environment->env, source, pattern))
        return false;
    pattern->key = hash_pattern(pattern);
    *paint = (txb_paint){.pattern = pattern};
    return true;
}
