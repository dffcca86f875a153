/* A paragraph, cut into runs of one font, size, direction and script, and shaped. Colour and rules
 * do not cut a run, so they never break kerning or joining. */
#ifndef TXB_LAYOUT_PARAGRAPH_H
#define TXB_LAYOUT_PARAGRAPH_H

#include "font/scaled_font.h"
#include "layout/text.h"
#include "shaping/cache/shape_cache.h"

/* What one attempt at laying out a text works with. */
typedef struct txb_layout_pass {
    txb_env *env;
    txb_shape_cache *shape_cache;
    txb_text *text;
    txb_shape_settings settings;
    double size_scale;       /* below 1 when shrinking to fit */
    int line_limit;          /* where an ellipsis ends the text; 0 for nowhere */
    txb_scaled_font primary; /* the style's own font and size */
} txb_layout_pass;

typedef enum txb_run_kind {
    TXB_RUN_TEXT,
    TXB_RUN_TAB,
    TXB_RUN_ICON,
    TXB_RUN_INLINE_OBJECT
} txb_run_kind;

typedef struct txb_run {
    txb_run_kind kind;
    uint16_t flags; /* those of TXB_CHAR_RUN_FLAGS that its characters have */
    uint8_t level;  /* odd if it runs leftwards */
    hb_script_t script;
    size_t start, end; /* characters of the text */
    txb_scaled_font scaled_font;
    const txb_shape_settings *settings;
    double boldness;       /* added to every advance */
    double letter_spacing; /* added after a cluster; see txb_run_is_spaced() */
    const txb_icon *icon;
    int icon_width, icon_height;
    int object_advance;       /* of an icon or an inline object */
    float compression;        /* of the size of a combined run that was too wide; otherwise 0 */
    float baseline_shift;     /* of its span, upwards */
    float x_offset, y_offset; /* added to those of every glyph */
    float left_padding, right_padding; /* the room beside a base that is shorter than its reading */
    const struct txb_ruby *ruby;       /* if the run is the leftmost of a base */
    txb_shaped shaped;                 /* a run that is not text has one glyph that stands for it */
} txb_run;

/* Whether a glyph of the run stands for a missing character that is to be left out. */
static inline bool txb_run_skips(const txb_text *text, const txb_run *run, uint32_t id)
{
    return !id && run->kind == TXB_RUN_TEXT && text->style->missing == TEXBAKE_MISSING_SKIP;
}

/* Whether the run's glyphs keep their orientation in vertical text. */
static inline bool txb_run_is_upright(const txb_run *run)
{
    return run->flags & (TXB_CHAR_UPRIGHT | TXB_CHAR_COMBINED);
}

static inline bool txb_run_is_rotated(const txb_text *text, const txb_run *run)
{
    return txb_is_vertical(text->style) && !txb_run_is_upright(run);
}

static inline bool txb_run_shows(const txb_text *text, const txb_run *run, uint32_t id)
{
    return run->kind != TXB_RUN_TAB && !txb_run_skips(text, run, id);
}

typedef struct txb_paragraph {
    size_t start, end; /* without the line ending */
    uint8_t level;
    TXB_ARRAY(txb_run) runs; /* in reading order */
} txb_paragraph;

/* Gives each character its font and its TXB_CHAR_RUN_FLAGS. Call it once, before any shaping. */
bool txb_text_prepare(txb_text *text);

bool txb_paragraph_shape(txb_layout_pass *pass, size_t start, size_t end, txb_paragraph *paragraph);

/* Shapes a part of a run afresh, as it would be at the edge of a line. */
bool txb_run_reshape(txb_layout_pass *pass, const txb_run *run, size_t start, size_t end,
                     txb_shaped *shaped);

/* A hyphen or an ellipsis to end a line with, in the look of the character at `index`. */
txb_run *txb_run_for_suffix(txb_layout_pass *pass, uint32_t code, size_t index, uint8_t level);

/* Takes `next` into a run of `script` if it belongs there. */
bool txb_script_merge(hb_script_t *script, hb_script_t next);

/* Whether a script's letters join, so that space between them would tear a word. */
bool txb_script_is_cursive(hb_script_t script);

/* Whether letter spacing follows this glyph: it is the rightmost of a cluster that may move. */
static inline bool txb_run_is_spaced(const txb_text *text, const txb_run *run,
                                     const txb_shaped_glyph *glyph, const txb_shaped_glyph *end)
{
    if (run->kind == TXB_RUN_TAB || (glyph + 1 != end && glyph[1].cluster == glyph->cluster))
        return false;
    unsigned flags = text->chars[glyph->cluster].flags;
    return flags & TXB_CHAR_SPACE ||
           !(flags & TXB_CHAR_DEFAULT_IGNORABLE || txb_script_is_cursive(run->script));
}

/* In pixels, without letter spacing. A tab's depends on where it stands, so it is 0 here. */
static inline double txb_run_get_advance(const txb_run *run, const txb_shaped_glyph *glyph)
{
    if (!glyph->advance)
        return run->object_advance;
    return txb_scaled_font_snap_length(
        &run->scaled_font,
        txb_scaled_font_to_pixels(&run->scaled_font, glyph->advance) + run->boldness);
}

/* The advance of a whole run that is not a tab, with letter spacing and padding. */
double txb_run_measure(const txb_text *text, const txb_run *run);

/* The advance of the tab at character `index`, if it starts at `x`. */
double txb_get_tab_advance(const txb_layout_pass *pass, size_t index, double x);

#endif
