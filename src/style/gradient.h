/* Gradient evaluation: a geometry maps each pixel to a position, and a ramp maps that to a colour.
 * Nothing here depends on where the gradient was defined. */
#ifndef TXB_STYLE_GRADIENT_H
#define TXB_STYLE_GRADIENT_H

#include "base/color.h"

typedef struct txb_color_stop {
    float position;
    txb_pixel color; /* premultiplied, unless the ramp has straight alpha */
} txb_color_stop;

/* What a ramp gives before its first stop and after its last. */
typedef enum txb_extend_mode {
    TXB_EXTEND_PAD,
    TXB_EXTEND_REPEAT,
    TXB_EXTEND_REFLECT
} txb_extend_mode;

typedef struct txb_color_ramp {
    const txb_color_stop *stops; /* at least one, sorted by position */
    size_t stop_count;
    txb_extend_mode extend_mode;
    bool has_straight_alpha; /* colours are premultiplied after interpolation, not before */
} txb_color_ramp;

/* The function x * per_x + y * per_y + offset of a pixel's column and row. */
typedef struct txb_gradient_axis {
    double per_x, per_y, offset;
} txb_gradient_axis;

typedef enum txb_gradient_shape {
    TXB_GRADIENT_LINEAR,      /* the position is u */
    TXB_GRADIENT_RADIAL,      /* the position is the length of (u, v) */
    TXB_GRADIENT_TWO_CIRCLES, /* it is the greatest whose circle passes through (u, v), if any does
                               */
    TXB_GRADIENT_SWEEP        /* it follows the angle of (u, v), from 0 to 2 pi */
} txb_gradient_shape;

/* The circle at position t has its centre at t * (u, v), and a radius of radius + t * growth. */
typedef struct txb_gradient_circles {
    double u, v, radius, growth;
} txb_gradient_circles;

/* The angles of positions 0 and 1, in radians. They must differ. */
typedef struct txb_gradient_sweep {
    double start_angle, end_angle;
} txb_gradient_sweep;

typedef struct txb_gradient {
    txb_gradient_shape shape;
    txb_gradient_axis u, v;
    txb_color_ramp ramp;
    union {
        txb_gradient_circles circles;
        txb_gradient_sweep sweep;
    };
} txb_gradient;

static inline bool txb_gradient_has_uniform_rows(const txb_gradient *gradient)
{
    return gradient->shape == TXB_GRADIENT_LINEAR && gradient->u.per_x == 0;
}

/* Writes the premultiplied colours of `count` pixels, rightwards from (x, y). */
void txb_gradient_evaluate_row(const txb_gradient *gradient, int x, int y, size_t count,
                               txb_pixel *colors);

#endif
