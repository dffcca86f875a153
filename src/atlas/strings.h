/* Lays out the strings of a shaped atlas, and gathers the shapes that they need. */
#ifndef TXB_ATLAS_STRINGS_H
#define TXB_ATLAS_STRINGS_H

#include "atlas/glyph_variant.h"
#include "atlas/storage.h"

/* How a string's lines stand in its box, which decides whether an engine's lines will do. */
typedef struct txb_vertical_fit {
    float size;
    int spare_height;            /* below the last line */
    int max_shifted_line_height; /* of the lines with a reading or a baseline shift */
    bool has_height;             /* that it must keep within */
    bool is_lowered;             /* by `valign`, or moved by `align_box` */
    bool is_tall;                /* markup makes something larger than the style's size */
} txb_vertical_fit;

/* Its arrays are in the atlas's storage. */
typedef struct txb_glyph_variant_set {
    TXB_ARRAY(texbake_font *) fonts;         /* the style's, and then the others that locales use */
    TXB_ARRAY(txb_glyph_variant_key) shapes; /* in order of first use */
    TXB_ARRAY(txb_vertical_fit) vertical_fits; /* for each string, locale by locale */
    txb_line tallest; /* of the lines that can set the atlas's line height */
    bool has_placeholders;
} txb_glyph_variant_set;

/* The style with a locale's fonts and language. */
texbake_style txb_get_locale_style(texbake_style style, const texbake_source_locale *locale);

/* The style with a string's box. */
texbake_style txb_apply_string_box(texbake_style style, const texbake_source_string *string);

/* Sets the atlas's locales and storage. */
bool txb_layout_atlas_strings(txb_layout_engine *engine, const texbake_style *style,
                              const texbake_atlas_options *options,
                              txb_glyph_variant_set *variant_set, texbake_atlas *atlas);

#endif
