#include "font/axes.h"

#include FT_MULTIPLE_MASTERS_H

#include "base/array.h"
#include "base/math.h"
#include "base/slice.h"

constexpr int THIN_WEIGHT = 100;
constexpr int REGULAR_WEIGHT = 400;
constexpr int MIN_BOLD_WEIGHT = 600;

bool txb_axes_find_weight(const texbake_font *font, hb_ot_var_axis_info_t *axis)
{
    return font->is_variable &&
           hb_ot_var_find_axis_info(hb_font_get_face(font->hb_font), HB_OT_TAG_VAR_AXIS_WEIGHT,
                                    axis) &&
           axis->max_value >= THIN_WEIGHT;
}

texbake_axis *txb_axes_list(txb_env *env, const texbake_font *font, size_t *count)
{
    hb_face_t *face = hb_font_get_face(font->hb_font);
    *count = font->is_variable ? hb_ot_var_get_axis_count(face) : 0;
    texbake_axis *axes = txb_scratch_allocate_zeroed(env, *count, sizeof *axes);
    unsigned value_count = 0;
    const float *values = hb_font_get_var_coords_design(font->hb_font, &value_count);
    for (unsigned i = 0; axes && i < *count; i++) {
        hb_ot_var_axis_info_t info = {};
        unsigned one = 1;
        hb_ot_var_get_axis_infos(face, i, &one, &info);
        hb_tag_to_string(info.tag, axes[i].tag.text);
        axes[i].minimum = info.min_value;
        axes[i].initial = info.default_value;
        axes[i].maximum = info.max_value;
        axes[i].value = i < value_count ? values[i] : info.default_value;
    }
    return axes;
}

static hb_tag_t get_axis_tag(const texbake_axis *axis)
{
    return hb_tag_from_string(axis->tag.text, 4);
}

/* The style flags in the file describe only the default instance. */
static void update_style_flags(texbake_font *font, hb_tag_t tag, float value)
{
    if (tag == HB_OT_TAG_VAR_AXIS_WEIGHT) {
        font->weight = value;
        font->is_bold = value >= MIN_BOLD_WEIGHT;
    } else if (tag == HB_OT_TAG_VAR_AXIS_ITALIC || tag == HB_OT_TAG_VAR_AXIS_SLANT) {
        font->is_italic |= value != 0;
    }
}

bool txb_axes_set(texbake_font *font, const texbake_font *base_font, const hb_variation_t *changes,
                  size_t change_count)
{
    txb_env *env = font->owner->env;
    size_t count = 0;
    const texbake_axis *axes = txb_axes_list(env, base_font, &count);
    float *values = txb_scratch_allocate(env, count, sizeof *values);
    FT_Fixed *fixed_values = txb_scratch_allocate(env, count, sizeof *fixed_values);
    if (!axes || !values || !fixed_values)
        return false;
    bool is_default = true;
    for (size_t i = 0; i < count; i++) {
        values[i] = axes[i].value;
        for (size_t j = 0; j < change_count; j++) {
            if (changes[j].tag == get_axis_tag(&axes[i]))
                values[i] = TXB_CLAMP(changes[j].value, axes[i].minimum, axes[i].maximum);
        }
        fixed_values[i] = (FT_Fixed)txb_round(values[i] * 65536.0);
        is_default &= values[i] == axes[i].initial;
        update_style_flags(font, get_axis_tag(&axes[i]), values[i]);
    }
    if (is_default)
        return true; /* both libraries are faster with no values set */
    hb_font_set_var_coords_design(font->hb_font, values, (unsigned)count);
    FT_Error error = FT_Set_Var_Design_Coordinates(font->face, (FT_UInt)count, fixed_values);
    return txb_font_check(font, error, "its variations");
}

static bool fail_with_axes(const texbake_font *font, txb_slice setting, const texbake_axis *axes,
                           size_t count)
{
    txb_env *env = font->owner->env;
    txb_string list = {};
    for (size_t i = 0; i < count; i++) {
        if (!txb_append_format(env, &list, "%s%s (%g to %g)", i ? ", " : "", axes[i].tag.text,
                               axes[i].minimum, axes[i].maximum))
            return false;
    }
    return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "%s cannot take '%.*s': %s%s", font->name,
                    TXB_SLICE_ARGS(setting), count ? "its axes are " : "it is not a variable font",
                    count ? list.items : "");
}

static bool is_in_range(hb_variation_t variation, const texbake_axis *axes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (get_axis_tag(&axes[i]) == variation.tag)
            return variation.value >= axes[i].minimum && variation.value <= axes[i].maximum;
    }
    return false;
}

bool txb_axes_set_from_text(texbake_font *font, const char *text)
{
    txb_env *env = font->owner->env;
    size_t count = 0;
    const texbake_axis *axes = txb_axes_list(env, font, &count);
    if (!axes)
        return false;
    TXB_ARRAY(hb_variation_t) changes = {};
    hb_ot_var_axis_info_t weight_axis;
    if (txb_axes_find_weight(font, &weight_axis) &&
        !TXB_PUSH(env, &changes, (hb_variation_t){HB_OT_TAG_VAR_AXIS_WEIGHT, REGULAR_WEIGHT}))
        return false;
    for (txb_slice rest = txb_slice_of(text); rest.length;) {
        txb_slice setting = txb_slice_split(&rest, ",;");
        hb_variation_t variation;
        if (!setting.length)
            continue;
        if (!hb_variation_from_string(setting.text, (int)setting.length, &variation))
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                            "'%.*s' is not a variation; write it like wght=700",
                            TXB_SLICE_ARGS(setting));
        if (!is_in_range(variation, axes, count))
            return fail_with_axes(font, setting, axes, count);
        if (!TXB_PUSH(env, &changes, variation))
            return false;
    }
    return txb_axes_set(font, font, changes.items, changes.count);
}
