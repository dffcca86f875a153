/* Fonts: TTF, OTF, TTC, WOFF, WOFF2, variable, colour, and the bitmap formats BDF, PCF and OTB. */
#ifndef TEXBAKE_FONT_H
#define TEXBAKE_FONT_H

#include <texbake/context.h>

/* Belongs to the context that opened it, and works with no other. */
typedef struct texbake_font texbake_font;

/* All zero is the default, and so is a NULL pointer in its place. */
typedef struct texbake_font_options {
    int face;               /* which face of a collection, from 0 */
    const char *variations; /* axis values, such as "wght=700,wdth=90" */
    const char *name;       /* for messages and [font=NAME]; the default is the path or family */
    float scale;            /* multiplies the size of text in this font; 0.1 to 10, or 0 for 1 */
    float baseline_shift;   /* raises its glyphs by this many ems of the text's size; -2 to 2 */
    int palette;            /* which of a COLR font's palettes, from 0 */
} texbake_font_options;

/* The path is UTF-8. A file of up to 2 MiB is copied. A larger one is memory-mapped, and once it
 * has been rewritten in place, a call that needs to read it returns TEXBAKE_ERROR_FILE. It must not
 * be truncated while such a call is running. Replacing the file by renaming is always safe. */
TEXBAKE_API texbake_status texbake_font_open_file(texbake_context *context, const char *path,
                                                  const texbake_font_options *options,
                                                  texbake_font **font);

/* Borrows the bytes until the font is closed. Any number of contexts may borrow the same copy. */
TEXBAKE_API texbake_status texbake_font_open_memory(texbake_context *context, const void *bytes,
                                                    size_t size,
                                                    const texbake_font_options *options,
                                                    texbake_font **font);

/* The compiled-in fonts, both with Latin, Greek and Cyrillic: Noto Sans, and the pixel font Tiny5.
 * A statically linked program carries only those that it opens. */
TEXBAKE_API texbake_status texbake_font_open_builtin_sans(texbake_context *context,
                                                          const texbake_font_options *options,
                                                          texbake_font **font);
TEXBAKE_API texbake_status texbake_font_open_builtin_pixel(texbake_context *context,
                                                           const texbake_font_options *options,
                                                           texbake_font **font);

/* The image of one character. Set either `png` and `png_size`, or the three fields after them. */
typedef struct texbake_character_image {
    uint32_t code_point;
    const void *png; /* the bytes of a PNG file */
    size_t png_size;
    const uint8_t *pixels; /* RGBA8 with straight alpha, top row first, with no gap between rows */
    int width, height;
} texbake_character_image;

/* All zero is the default, and so is a NULL pointer in its place. */
typedef struct texbake_image_font_options {
    float size; /* the font size at which images are unscaled; the default is the greatest height */
    int descent;      /* how many pixels of each image are below the baseline */
    const char *name; /* for messages and [font=NAME]; the default is "images" */
} texbake_image_font_options;

/* Makes a font from a copy of the images. Each keeps its colours, and advances by its width. The
 * images take precedence over every other font of a style, so add this font as the last fallback to
 * keep another font's line metrics and spaces. Its own default space is a quarter of an em wide.
 * It is a pixel font if every pixel is opaque or transparent. */
TEXBAKE_API texbake_status texbake_font_open_images(texbake_context *context,
                                                    const texbake_character_image *images,
                                                    size_t image_count,
                                                    const texbake_image_font_options *options,
                                                    texbake_font **font);

/* Accepts NULL. */
TEXBAKE_API void texbake_font_close(texbake_font *font);

/* An OpenType tag as a string, such as "wght" or "liga". */
typedef struct texbake_tag {
    char text[5];
} texbake_tag;

typedef struct texbake_axis {
    texbake_tag tag;
    float minimum, initial, maximum;
    float value; /* as opened */
} texbake_axis;

typedef struct texbake_code_range {
    uint32_t first, last; /* code points, inclusive */
} texbake_code_range;

typedef struct texbake_face_name {
    const char *family, *style;
} texbake_face_name;

/* A set of axis values that the font's designer named, such as "Semibold". */
typedef struct texbake_named_instance {
    const char *name;
    const float *values; /* one for each of the font's axes, in their order */
} texbake_named_instance;

typedef struct texbake_font_info {
    const char *name, *family, *style;
    int face_count;
    int glyph_count;
    int units_per_em;
    float ascent, descent, leading; /* in ems; descent is positive below the baseline */
    bool has_color;
    /* For a pixel font, the size at which one cell of its grid is one pixel; otherwise 0. */
    float pixel_size;
    const float *bitmap_sizes; /* the sizes that a bitmap font holds */
    size_t bitmap_size_count;
    const texbake_axis *axes;
    size_t axis_count;
    const texbake_tag *features; /* sorted */
    size_t feature_count;
    const texbake_code_range *ranges; /* the characters that it maps, sorted */
    size_t range_count;
    const texbake_face_name *faces; /* `face_count` of them, by the index that `face` takes */
    const texbake_named_instance *instances;
    size_t instance_count;
} texbake_font_info;

/* The pointers in `info` are valid until the next call on the font's context. */
TEXBAKE_API texbake_status texbake_font_describe(texbake_font *font, texbake_font_info *info);

/* The size nearest to `size` at which all of a pixel font's cells are equally large. Any other font
 * returns `size`. */
TEXBAKE_API float texbake_font_snap_size(const texbake_font *font, float size);

#endif
