/* The resolved style: a texbake_style that is validated once for each public call. */
#ifndef TXB_STYLE_STYLE_H
#define TXB_STYLE_STYLE_H

#include "font/font.h"
#include "style/distance_field.h"
#include "style/layer_stack.h"

/* Its arrays are its own copies, in scratch memory, and its lengths are multiplied by the scale. */
typedef struct txb_style {
    texbake_style options; /* for layout and rasterizing; paints and effects are in `stack` */
    txb_layer_stack stack;
} txb_style;

/* Scales a length in whole pixels. Halves round away from zero, and only 0 gives 0. */
static inline int txb_scale_length(int length, float scale)
{
    int magnitude =
        (int)TXB_MAX(txb_round((length < 0 ? -length : length) * (double)scale), length != 0);
    return length < 0 ? -magnitude : magnitude;
}

/* Checks that every font of `style` is set and is one of `fonts`. */
bool txb_check_style_fonts(const txb_fonts *fonts, const texbake_style *style);

/* Validates `source` for a text of `text_length` bytes, and resolves it. */
bool txb_resolve_style(const txb_fonts *fonts, const txb_icons *icons, const texbake_style *source,
                       size_t text_length, txb_style *style);

/* Calls txb_font_check_file() on every font. A cached result needs no such check. */
bool txb_check_font_files(const txb_style *style);

/* Sets `key` to bytes in scratch memory that differ whenever the text or the style does. */
bool txb_serialize_cache_key(txb_env *env, txb_slice text, const txb_style *style, txb_slice *key);

#endif
