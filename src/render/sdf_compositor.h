/* A display list as a distance field. */
#ifndef TXB_RENDER_SDF_COMPOSITOR_H
#define TXB_RENDER_SDF_COMPOSITOR_H

#include "render/display_list.h"

/* Like txb_composite(), for a style whose type is a field. */
bool txb_composite_sdf(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                       const texbake_style *style, uint8_t *pixels, ptrdiff_t stride);

#endif
