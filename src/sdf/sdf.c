/* Multi-channel distance fields follow Chlumsky, "Shape Decomposition for Multi-channel Distance
 * Fields" (2015): the edges on either side of a corner are measured into different channels, so
 * that the median of the interpolated channels keeps the corner sharp. Here the outline is first
 * reduced to the boundary of its union, as line segments. shape.h lists the steps. */
#include "sdf/sdf.h"

#include <string.h>

#include "base/rgba32.h"
#include "sdf/shape.h"

static bool box_is_in_bounds(txb_box box)
{
    const int max_coordinate = TXB_SDF_MAX_COORDINATE / TXB_SDF_UNITS_PER_TEXEL / 2;
    return box.left >= -max_coordinate && box.top >= -max_coordinate &&
           box.right <= max_coordinate && box.bottom <= max_coordinate;
}

int txb_sdf_get_margin(float range)
{
    return (int)txb_ceil(range / 2 + 0.5); /* texels are sampled at their centres */
}

void txb_sdf_copy_texels(const txb_sdf *destination, const txb_sdf *source)
{
    size_t row_size = (size_t)txb_box_width(source->box) * txb_sdf_get_texel_size(source);
    for (int y = 0; y < txb_box_height(source->box); y++)
        memcpy(txb_sdf_get_texel(destination, 0, y), txb_sdf_get_texel(source, 0, y), row_size);
}

void txb_sdf_make_opaque(const txb_sdf *field)
{
    size_t width = (size_t)txb_box_width(field->box);
    for (int y = 0; y < txb_box_height(field->box); y++) {
        uint8_t *row = txb_sdf_get_texel(field, 0, y);
        for (size_t x = 0; x < width; x++)
            txb_rgba32_store(row + 4 * x, txb_rgba32_load(row + 4 * x) | txb_rgba32_of_alpha(255));
    }
}

bool txb_sdf_draw(txb_env *env, const FT_Outline *outline, const txb_sdf *field)
{
    if (!(field->range >= TXB_SDF_MIN_RANGE && field->range <= TXB_SDF_MAX_RANGE))
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the range of a distance field must be from %g to %g pixels",
                        TXB_SDF_MIN_RANGE, TXB_SDF_MAX_RANGE);
    if (txb_box_is_empty(field->box))
        return true;
    if (!box_is_in_bounds(field->box))
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "the distance field is too large");

    txb_sdf_shape shape = {};
    if (!txb_sdf_shape_flatten(env, &shape, outline, field) ||
        !txb_sdf_resolve_intersections(env, &shape) || !txb_sdf_shape_fill(env, &shape, field) ||
        !txb_sdf_shape_extract_boundary(env, &shape))
        return false;
    if (field->type == TEXBAKE_TYPE_SDF)
        return txb_sdf_compute_distances(env, &shape, field);

    if (!txb_msdf_color_edges(env, &shape) || !txb_sdf_compute_distances(env, &shape, field) ||
        !txb_msdf_correct_errors(env, &shape, field))
        return false;
    if (field->type == TEXBAKE_TYPE_MSDF)
        txb_sdf_make_opaque(field);
    return true;
}
