/* A display list to pixels. */
#ifndef TXB_RENDER_COMPOSITOR_H
#define TXB_RENDER_COMPOSITOR_H

#include "render/display_list.h"
#include "render/mask.h"

/* RGBA8 rows at any alignment. They are only written, so they may be mapped video memory. */
typedef struct txb_render_target {
    uint8_t *pixels;
    ptrdiff_t stride;
} txb_render_target;

/* Writes every pixel of the display list's image. `style` is the one that it was built from.
 * `underlay` is NULL, or an outline that is to continue under the glyphs. */
bool txb_composite(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                   const txb_style *style, const txb_layer *underlay, txb_render_target target);

/* Sets `mask` to the coverage of `layer` alone, in scratch memory. With `has_underlay`, an outline
 * continues under the glyphs. */
bool txb_composite_coverage(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                            const txb_style *style, const txb_layer *layer, bool has_underlay,
                            txb_mask *mask);

#endif
