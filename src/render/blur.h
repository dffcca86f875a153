/* Gaussian blur, as CSS defines it for shadows: the standard deviation is half of `blur`. */
#ifndef TXB_RENDER_BLUR_H
#define TXB_RENDER_BLUR_H

#include "render/mask.h"

/* How far a blur spreads ink, plus one pixel that stays clear. 0 if `blur` is 0. */
int txb_blur_get_extent(float blur);

/* Makes `mask` a view of its blurred copy in scratch memory, larger by txb_blur_get_extent(). */
bool txb_blur_mask(txb_env *env, txb_mask *mask, float blur);

#endif
