/* Colours are interpolated directly between the stops, with no lookup table, so a gradient of any
 * length is within one level of exact and a hard stop falls on the right pixel. A row is split into
 * runs that lie between the same two stops, so that the inner loops have no branches. */
#include "style/gradient.h"

#include <math.h>

#include "base/rgba32.h"

static double evaluate_axis(txb_gradient_axis axis, int x, int y)
{
    return x * axis.per_x + y * axis.per_y + axis.offset;
}

/* Solves a t^2 - 2 b t + c = 0 for the circles through (u, v). Returns NaN if none of them has a
 * radius of zero or more. */
static double find_circle_position(txb_gradient_circles circles, double u, double v)
{
    double a = circles.u * circles.u + circles.v * circles.v - circles.growth * circles.growth;
    double b = u * circles.u + v * circles.v + circles.radius * circles.growth;
    double c = u * u + v * v - circles.radius * circles.radius;
    double discriminant = b * b - a * c;
    if (discriminant < 0 || (a == 0 && b == 0))
        return NAN;
    /* This form of the roots stays accurate as `a` approaches 0. */
    double q = b + copysign(sqrt(discriminant), b);
    double first = q != 0 ? c / q : 0;
    double second = a != 0 ? q / a : first;
    double position = TXB_MAX(first, second);
    if (circles.radius + position * circles.growth < 0)
        position = TXB_MIN(first, second);
    return circles.radius + position * circles.growth < 0 ? NAN : position;
}

static double find_sweep_position(txb_gradient_sweep sweep, double u, double v)
{
    const double full_turn = 6.283185307179586;
    double angle = atan2(v, u);
    angle += angle < 0 ? full_turn : 0;
    return (angle - sweep.start_angle) / (sweep.end_angle - sweep.start_angle);
}

static void compute_positions(const txb_gradient *gradient, int x, int y, int count,
                              float *positions)
{
    if (gradient->shape == TXB_GRADIENT_LINEAR) {
        for (int i = 0; i < count; i++)
            positions[i] = (float)evaluate_axis(gradient->u, x + i, y);
    } else if (gradient->shape == TXB_GRADIENT_RADIAL) {
        for (int i = 0; i < count; i++) {
            float u = (float)evaluate_axis(gradient->u, x + i, y);
            float v = (float)evaluate_axis(gradient->v, x + i, y);
            positions[i] = sqrtf(u * u + v * v);
        }
    } else {
        for (int i = 0; i < count; i++) {
            double u = evaluate_axis(gradient->u, x + i, y);
            double v = evaluate_axis(gradient->v, x + i, y);
            positions[i] = (float)(gradient->shape == TXB_GRADIENT_SWEEP
                                       ? find_sweep_position(gradient->sweep, u, v)
                                       : find_circle_position(gradient->circles, u, v));
        }
    }
}

static void apply_extend_mode(const txb_color_ramp *ramp, float *positions, int count)
{
    float start = ramp->stops[0].position;
    float end = ramp->stops[ramp->stop_count - 1].position;
    if (ramp->extend_mode == TXB_EXTEND_PAD || end - start < 1e-6F)
        return;
    bool is_reflected = ramp->extend_mode == TXB_EXTEND_REFLECT;
    float period = is_reflected ? 2 * (end - start) : end - start;
    for (int i = 0; i < count; i++)
        positions[i] -= period * floorf((positions[i] - start) / period);
    for (int i = 0; is_reflected && i < count; i++)
        positions[i] = end - fabsf(positions[i] - end);
}

/* Returns the index of the first stop after `position`, or the count of stops if there is none. */
static size_t find_next_stop(const txb_color_ramp *ramp, float position)
{
    size_t low = 0;
    for (size_t high = ramp->stop_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ramp->stops[middle].position <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Colours the positions from the first on that lie between the same two stops, and returns how many
 * there are. A position that is not finite is transparent. */
static int interpolate_run(const txb_color_ramp *ramp, const float *positions, int count,
                           txb_pixel *colors)
{
    if (!isfinite(positions[0])) {
        colors[0] = (txb_pixel){};
        return 1;
    }
    size_t next = find_next_stop(ramp, positions[0]);
    bool is_padding = next == 0 || next == ramp->stop_count;
    float start = next ? ramp->stops[next - 1].position : -INFINITY;
    float end = next < ramp->stop_count ? ramp->stops[next].position : INFINITY;
    int length = 1;
    while (length < count && positions[length] >= start && positions[length] < end)
        length++;

    uint32_t before = txb_rgba32_load(&ramp->stops[next ? next - 1 : 0].color);
    if (is_padding) {
        for (int i = 0; i < length; i++)
            txb_rgba32_store(&colors[i], before);
        return length;
    }
    const float tolerance =
        1.2e-4F; /* keeps a whole weight from being truncated to the one below */
    uint32_t after = txb_rgba32_load(&ramp->stops[next].color);
    for (int i = 0; i < length; i++) {
        int weight = (int)((end - positions[i]) / (end - start) * 255 + tolerance);
        txb_rgba32_store(&colors[i], txb_rgba32_mix(after, before, (uint8_t)weight));
    }
    return length;
}

void txb_gradient_evaluate_row(const txb_gradient *gradient, int x, int y, size_t count,
                               txb_pixel *colors)
{
    constexpr int BATCH_SIZE = 256;
    float positions[BATCH_SIZE];
    for (int start = 0; start < (int)count; start += BATCH_SIZE) {
        int size = TXB_MIN((int)count - start, BATCH_SIZE);
        compute_positions(gradient, x + start, y, size, positions);
        apply_extend_mode(&gradient->ramp, positions, size);
        for (int i = 0; i < size;)
            i += interpolate_run(&gradient->ramp, positions + i, size - i, colors + start + i);
    }
    for (size_t i = 0; gradient->ramp.has_straight_alpha && i < count; i++) {
        uint32_t word = txb_rgba32_load(&colors[i]);
        uint32_t scaled = txb_rgba32_scale(word, txb_rgba32_alpha(word));
        txb_rgba32_store(&colors[i], txb_rgba32_with_alpha(scaled, word));
    }
}
