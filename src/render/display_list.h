/* A display list is a layout reduced to what painting needs. It is one block of memory with no
 * pointers into itself or into the style, so it can be cached by copying. */
#ifndef TXB_RENDER_DISPLAY_LIST_H
#define TXB_RENDER_DISPLAY_LIST_H

#include "render/ink_bounds.h"

/* Boxes and positions are in the image. */
typedef struct txb_display_list {
    size_t size; /* in bytes, with the arrays that follow */
    texbake_metrics metrics;
    txb_box text_box;     /* the typographic box */
    txb_box glyph_ink;    /* of the glyphs alone */
    txb_box ink;          /* of the glyphs and all layers */
    txb_layer_set layers; /* those of the style's stack that are drawn */
    texbake_color background;
    bool is_aliased;
    bool has_color_glyphs; /* or icons */
    size_t brush_count, instance_count, highlight_count;
    size_t cache_key_size;
    txb_brush brushes[];
} txb_display_list;

static inline const txb_glyph_instance *
txb_display_list_get_instances(const txb_display_list *display_list)
{
    return (const txb_glyph_instance *)(display_list->brushes + display_list->brush_count);
}

static inline const txb_highlight *
txb_display_list_get_highlights(const txb_display_list *display_list)
{
    return (const txb_highlight *)(txb_display_list_get_instances(display_list) +
                                   display_list->instance_count);
}

static inline const void *txb_display_list_get_cache_key(const txb_display_list *display_list)
{
    return txb_display_list_get_highlights(display_list) + display_list->highlight_count;
}

/* Returns a display list in scratch memory, which carries a copy of `cache_key`. If the image is
 * past the size limit, the ink of large glyphs is estimated. */
txb_display_list *txb_display_list_build(txb_glyph_cache *glyphs, const txb_style *style,
                                         const txb_layout *layout, txb_slice cache_key);

/* Sets the metrics of that display list, with the ink of large glyphs estimated at any size. */
bool txb_display_list_measure(txb_glyph_cache *glyphs, const txb_style *style,
                              const txb_layout *layout, texbake_metrics *metrics);

/* Returns a display list in scratch memory for an image that covers `box`. Of its metrics only the
 * size is set, and the origin, which is where (0, 0) of the instances lies. */
txb_display_list *txb_display_list_assemble(txb_env *env, const txb_instance_list *list,
                                            const txb_ink_bounds *bounds, txb_box box,
                                            txb_slice cache_key);

#endif
