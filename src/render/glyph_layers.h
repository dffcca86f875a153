/* Layers of one glyph on its own, for the baked atlas and the live one. */
#ifndef TXB_RENDER_GLYPH_LAYERS_H
#define TXB_RENDER_GLYPH_LAYERS_H

#include "render/glyph_instances.h"

typedef struct txb_layer_image {
    const txb_glyph_image *image; /* about the instances' (0, 0); its box may be empty */
    bool is_tintable;             /* its pixels hold no colour, and are multiplied by `tint` */
    texbake_color tint;
    bool is_color_glyph; /* or an icon; the image is then never a distance field */
} txb_layer_image;

/* Draws some `layers` of the style in scratch memory. `glyph` holds the instances of one glyph,
 * and loses those that have no ink. A pattern's box is as wide as the glyph.
 *
 * With `allows_tint`, one layer of one colour is tintable, and has one channel unless it is a
 * multi-channel distance field. Any other image has four. */
bool txb_render_glyph_layers(txb_glyph_cache *glyphs, const txb_style *style,
                             txb_instance_list *glyph, txb_layer_set layers, bool allows_tint,
                             txb_layer_image *result);

/* Whether an outline that is drawn without the fill continues under the glyph. It does under an
 * opaque fill, so that no seam shows between the two. Under a translucent one it would show. */
bool txb_has_underlay(const txb_layer_stack *stack, const txb_layer_overrides *overrides);

/* Writes `count` RGBA pixels: one channel multiplied by `tint`, or four as they are. */
void txb_write_tinted_row(const txb_env *env, uint8_t *rgba, const uint8_t *row, int channels,
                          size_t count, txb_pixel tint);

#endif
