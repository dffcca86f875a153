/* Shapes a run with HarfBuzz. No other file calls hb_shape_full(). */
#ifndef TXB_SHAPING_SHAPER_H
#define TXB_SHAPING_SHAPER_H

#include "base/array.h"
#include "base/hash.h"
#include "font/font.h"

/* In font units, with y growing upwards. In a vertical run, x runs down the column and y grows
 * rightwards. */
typedef struct txb_shaped_glyph {
    uint32_t id;
    uint32_t cluster; /* the index of its first character */
    int32_t advance, x_offset, y_offset;
    bool unsafe_to_break; /* a break before its cluster changes the shaping */
} txb_shaped_glyph;

/* From left to right. */
typedef TXB_ARRAY(txb_shaped_glyph) txb_shaped;

typedef struct txb_shape_settings {
    hb_language_t language;
    TXB_ARRAY(hb_feature_t) features;
    txb_hash128 key; /* of the features */
} txb_shape_settings;

typedef struct txb_shape_request {
    texbake_font *font;
    const txb_shape_settings *settings;
    hb_script_t script;
    bool right_to_left;
    bool is_vertical;            /* with upright glyphs; `right_to_left` then means upwards */
    const uint32_t *code_points; /* those outside `start` to `end` are context for joining */
    size_t count;
    size_t start, end;
} txb_shape_request;

typedef struct txb_shaper {
    txb_env *env;
    hb_buffer_t *buffer;
} txb_shaper;

void txb_shaper_init(txb_shaper *shaper, txb_env *env);
void txb_shaper_deinit(txb_shaper *shaper);

/* `features` is a list such as "-liga,tnum", and `language` a BCP 47 tag; either may be NULL.
 * With `is_spaced`, optional ligatures are disabled unless `features` enables them. */
bool txb_shape_settings_read(txb_env *env, const char *features, const char *language,
                             bool is_spaced, txb_shape_settings *settings);

/* Adds features to a copy of other settings, whose own features it leaves unchanged. */
bool txb_shape_settings_extend(txb_env *env, const hb_feature_t *features, size_t count,
                               txb_shape_settings *settings);

static inline hb_direction_t txb_get_shape_direction(const txb_shape_request *request)
{
    if (request->is_vertical)
        return request->right_to_left ? HB_DIRECTION_BTT : HB_DIRECTION_TTB;
    return request->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
}

/* Replaces the contents of `shaped`. */
bool txb_shape(txb_shaper *shaper, const txb_shape_request *request, txb_shaped *shaped);

/* Shapes `code_points` in place of the request's characters, with no context. */
bool txb_shape_alone(txb_shaper *shaper, txb_shape_request request, const uint32_t *code_points,
                     size_t count, txb_shaped *shaped);

#endif
