/* Baked atlases: a set of characters, drawn once and packed into pages, with what a game needs to
 * set text from them. Lengths are in pixels, and y grows downwards. */
#ifndef TEXBAKE_ATLAS_H
#define TEXBAKE_ATLAS_H

#include <texbake/encode.h>
#include <texbake/layout.h>
#include <texbake/message.h>
#include <texbake/quad.h>
#include <texbake/table.h>

enum { TEXBAKE_MAX_SPACING = 255, TEXBAKE_MAX_PAGES = 1024, TEXBAKE_MAX_THREADS = 256 };

/* What an image shows of its glyph. The first three have the values of texbake_layer. */
typedef enum texbake_part {
    TEXBAKE_PART_SHADOW = TEXBAKE_LAYER_SHADOW,
    TEXBAKE_PART_OUTLINE = TEXBAKE_LAYER_OUTLINE,
    TEXBAKE_PART_FILL = TEXBAKE_LAYER_FILL,
    TEXBAKE_PART_BACK = TEXBAKE_PART_FILL + 1,  /* all layers that lie outside the glyph */
    TEXBAKE_PART_WHOLE = TEXBAKE_PART_BACK + 1, /* all layers */
    TEXBAKE_PART_FRONT = TEXBAKE_PART_WHOLE + 1 /* all layers inside it, if there are several */
} texbake_part;

/* The files that can describe an atlas. Bits, so that one bake can serve several. */
typedef enum texbake_atlas_format {
    TEXBAKE_ATLAS_JSON = 1 << 0, /* texbake's own, with each layer apart */
    TEXBAKE_ATLAS_FNT = 1 << 1,  /* BMFont text */
    TEXBAKE_ATLAS_XML = 1 << 2,  /* BMFont XML */
    TEXBAKE_ATLAS_MSDF_JSON = 1 << 3,
    TEXBAKE_ATLAS_PREVIEW = 1 << 4, /* a self-contained HTML page */
    TEXBAKE_ATLAS_C = 1 << 5        /* C source for texbake::baked, with the pixels */
} texbake_atlas_format;

/* A string for a shaped atlas. It may hold placeholders, such as %d or {name}, and selectors. */
typedef struct texbake_source_string {
    const char *key;              /* UTF-8, and unique within its locale */
    const char *text;             /* UTF-8 */
    int width, height, max_lines; /* of its box; 0 for the style's */
    unsigned placeholder_syntax;  /* texbake_placeholder_syntax bits */
    const char *plural_locale;    /* whose plural rules apply; NULL for the name of its locale */
    /* The forms of one base key also become a message with that key, which selects on "count". */
    texbake_plural_form plural;
} texbake_source_string;

typedef struct texbake_source_locale {
    const char *name;     /* UTF-8 and unique, such as "pt-BR" */
    const char *language; /* BCP 47; NULL for the name */
    texbake_font *font;   /* with `fallbacks`, replaces the style's fonts; may be NULL */
    texbake_font *const *fallbacks;
    size_t fallback_count;
    const texbake_source_string *strings;
    size_t string_count;
} texbake_source_locale;

/* The set is the union of `characters` and `charsets`, or ASCII if both are NULL. With locales it
 * is what placeholders' values are drawn from, and has ASCII besides if there is any placeholder.
 */
typedef struct texbake_atlas_options {
    const char *characters;   /* UTF-8; line endings and control characters are left out */
    const char *charsets;     /* such as "latin1,greek,U+2190-2193,32-126", or "all" */
    const char *const *icons; /* names; each takes an unused code point from U+E000 */
    size_t icon_count;
    /* Unless this is set or there are locales, `characters` that need shaping, such as a Hindi word
     * or an emoji sequence, fail with TEXBAKE_ERROR_TEXT and the code "needs-shaping". */
    bool allow_unshaped;

    const texbake_source_locale *locales; /* whose strings are shaped and baked too */
    size_t locale_count;
    int placeholder_width; /* the room kept for each value; 0 for two ems */

    unsigned formats;   /* decides which parts are drawn; TEXBAKE_ATLAS_JSON by default */
    bool split_effects; /* the other formats get BACK and FILL or FRONT images, not WHOLE ones */
    /* With WHOLE images, advances widen so that no outline covers the letter before; see
     * texbake_merged_spacing. This, or any `letter_spacing` in the style, turns that off. */
    bool keep_advances;
    int max_size; /* of a page's side; 4096 by default */
    int spacing;  /* clear texels between images; 2 by default */
    bool mipmaps; /* space and align the images for `mip_levels` levels */

    /* 0 is one for each core, or just one if the context has memory hooks. With more than one, the
     * hooks must be thread-safe. The result is the same for any number. */
    int threads;
    texbake_progress *progress; /* may be NULL */
    void *user;
    texbake_cancellation *is_cancelled; /* may be NULL; also receives `user` */
} texbake_atlas_options;

TEXBAKE_API texbake_atlas_options texbake_atlas_options_default(void);

typedef struct texbake_atlas_glyph {
    uint32_t code_point; /* 0 for the missing-glyph box, and for a shape */
    int font_index;      /* 0 for the style's font, from 1 for its fallbacks, -1 for an icon */
    uint32_t id;         /* in the font */
    float advance;       /* with letter spacing */
    bool is_color;       /* a colour glyph or an icon; see TEXBAKE_QUAD_COLOR */
} texbake_atlas_glyph;

typedef struct texbake_atlas_image {
    size_t glyph; /* an index */
    texbake_part part;
    int page;
    int x, y, width, height; /* on the page */
    int left, top;           /* from the glyph's origin on the baseline to the top left corner */
    int layer_index;         /* as in texbake_quad; -1 for a BACK, WHOLE or FRONT image */
} texbake_atlas_image;

typedef struct texbake_kerning {
    uint32_t first, second; /* the code points on the left and on the right */
    float amount;           /* added to the advance of the first; never 0 */
} texbake_kerning;

/* How to space WHOLE images so that no glyph's effects cover an earlier glyph's fill. BMFont and
 * msdf-json files include it. It is all zero if there are no such effects, and in a shaped atlas,
 * whose own `letter_spacing` and `kerning` include it. Letters that join cannot be spaced: the bake
 * fails with TEXBAKE_ERROR_TEXT and the code "joined-letters". */
typedef struct texbake_merged_spacing {
    int letter_spacing;       /* added to every advance that is not 0 */
    int line_spacing;         /* added to `line_height` */
    texbake_kerning *kerning; /* unless NULL, replaces the atlas's */
    size_t kerning_count;
} texbake_merged_spacing;

typedef struct texbake_atlas_icon {
    char *name;
    uint32_t code_point;
} texbake_atlas_icon;

typedef struct texbake_margins {
    int top, right, bottom, left;
} texbake_margins;

typedef struct texbake_placeholder {
    const char *name;    /* what its braces hold, or its argument's number, such as "1" */
    const char *written; /* as it stands in the string's `visual` */
    int offset;          /* subtracted from its value, which is then a number */
} texbake_placeholder;

/* A shape on a line, or the room for a value. */
typedef struct texbake_placement {
    const texbake_placeholder *placeholder; /* NULL for a shape */
    uint32_t shape;                         /* its glyph is at `glyph_count + shape` */
    uint32_t cluster;                       /* a UTF-8 offset in the string */
    float x, y;                             /* from the left of the box, and from the baseline */
    float advance;
} texbake_placement;

typedef struct texbake_atlas_line {
    int x, baseline; /* in the box */
    float width;
    float align_factor;                  /* the share of the spare width on its left: 0, 0.5 or 1 */
    const texbake_placement *placements; /* from left to right */
    size_t placement_count;
    /* An engine prints its line of `unaligned_visual` at anchor - align_factor * its width. */
    float anchor;
} texbake_atlas_line;

typedef struct texbake_atlas_string {
    const char *key;
    /* UTF-8 that draws the string when printed from left to right with no shaping or wrapping.
     * NULL unless the atlas was baked for BMFont or msdf-json. Then plain text that fits its box
     * that way has its lines at the atlas's `line_height`, as an engine will draw them. */
    const char *visual;
    int width, height; /* of the box */
    texbake_atlas_line *lines;
    size_t line_count;
    size_t missing_count; /* these three are as in texbake_metrics */
    bool overflowed, split_word;
    const char *unaligned_visual; /* `visual` without the blanks that align its lines */
    /* If it has variants, each is a further string with a key such as "gems[one]". This one then
     * has no lines or `visual`, unless it is also a variant, and sums up what is wrong with them.
     */
    texbake_message message;
} texbake_atlas_string;

typedef struct texbake_atlas_locale {
    const char *name;
    bool right_to_left;
    texbake_atlas_string *strings; /* in the order given, followed by those that messages add */
    size_t string_count;
} texbake_atlas_locale;

typedef struct texbake_atlas {
    float size; /* after any snapping */
    texbake_type type;
    float range;
    float ascent, descent, leading; /* of the style's own font, or of the strings' tallest line */
    int line_height;
    int baseline; /* from the top of a line */
    int underline_top, underline_thickness;
    float letter_spacing;

    unsigned formats; /* these three are as in the options */
    bool split_effects;
    int spacing;
    int mip_levels;          /* how many show no image's ink in another; 1 without `mipmaps` */
    texbake_margins margins; /* how far padding, effects or a field reach beyond the letters */
    bool is_white;           /* the pages hold coverage and no colour */
    bool is_aliased;         /* the style's own font has hard edges, and is best drawn unfiltered */

    texbake_image *pages; /* all of one size, and ready for texbake_encode_image() */
    size_t page_count;
    texbake_atlas_glyph *glyphs; /* by code point; the box and the space are always there */
    size_t glyph_count;
    size_t shape_count; /* how many more follow in `glyphs`, for the strings' placements */
    texbake_atlas_image
        *images; /* by glyph and then layer, with merged parts last; none is blank */
    size_t image_count;
    texbake_kerning *kerning; /* by first and then second */
    size_t kerning_count;
    texbake_merged_spacing merged;
    texbake_atlas_icon *icons;
    size_t icon_count;
    texbake_atlas_locale *locales; /* in the order given */
    size_t locale_count;

    uint32_t *missing; /* what no font has of `characters`, sorted */
    size_t missing_count;
    uint32_t *omitted; /* and of `charsets` */
    size_t omitted_count;
    texbake_allocator allocator; /* frees the arrays */
    struct texbake_atlas_storage *storage;
    /* In a vertical atlas, the x of a line or a placement runs down from the top of the box, and a
     * baseline and a placement's y run leftwards from its right edge. Images stand as drawn. */
    texbake_writing_mode writing_mode;
} texbake_atlas;

/* `padding` in the style goes around each image, and `power_of_two` applies to the pages. Spans and
 * the background are ignored. Markup, rules and the box apply only to the locales' strings. Takes
 * NULL for the default options. On failure the atlas is all zero. */
TEXBAKE_API texbake_status texbake_atlas_bake(texbake_context *context, const texbake_style *style,
                                              const texbake_atlas_options *options,
                                              texbake_atlas *atlas);

/* Works on any thread, even after the context is gone. Accepts an all-zero atlas. */
TEXBAKE_API void texbake_atlas_free(texbake_atlas *atlas);

/* As texbake_lay_out(), but as a shaped atlas would set the string: with room for each placeholder,
 * and no spans. It tells what is missing or does not fit without a bake. Of a message with
 * selectors, it takes the default variant. */
TEXBAKE_API texbake_status texbake_lay_out_with_placeholders(texbake_context *context,
                                                             const char *text, size_t length,
                                                             const texbake_style *style,
                                                             int placeholder_width,
                                                             texbake_layout *layout);

/* The same for the variant of `string` at `variant_index`, in the string's own box and syntax. Sets
 * `*variant_count`, which may be NULL. Without a `plural_locale`, every plural form is a variant.
 */
TEXBAKE_API texbake_status texbake_lay_out_variant(texbake_context *context,
                                                   const texbake_source_string *string,
                                                   size_t variant_index, const texbake_style *style,
                                                   int placeholder_width, texbake_layout *layout,
                                                   size_t *variant_count);

/* Fails with TEXBAKE_ERROR_TEXT, and a message that says how, unless a translation has the
 * placeholders of its source, in any order that gives each the same value. A plural form may leave
 * one out. Both texts end with a zero byte. */
TEXBAKE_API texbake_status texbake_compare_placeholders(texbake_context *context,
                                                        const char *source, const char *translation,
                                                        bool is_plural);

typedef struct texbake_descriptor_options {
    texbake_atlas_format format;   /* one that the atlas was baked for */
    const char *name;              /* UTF-8; engines tell fonts apart by it */
    const char *const *page_files; /* a UTF-8 file name for each page */
    texbake_encode_options image;  /* how those files are encoded */
    bool back; /* with `split_effects`, describe the effects instead of the fill */
} texbake_descriptor_options;

/* The file that describes an atlas's pages. On failure the buffer is all zero. */
TEXBAKE_API texbake_status texbake_encode_atlas(texbake_context *context,
                                                const texbake_atlas *atlas,
                                                const texbake_descriptor_options *options,
                                                texbake_buffer *file);

/* A flat JSON object from each key of the locale at an index to its `visual`, if it has one. On
 * failure the buffer is all zero. */
TEXBAKE_API texbake_status texbake_encode_strings(texbake_context *context,
                                                  const texbake_atlas *atlas, size_t locale,
                                                  texbake_buffer *file);

/* The same strings without the blanks that align them, with each line's anchor and each message's
 * variants: what a game needs to select plural forms and to nest strings. */
TEXBAKE_API texbake_status texbake_encode_messages(texbake_context *context,
                                                   const texbake_atlas *atlas, size_t locale,
                                                   texbake_buffer *file);

#endif
