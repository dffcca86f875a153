/* How text is laid out and how it looks. Start from texbake_style_default() and set what differs.
 * Lengths are in pixels, x grows rightwards and y downwards. A call keeps none of the pointers. */
#ifndef TEXBAKE_STYLE_H
#define TEXBAKE_STYLE_H

#include <texbake/font.h>
#include <texbake/layer.h>

typedef enum texbake_direction {
    TEXBAKE_DIRECTION_AUTO, /* from the first letter; or from any, in a right-to-left `language` */
    TEXBAKE_DIRECTION_LTR,
    TEXBAKE_DIRECTION_RTL
} texbake_direction;

/* In vertical text a line is a column: `height` wraps it, `align` moves it up or down, and `width`
 * and `valign` apply across the columns. Left then stands for top, and top for right. */
typedef enum texbake_writing_mode {
    TEXBAKE_WRITING_MODE_HORIZONTAL,
    TEXBAKE_WRITING_MODE_VERTICAL_RL /* columns run downwards, and follow from right to left */
} texbake_writing_mode;

typedef enum texbake_align {
    TEXBAKE_ALIGN_START, /* left, or right in a right-to-left paragraph */
    TEXBAKE_ALIGN_END,
    TEXBAKE_ALIGN_LEFT,
    TEXBAKE_ALIGN_CENTER,
    TEXBAKE_ALIGN_RIGHT,
    TEXBAKE_ALIGN_JUSTIFY /* a paragraph's last line is aligned to the start */
} texbake_align;

typedef enum texbake_valign {
    TEXBAKE_VALIGN_TOP,
    TEXBAKE_VALIGN_MIDDLE,
    TEXBAKE_VALIGN_BOTTOM
} texbake_valign;

/* Which box of the text is fitted to `height` and placed by `valign`. */
typedef enum texbake_align_box {
    TEXBAKE_ALIGN_BOX_LINE, /* the whole lines */
    TEXBAKE_ALIGN_BOX_CAP,  /* from the first line's capital height to the last baseline */
    TEXBAKE_ALIGN_BOX_INK   /* the glyphs, without their effects */
} texbake_align_box;

typedef enum texbake_word_break {
    TEXBAKE_WORD_BREAK_NORMAL,  /* as keep-all if `language` has the extension -u-lw-keepall */
    TEXBAKE_WORD_BREAK_KEEP_ALL /* no break between two letters of Chinese, Japanese or Korean */
} texbake_word_break;

typedef enum texbake_digits {
    TEXBAKE_DIGITS_NORMAL,
    TEXBAKE_DIGITS_TABULAR /* 0 to 9 have one advance and no kerning, in any font */
} texbake_digits;

/* What to do with text that does not fit `width`, `height` and `max_lines`. If it still does not
 * fit, the image grows to hold it and the metrics say `overflowed`. */
typedef enum texbake_overflow {
    TEXBAKE_OVERFLOW_GROW,
    TEXBAKE_OVERFLOW_ELLIPSIS, /* end the last line that fits with an ellipsis */
    TEXBAKE_OVERFLOW_SHRINK    /* take the largest size that fits without splitting a word */
} texbake_overflow;

/* What to draw for a character that no font has. The metrics count it either way. */
typedef enum texbake_missing { TEXBAKE_MISSING_BOX, TEXBAKE_MISSING_SKIP } texbake_missing;

typedef enum texbake_hinting {
    TEXBAKE_HINTING_NONE,
    TEXBAKE_HINTING_LIGHT, /* fits heights to the pixel grid */
    TEXBAKE_HINTING_FULL   /* runs the font's own hints, and puts glyphs on whole pixels */
} texbake_hinting;

/* Which fonts are drawn with hard edges, so that every alpha is 0 or 255. */
typedef enum texbake_pixel {
    TEXBAKE_PIXEL_AUTO, /* pixel fonts, from their design size up */
    TEXBAKE_PIXEL_SNAP, /* the same, at the nearest whole multiple of the design size */
    TEXBAKE_PIXEL_OFF,  /* none */
    TEXBAKE_PIXEL_ON    /* every font at every size, except for its colour glyphs */
} texbake_pixel;

/* What the pixels hold. A distance field is linear data for a shader, with the edge at one half.
 * It takes no colour, gamma or effects, and only an atlas can also hold colour glyphs and icons. */
typedef enum texbake_type {
    TEXBAKE_TYPE_COVERAGE,
    TEXBAKE_TYPE_SDF,  /* the true distance, in all four channels */
    TEXBAKE_TYPE_MSDF, /* the median of RGB keeps corners sharp; alpha is 255 */
    TEXBAKE_TYPE_MTSDF /* RGB as for MSDF, and the true distance in alpha */
} texbake_type;

typedef enum texbake_bounds {
    TEXBAKE_BOUNDS_LINE, /* the typographic box, grown as far as ink and effects need */
    TEXBAKE_BOUNDS_INK   /* just the ink and effects */
} texbake_bounds;

typedef enum texbake_markup_syntax {
    TEXBAKE_MARKUP_BBCODE, /* Godot 4's RichTextLabel */
    TEXBAKE_MARKUP_TMP     /* Unity's TextMeshPro */
} texbake_markup_syntax;

/* What to do with a tag that the syntax does not define, if the text both opens and closes it. Any
 * other unknown tag is text. */
typedef enum texbake_unknown_tags {
    TEXBAKE_UNKNOWN_TAGS_ERROR,
    TEXBAKE_UNKNOWN_TAGS_STRIP, /* remove the tags, and keep the text between them */
    TEXBAKE_UNKNOWN_TAGS_TEXT
} texbake_unknown_tags;

/* Flags for `emphasis`. Bold and italic use a variable axis, or a font of the same family among the
 * fallbacks, and are synthesised where there is neither. */
enum {
    TEXBAKE_EMPHASIS_BOLD = 1,
    TEXBAKE_EMPHASIS_ITALIC = 2,
    TEXBAKE_EMPHASIS_UNDERLINE = 4,
    TEXBAKE_EMPHASIS_STRIKE = 8
};

/* Restyles a part of the text. A zero field changes nothing, and later spans win. */
typedef struct texbake_span {
    size_t start, end;  /* UTF-8 byte offsets; `end` is exclusive */
    texbake_font *font; /* tried before the style's fonts */
    const char *icon;   /* names an icon that stands in for these bytes */
    float size;
    unsigned emphasis; /* added to what the text has */
    bool has_color;
    texbake_color color;
    bool has_outline_color;
    texbake_color outline_color;
    bool has_outline; /* the span has an outline of its own width, even if the style has none */
    float outline;
    const char *ruby;     /* UTF-8; a reading to centre over these bytes, at half their size */
    float baseline_shift; /* raises the text; with a smaller `size`, a superscript or subscript */
} texbake_span;

/* Runs from the height of a capital letter down to the baseline, on every line. */
typedef struct texbake_gradient {
    texbake_color top, bottom;
} texbake_gradient;

typedef struct texbake_shadow {
    int x, y;
    float blur;          /* as in CSS: twice the standard deviation. With no offset, a glow */
    texbake_color color; /* black by default */
} texbake_shadow;

typedef struct texbake_style {
    texbake_font *font;             /* required */
    texbake_font *const *fallbacks; /* tried in order, for each grapheme cluster */
    size_t fallback_count;
    const texbake_span *spans;
    size_t span_count;
    const char *features; /* OpenType features, such as "-liga,tnum" */
    const char *language; /* BCP 47, such as "ja"; selects local forms and breaking rules */

    float size; /* per em; 16 by default */
    unsigned emphasis;
    texbake_direction direction;
    texbake_missing missing;

    int width;     /* lines wrap to it, and the box is this wide; 0 for the text's own */
    int height;    /* of the box; 0 for the text's own */
    int max_lines; /* 0 for any number */
    texbake_align align;
    texbake_valign valign;
    texbake_overflow overflow;
    float min_size;       /* where shrinking stops; 0 for half of `size` */
    float line_height;    /* 0 for the fonts' own */
    float line_scale;     /* multiplies the line height; 1 by default */
    float letter_spacing; /* added between letters, except where a script joins them */

    texbake_color color;         /* white by default */
    texbake_color background;    /* transparent by default */
    texbake_gradient gradient;   /* replaces `color`, unless all zero */
    float outline;               /* how far it reaches beyond the letters; 0 for none */
    texbake_color outline_color; /* black by default */
    texbake_shadow shadow;       /* none while x, y and blur are all 0 */
    texbake_hinting hinting;
    texbake_pixel pixel;
    float gamma; /* coverage is raised to 1 / gamma, so more is heavier; 1 by default */

    texbake_type type;
    float range; /* the whole span of a field's distances; 4 by default */

    texbake_markup_syntax markup_syntax; /* these two apply if `markup` is true */
    texbake_unknown_tags unknown_tags;

    texbake_bounds bounds;
    int padding;       /* added on every side */
    bool power_of_two; /* grow the image rightwards and downwards to powers of two */
    bool markup;       /* read tags in the text */

    /* Multiplies every length of the style, its spans, layers and markup, and the size of a layer's
     * image, for a screen of higher density. 1 by default. */
    float scale;

    /* From back to front. `shadow` goes behind them, and `outline` behind all but the shadows and
     * extrusions that come first. With no fill, `color` or `gradient` is drawn in front of the
     * outer layers and behind the inner ones. */
    const texbake_style_layer *layers;
    size_t layer_count; /* at most TEXBAKE_MAX_LAYERS */

    texbake_writing_mode writing_mode;
    texbake_align_box align_box;
    texbake_word_break word_break;
    texbake_digits digits;
} texbake_style;

TEXBAKE_API texbake_style texbake_style_default(void);

/* Reads "#RGB", "#RGBA", "#RRGGBB" or "#RRGGBBAA", with or without the "#", a CSS colour name,
 * or CSS's rgb(), rgba(), hsl() or hsla(). Returns false for anything else. */
TEXBAKE_API bool texbake_color_parse(const char *text, texbake_color *color);

#endif
