/* A gradient's geometry is that of CSS Images 3, in the rectangle through the centres of the box's
 * outermost pixels. So even a small pixel font shows both end colours. */
#include "style/paint_sampler.h"

#include <math.h>

#include "base/css.h"
#include "base/rgba32.h"

/* In the coordinates of pixel centres. */
typedef struct rectangle {
    double left, top, width, height;
} rectangle;

static txb_gradient_axis lay_out_linear_gradient(const txb_pattern *pattern, rectangle box)
{
    const texbake_paint *paint = &pattern->definition;
    txb_direction direction = txb_get_direction(paint->angle);
    if (paint->angle_in_unit_box) {
        double length = hypot(direction.x * box.height, direction.y * box.width);
        direction =
            (txb_direction){direction.x * box.height / length, direction.y * box.width / length};
    }
    double length = fabs(box.width * direction.x) + fabs(box.height * direction.y);
    double unit = paint->stops_in_pixels ? pattern->scale : length;
    double start = (box.left + (direction.x < 0) * box.width) * direction.x +
                   (box.top + (direction.y < 0) * box.height) * direction.y;
    return (txb_gradient_axis){direction.x / unit, direction.y / unit, -start / unit};
}

/* Returns the distance from a centre, given as a fraction, to the closest or farthest side. */
static double get_side_distance(double center, double length, bool is_closest)
{
    const double min_distance = 1e-3; /* keeps a degenerate ellipse finite */
    double before = fabs(center * length);
    double after = fabs((1 - center) * length);
    return fmax(is_closest ? fmin(before, after) : fmax(before, after), min_distance);
}

static void lay_out_radial_gradient(const txb_pattern *pattern, rectangle box,
                                    txb_gradient *gradient)
{
    const texbake_paint *paint = &pattern->definition;
    bool is_closest =
        paint->size == TEXBAKE_RADIAL_CLOSEST_CORNER || paint->size == TEXBAKE_RADIAL_CLOSEST_SIDE;
    bool is_corner = paint->size == TEXBAKE_RADIAL_CLOSEST_CORNER ||
                     paint->size == TEXBAKE_RADIAL_FARTHEST_CORNER;
    double radius_x = get_side_distance(paint->center_x, box.width, is_closest);
    double radius_y = get_side_distance(paint->center_y, box.height, is_closest);
    double aspect_ratio = paint->is_circle ? 1 : radius_x / radius_y;
    if (paint->stops_in_pixels)
        radius_x = pattern->scale;
    else if (is_corner)
        radius_x = hypot(radius_x, radius_y * aspect_ratio);
    else if (paint->is_circle)
        radius_x = is_closest ? fmin(radius_x, radius_y) : fmax(radius_x, radius_y);
    radius_y = radius_x / aspect_ratio;
    gradient->shape = TXB_GRADIENT_RADIAL;
    gradient->u =
        (txb_gradient_axis){1 / radius_x, 0, -(box.left + paint->center_x * box.width) / radius_x};
    gradient->v =
        (txb_gradient_axis){0, 1 / radius_y, -(box.top + paint->center_y * box.height) / radius_y};
}

txb_paint_sampler txb_create_paint_sampler(txb_paint paint, txb_box box, bool is_aliased)
{
    txb_paint_sampler sampler = {.paint = paint, .box = box, .is_aliased = is_aliased};
    const txb_pattern *pattern = paint.pattern;
    if (!pattern || pattern->image)
        return sampler;
    rectangle centers = {box.left, box.top, TXB_MAX(txb_box_width(box) - 1, 1),
                         TXB_MAX(txb_box_height(box) - 1, 1)};
    sampler.gradient.ramp = pattern->ramp;
    if (pattern->definition.kind == TEXBAKE_PAINT_LINEAR_GRADIENT)
        sampler.gradient.u = lay_out_linear_gradient(pattern, centers);
    else
        lay_out_radial_gradient(pattern, centers, &sampler.gradient);
    return sampler;
}

/* Two neighbouring texels on one axis of a tiled image, and the weight of the second. */
typedef struct texel_pair {
    int first, second;
    uint8_t weight;
} texel_pair;

static texel_pair find_texels(const txb_paint_sampler *sampler, int offset, int size)
{
    double position = (offset + 0.5) / sampler->paint.pattern->scale;
    position = sampler->is_aliased ? (double)txb_floor(position) : position - 0.5;
    int64_t index = txb_floor(position);
    int first = (int)(index % size + (index % size < 0 ? size : 0));
    return (texel_pair){first, first + 1 < size ? first + 1 : 0,
                        (uint8_t)txb_round(255 * (position - (double)index))};
}

static void sample_image(const txb_paint_sampler *sampler, int x, int y, size_t count,
                         txb_pixel *colors)
{
    const txb_pattern *pattern = sampler->paint.pattern;
    const txb_icon *image = pattern->image;
    texel_pair rows = find_texels(sampler, y - sampler->box.top, image->height);
    const txb_pixel *upper = image->pixels + (ptrdiff_t)rows.first * image->width;
    const txb_pixel *lower = image->pixels + (ptrdiff_t)rows.second * image->width;
    x -= sampler->box.left;
    if (pattern->scale == 1) {
        size_t column = (size_t)find_texels(sampler, x, image->width).first;
        for (size_t done = 0, size = 0; done < count; done += size, column = 0) {
            size = TXB_MIN(count - done, (size_t)image->width - column);
            memcpy(colors + done, upper + column, size * sizeof *colors);
        }
    }
    for (size_t i = 0; pattern->scale != 1 && i < count; i++) {
        texel_pair columns = find_texels(sampler, x + (int)i, image->width);
        colors[i] = txb_mix_pixels(
            txb_mix_pixels(upper[columns.first], upper[columns.second], columns.weight),
            txb_mix_pixels(lower[columns.first], lower[columns.second], columns.weight),
            rows.weight);
    }
    for (size_t i = 0; pattern->opacity < 255 && i < count; i++)
        txb_rgba32_store(&colors[i],
                         txb_rgba32_scale(txb_rgba32_load(&colors[i]), pattern->opacity));
}

txb_color_span txb_sample_paint(const txb_paint_sampler *sampler, int x, int y, size_t count,
                                txb_pixel *buffer)
{
    const txb_pattern *pattern = sampler->paint.pattern;
    if (!pattern)
        return (txb_color_span){.color = txb_premultiply(sampler->paint.color)};
    if (!pattern->image && txb_gradient_has_uniform_rows(&sampler->gradient)) {
        txb_gradient_evaluate_row(&sampler->gradient, x, y, 1, buffer);
        return (txb_color_span){.color = buffer[0]};
    }
    if (pattern->image)
        sample_image(sampler, x, y, count, buffer);
    else
        txb_gradient_evaluate_row(&sampler->gradient, x, y, count, buffer);
    return (txb_color_span){.colors = buffer};
}
