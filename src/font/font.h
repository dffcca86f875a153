/* A font is one face at one set of axis values, open in both FreeType and HarfBuzz. */
#ifndef TXB_FONT_FONT_H
#define TXB_FONT_FONT_H

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <texbake/font.h>

#include "base/env.h"
#include "font/freetype_memory.h"
#include "platform/file.h"

/* The open fonts of a context. */
typedef struct txb_fonts {
    txb_env *env;
    txb_freetype_memory memory;
    FT_Library freetype;
    hb_draw_funcs_t *draw_functions; /* created on first use by contours.c */
    texbake_font *first;
    uint64_t last_serial;
    uint64_t call_index; /* incremented by each public call */
    bool needs_recovery;
} txb_fonts;

typedef enum txb_font_kind {
    TXB_FONT_OUTLINES,
    TXB_FONT_BITMAPS,      /* BDF, PCF, OTB: a font unit is a pixel of the selected size */
    TXB_FONT_COLOR_BITMAP, /* CBDT, sbix */
    TXB_FONT_IMAGES        /* see image_font.h */
} txb_font_kind;

typedef struct txb_image_set txb_image_set;

/* Big-endian data. Reading past its end gives zeros, so a damaged table needs no other checks.
 * sfnt.h has the accessors. */
typedef struct txb_bytes {
    const uint8_t *bytes;
    size_t size;
} txb_bytes;

constexpr int TXB_CMAP_CACHE_SIZE = 1024;

typedef struct txb_cmap_entry {
    uint32_t key; /* the code point plus one */
    uint32_t glyph;
} txb_cmap_entry;

struct texbake_font {
    txb_fonts *owner;
    texbake_font *next;      /* among the owner's fonts, or among its root's instances */
    texbake_font *root;      /* the font that the user opened; itself unless this is an instance */
    texbake_font *instances; /* see font_instance.h */
    unsigned instance_id;
    uint64_t serial; /* never reused, so caches need not hear of a font being closed */
    char *name;
    char family[128]; /* empty if the font has none */

    txb_file file;
    uint64_t verified_call_index; /* see txb_font_check_file() */
    void *unpacked;               /* a WOFF's tables, or `images` unless this is a copy */
    const txb_image_set *images;  /* NULL unless the kind is TXB_FONT_IMAGES */
    const uint8_t *bytes;
    size_t size;
    int face_index;
    FT_Face face;          /* NULL if it is deferred, until txb_font_load_face() */
    bool is_face_deferred; /* stays set after that */
    texbake_status
        allocation_error;          /* why the face cannot be trusted; see txb_font_check_memory() */
    hb_font_t *hb_font;            /* at a scale of one to the font unit */
    hb_font_t *unfiltered_hb_font; /* borrowed: `hb_font` or its parent; see blank_glyphs.h */

    txb_font_kind kind;
    int units_per_em;
    float ascent, descent, leading; /* in font units; descent is positive below the baseline */
    float em_ascent;                /* the part of the em box that is above the baseline, in ems */
    float size_scale, baseline_shift; /* see texbake_font_options */
    double pixel_grid_units;          /* a pixel font's grid in font units; otherwise 0 */
    bool is_near_grid;          /* its outlines only approximate that grid; see pixel_grid.h */
    double pixel_grid_phase[2]; /* then, the x and y of a grid line, in cells */
    float weight;               /* the value of the `wght` axis; otherwise 0 */
    bool is_bold, is_italic;
    bool is_variable;
    bool is_cff;
    bool has_colr; /* COLR */
    bool has_svg;
    uint16_t palette; /* an index in CPAL */
    bool is_emoji;    /* in colour, with no letters */

    uint32_t cmap_cache[TXB_CMAP_CACHE_SIZE]; /* see cmap_cache.h */

    hb_set_t *vertical_form_inputs;          /* NULL until vertical_forms.c needs it */
    struct txb_glyph_extents *glyph_extents; /* NULL until glyph_extents.c needs it */

    /* These belong to blank_glyphs.c. */
    txb_cmap_entry nominal_glyphs[TXB_CMAP_CACHE_SIZE];
    txb_bytes charstring_index;    /* empty unless is_cff */
    hb_set_t *substitution_inputs; /* NULL until a blank glyph is found */
};

static inline bool txb_font_has_color(const texbake_font *font)
{
    return font->kind == TXB_FONT_COLOR_BITMAP || font->kind == TXB_FONT_IMAGES || font->has_colr ||
           font->has_svg;
}

bool txb_fonts_init(txb_fonts *fonts, txb_env *env);
void txb_fonts_deinit(txb_fonts *fonts);

/* `origin` names the bytes in messages, and may be NULL. */
texbake_font *txb_font_open(txb_fonts *fonts, const void *bytes, size_t size, const char *origin,
                            const texbake_font_options *options);
texbake_font *txb_font_open_file(txb_fonts *fonts, const char *path,
                                 const texbake_font_options *options);
/* Each image has `pixels`. */
texbake_font *txb_font_open_images(txb_fonts *fonts, const texbake_character_image *images,
                                   size_t count, const texbake_image_font_options *options);
void txb_font_close(texbake_font *font);

/* Opens font->face if it was deferred, as it is for a large CFF font. */
bool txb_font_load_face(texbake_font *font);

/* How a copy differs from its original. */
typedef struct txb_font_changes {
    const hb_variation_t *variations;
    size_t variation_count;
    int bitmap_size_index;
} txb_font_changes;

/* Opens the original's bytes again. The caller puts the copy in a list, which then owns it. */
texbake_font *txb_font_copy(txb_fonts *fonts, const texbake_font *original,
                            txb_font_changes changes);

/* FreeType may answer a failed allocation by doing without a table or hints, or by calling the font
 * damaged, and the face remembers that. So this follows each use of a face that may allocate, and
 * once false it stays so until txb_fonts_recover() has opened the face again. */
bool txb_font_check_memory(texbake_font *font);
bool txb_fonts_recover(txb_fonts *fonts);

/* The same check, and then of what FreeType returned on reading `what` from the font. */
bool txb_font_check(texbake_font *font, FT_Error error, const char *what);

/* txb_font_check() for an operation on `glyph`. */
bool txb_glyph_check(texbake_font *font, FT_Error error, uint32_t glyph);

/* Records that the font's unpacked data exceeds TEXBAKE_MAX_FILE_BYTES, and returns false. */
bool txb_font_fail_unpacked_size(const texbake_font *font);

/* Fails if the font's file is memory-mapped and has been modified in place, since reading it could
 * then fault. Call it before a public call first reads the font; only that check is a system call.
 */
bool txb_font_check_file(texbake_font *font);

#endif
