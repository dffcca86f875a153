/* texbake::baked lays text out from a baked atlas, with nothing but libc and cJSON.
 * It maps each character to one glyph, from left to right, so it cannot shape Arabic or Indic text;
 * it draws such text from the strings that a shaped atlas holds.
 * A loaded atlas never changes, and any number of threads may lay text out from it at once. */
#ifndef TEXBAKE_BAKED_H
#define TEXBAKE_BAKED_H

#include <texbake/encode.h>
#include <texbake/quad.h>

typedef struct texbake_baked texbake_baked;

typedef struct texbake_baked_error {
    char message[256];
} texbake_baked_error;

/* Reads an atlas's JSON, which need not end with a zero byte, and keeps no pointer into it.
 * `allocator` and `error` may be NULL. A damaged file gives TEXBAKE_ERROR_DATA, and a newer one
 * TEXBAKE_ERROR_UNSUPPORTED. On failure `*atlas` is NULL.
 * cJSON's parser writes a global variable, so load on one thread at a time. */
TEXBAKE_API texbake_status texbake_baked_load(const void *json, size_t size,
                                              const texbake_allocator *allocator,
                                              texbake_baked **atlas, texbake_baked_error *error);

/* Accepts NULL. */
TEXBAKE_API void texbake_baked_free(texbake_baked *atlas);

typedef struct texbake_baked_page {
    const char *file; /* UTF-8, relative to the JSON file */
    int width, height;
    /* Only in an atlas from --format c, and otherwise NULL. Rows are unpadded, top row first, with
     * the `alpha` and `channels` of texbake_baked_info. */
    const uint8_t *pixels;
} texbake_baked_page;

typedef struct texbake_baked_locale {
    const char *name;
    bool right_to_left;
} texbake_baked_locale;

/* Lengths are in the atlas's pixels. */
typedef struct texbake_baked_info {
    const char *name;
    float size; /* per em */
    texbake_type type;
    float range;         /* the whole span of a field's distances; 0 for coverage */
    texbake_alpha alpha; /* TEXBAKE_ALPHA_DEFAULT for a field, whose texels are data */
    texbake_channels channels;
    int mip_levels; /* how many levels of a page are free of a neighbour's ink; at least 1 */
    float ascent, descent, leading;
    int line_height;
    int baseline;         /* from the top of a line */
    float letter_spacing; /* already in the advances */
    const texbake_baked_page *pages;
    size_t page_count;
    const texbake_baked_locale *locales; /* of a shaped atlas's strings */
    size_t locale_count;
    /* In vertical text a line is a column: a style's `width` is its length, and a baseline is its
     * middle, measured from the right of the box. Quads, widths and heights are as drawn. */
    texbake_writing_mode writing_mode;
} texbake_baked_info;

/* Valid until the atlas is freed. */
TEXBAKE_API const texbake_baked_info *texbake_baked_describe(const texbake_baked *atlas);

TEXBAKE_API bool texbake_baked_has(const texbake_baked *atlas, uint32_t code_point);

/* The code point that stands for an icon in text, or 0 if there is no icon of that name. */
TEXBAKE_API uint32_t texbake_baked_icon(const texbake_baked *atlas, const char *name);

/* Lengths are in the pixels of the quads, that is, after scaling. A number that is not positive and
 * finite counts as its default. */
typedef struct texbake_baked_style {
    float scale;         /* of the atlas's size; 1 by default */
    float width;         /* lines wrap to it, and the box is this wide; 0 for the text's own */
    float line_height;   /* 0 for the atlas's own */
    texbake_align align; /* start and justify are left, and end is right */
    /* Tints the letters; effects, colour glyphs and icons take its alpha. White by default. */
    texbake_color color;
} texbake_baked_style;

TEXBAKE_API texbake_baked_style texbake_baked_style_default(void);

typedef struct texbake_baked_metrics {
    float width, height; /* of the typographic box; ink and effects may reach past it */
    float advance;       /* of the widest line */
    float baseline;      /* of the first line, from the top of the box */
    size_t line_count;
    size_t quad_count;    /* that the whole text needs */
    size_t missing_count; /* characters that the atlas lacks, and bytes that are not UTF-8 */
} texbake_baked_metrics;

/* Text is UTF-8 and need not end with a zero byte. What is missing is drawn as the missing-glyph
 * box, so these two cannot fail. They allocate nothing. `style` may be NULL for the default. */
TEXBAKE_API texbake_baked_metrics texbake_baked_measure(const texbake_baked *atlas,
                                                        const char *text, size_t length,
                                                        const texbake_baked_style *style);

/* Writes the quads in drawing order: by layer, and in reading order within a layer. If `quad_count`
 * is more than `capacity`, only the first `capacity` are written. */
TEXBAKE_API texbake_baked_metrics texbake_baked_lay_out(const texbake_baked *atlas,
                                                        const char *text, size_t length,
                                                        const texbake_baked_style *style,
                                                        texbake_quad *quads, size_t capacity);

typedef struct texbake_baked_string texbake_baked_string;

/* A string of a shaped atlas, or NULL. It is valid until the atlas is freed. */
TEXBAKE_API const texbake_baked_string *
texbake_baked_find_string(const texbake_baked *atlas, const char *locale, const char *key);

enum { TEXBAKE_BAKED_MAX_VALUE_DEPTH = 4 }; /* of strings that are values in one another */

/* An argument of a string: what to draw for its placeholder, and what its selector tests. */
typedef struct texbake_baked_value {
    /* "hero" for {hero}; "1" for %1$d, or for the first %d or %s; "count" for the plural forms that
     * a table lists separately. */
    const char *name;
    const char *text; /* one line of UTF-8, which is not shaped; NULL to draw `string` */
    /* For a selector, in place of `text`: a plain decimal number such as "1234.50", where the text
     * is formatted. May be NULL. */
    const char *number;
    const texbake_baked_string *string; /* of the same atlas; its lines are joined by spaces */
    const struct texbake_baked_value *values; /* the arguments of `string` */
    size_t value_count;
} texbake_baked_value;

/* As texbake_baked_lay_out(), with quads from left to right within a line. The string's box and
 * lines are baked, so only the style's scale and colour apply. If it has variants, the values
 * select one. A placeholder with no value is left out, a selector with none takes its default, and
 * each counts as missing. A NULL string gives all-zero metrics, and NULL `quads` only measures. */
TEXBAKE_API texbake_baked_metrics texbake_baked_lay_out_string(
    const texbake_baked *atlas, const texbake_baked_string *string,
    const texbake_baked_value *values, size_t value_count, const texbake_baked_style *style,
    texbake_quad *quads, size_t capacity);

#endif
