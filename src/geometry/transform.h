/* Affine transforms of the plane. */
#ifndef TXB_GEOMETRY_TRANSFORM_H
#define TXB_GEOMETRY_TRANSFORM_H

/* Maps (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy). */
typedef struct txb_transform {
    double xx, yx, xy, yy, dx, dy;
} txb_transform;

/* Returns the transform that applies `inner` and then `outer`. */
static inline txb_transform txb_compose_transforms(txb_transform outer, txb_transform inner)
{
    return (txb_transform){outer.xx * inner.xx + outer.xy * inner.yx,
                           outer.yx * inner.xx + outer.yy * inner.yx,
                           outer.xx * inner.xy + outer.xy * inner.yy,
                           outer.yx * inner.xy + outer.yy * inner.yy,
                           outer.xx * inner.dx + outer.xy * inner.dy + outer.dx,
                           outer.yx * inner.dx + outer.yy * inner.dy + outer.dy};
}

/* Returns false if `forward` has no inverse. */
static inline bool txb_invert_transform(txb_transform forward, txb_transform *inverse)
{
    double determinant = forward.xx * forward.yy - forward.xy * forward.yx;
    if (determinant == 0)
        return false;
    *inverse = (txb_transform){forward.yy / determinant,
                               -forward.yx / determinant,
                               -forward.xy / determinant,
                               forward.xx / determinant,
                               (forward.xy * forward.dy - forward.yy * forward.dx) / determinant,
                               (forward.yx * forward.dx - forward.xx * forward.dy) / determinant};
    return true;
}

#endif
