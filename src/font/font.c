#include "font/font.h"

#include <stdio.h>
#include <string.h>

#include FT_FONT_FORMATS_H
#include FT_MODULE_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ot.h>

#include "base/math.h"
#include "base/memory.h"
#include "font/axes.h"
#include "font/blank_glyphs.h"
#include "font/cff.h"
#include "font/cmap_cache.h"
#include "font/colr.h"
#include "font/font_metrics.h"
#include "font/ft_font_funcs.h"
#include "font/image_font.h"
#include "font/pixel_grid.h"
#include "font/sfnt.h"

bool txb_fonts_init(txb_fonts *fonts, txb_env *env)
{
    *fonts = (txb_fonts){.env = env};
    txb_freetype_memory_init(&fonts->memory, &env->allocator);
    /* Unlike FT_Init_FreeType(), this takes no settings from the environment. */
    if (FT_New_Library(&fonts->memory.hooks, &fonts->freetype))
        return TXB_FAIL_MEMORY(env);
    FT_Add_Default_Modules(fonts->freetype);
    return !fonts->memory.allocation_error || TXB_FAIL_MEMORY(env);
}

void txb_fonts_deinit(txb_fonts *fonts)
{
    while (fonts->first)
        txb_font_close(fonts->first);
    hb_draw_funcs_destroy(fonts->draw_functions);
    FT_Done_Library(fonts->freetype);
}

static bool set_name(texbake_font *font, const char *name)
{
    txb_env *env = font->owner->env;
    char *copy = txb_heap_allocate(env, strlen(name) + 1);
    if (!copy)
        return false;
    txb_release(&env->allocator, font->name);
    font->name = memcpy(copy, name, strlen(name) + 1);
    return true;
}

static void free_instance(texbake_font *font)
{
    txb_env *env = font->owner->env;
    hb_font_destroy(font->hb_font);
    hb_set_destroy(font->substitution_inputs);
    hb_set_destroy(font->vertical_form_inputs);
    txb_release(&env->allocator, font->glyph_extents);
    FT_Done_Face(font->face);
    txb_file_close(env, &font->file);
    txb_release(&env->allocator, font->unpacked);
    txb_release(&env->allocator, font->name);
    txb_release(&env->allocator, font);
}

static void free_font(texbake_font *font)
{
    while (font->instances) {
        texbake_font *instance = font->instances;
        font->instances = instance->next;
        free_instance(instance);
    }
    free_instance(font);
}

static texbake_font *create_font(txb_fonts *fonts, const void *bytes, size_t size, const char *name)
{
    texbake_font *font = txb_heap_allocate(fonts->env, sizeof *font);
    if (!font)
        return nullptr;
    *font = (texbake_font){.owner = fonts,
                           .root = font,
                           .serial = ++fonts->last_serial,
                           .bytes = bytes,
                           .size = size,
                           .size_scale = 1};
    if (set_name(font, name))
        return font;
    free_font(font);
    return nullptr;
}

void txb_font_close(texbake_font *font)
{
    texbake_font **link = &font->owner->first;
    while (*link != font)
        link = &(*link)->next;
    *link = font->next;
    free_font(font);
}

static bool has_signature(const texbake_font *font, const char *signature)
{
    size_t length = strlen(signature);
    return font->size >= length && memcmp(font->bytes, signature, length) == 0;
}

static FT_Error create_face(texbake_font *font, int index)
{
    FT_Done_Face(font->face);
    font->face = nullptr;
    return FT_New_Memory_Face(font->owner->freetype, font->bytes, (FT_Long)font->size, index,
                              &font->face);
}

/* Explains why FreeType rejected a complete WOFF2 file, and is true for any other file. FreeType
 * 2.12 rejects some valid ones, with the same error as for corrupt data. */
static bool check_woff2_support(const texbake_font *font, FT_Error error)
{
    constexpr int FILE_SIZE_OFFSET = 8;
    if (!has_signature(font, "wOF2") ||
        txb_bytes_u32((txb_bytes){font->bytes, font->size}, FILE_SIZE_OFFSET) != font->size)
        return true;
#ifdef FT_CONFIG_OPTION_USE_BROTLI
    const char *reason = "cannot unpack";
#else
    const char *reason = "was built without Brotli and cannot unpack";
#endif
    return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_UNSUPPORTED,
                    "%s is a WOFF2 file that FreeType %d.%d %s (error %d); use the font's TTF, "
                    "OTF or WOFF file",
                    font->name, FREETYPE_MAJOR, FREETYPE_MINOR, reason, error);
}

static bool open_face(texbake_font *font)
{
    constexpr int MAX_FACES = 0xFFFF; /* FreeType reads higher bits as a named instance */
    bool is_valid_index = font->face_index >= 0 && font->face_index <= MAX_FACES;
    FT_Error error = is_valid_index ? create_face(font, font->face_index) : FT_Err_Invalid_Argument;
    if (!txb_font_check_memory(font))
        return false;
    if (!error)
        return true;
    if (font->face_index && !create_face(font, 0) && txb_font_check_memory(font) &&
        (!is_valid_index || font->face_index >= font->face->num_faces))
        return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_ARGUMENT,
                        "%s has no face %d; its faces are 0 to %ld", font->name, font->face_index,
                        font->face->num_faces - 1);
    return check_woff2_support(font, error) && txb_font_check(font, error, "its tables");
}

/* HarfBuzz cannot read WOFF, so both libraries get the font that FreeType unpacks from it. */
static bool unpack_woff(texbake_font *font)
{
    if (!has_signature(font, "wOF"))
        return true;
    FT_ULong size = 0;
    FT_Error error = FT_Load_Sfnt_Table(font->face, 0, 0, nullptr, &size);
    if (!error && !(font->unpacked = txb_heap_allocate(font->owner->env, size)))
        return false;
    if (error || (error = FT_Load_Sfnt_Table(font->face, 0, 0, font->unpacked, &size)))
        return txb_font_check(font, error, "its packed tables");
    font->bytes = font->unpacked;
    font->size = size;
    font->face_index = 0;
    return open_face(font);
}

static bool create_opentype_hb_font(texbake_font *font)
{
    hb_blob_t *blob = hb_blob_create((const char *)font->bytes, (unsigned)font->size,
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t *face = hb_face_create(blob, (unsigned)font->face_index);
    font->hb_font = hb_font_create(face);
    font->units_per_em = (int)hb_face_get_upem(face);
    font->has_svg = hb_ot_color_has_svg(face);
    font->has_colr = txb_sfnt_get_table(font, HB_TAG('C', 'O', 'L', 'R')).size > 0;
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font->hb_font != hb_font_get_empty() || TXB_FAIL_MEMORY(font->owner->env);
}

static bool choose_kind(texbake_font *font)
{
    FT_Face face = font->face;
    if (FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face))
        font->kind = TXB_FONT_COLOR_BITMAP;
    else if (FT_IS_SCALABLE(face))
        font->kind = TXB_FONT_OUTLINES;
    else if (FT_HAS_FIXED_SIZES(face))
        font->kind = TXB_FONT_BITMAPS;
    else
        return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_DATA,
                        "%s is damaged: it has neither outlines nor bitmaps", font->name);
    (void)snprintf(font->family, sizeof font->family, "%s",
                   face->family_name ? face->family_name : "");
    font->is_bold = face->style_flags & FT_STYLE_FLAG_BOLD;
    font->is_italic = face->style_flags & FT_STYLE_FLAG_ITALIC;
    font->is_variable = FT_IS_SFNT(face) && FT_HAS_MULTIPLE_MASTERS(face);
    font->is_cff =
        FT_IS_SFNT(face) && strcmp(FT_Get_Font_Format(face), "CFF") == 0 &&
        !txb_sfnt_get_table(font, HB_TAG('g', 'l', 'y', 'f')).size; /* HarfBuzz would prefer that */
    return true;
}

static bool create_hb_font(texbake_font *font, int bitmap_size_index)
{
    if (!choose_kind(font))
        return false;
    if (FT_IS_SFNT(font->face) && font->kind != TXB_FONT_BITMAPS)
        return create_opentype_hb_font(font);
    return txb_ft_font_funcs_init(font, bitmap_size_index);
}

bool txb_font_load_face(texbake_font *font)
{
    return font->face || open_face(font);
}

static bool has_table(const texbake_font *font, const char *tag)
{
    return txb_sfnt_get_table(font, hb_tag_from_string(tag, -1)).size > 0;
}

/* FreeType takes as long to open a CJK font in CFF as all the rest of a first label takes, and
 * HarfBuzz can read such a font alone unless it is hinted. */
static bool can_defer_face(const texbake_font *font)
{
    constexpr size_t MIN_CFF_SIZE = 1 << 20;
    static const char *const freetype_tables[] = {"glyf", "fvar", "EBLC", "CBLC",
                                                  "sbix", "COLR", "SVG"};
    for (size_t i = 0; i < TXB_COUNT(freetype_tables); i++) {
        if (has_table(font, freetype_tables[i]))
            return false;
    }
    return txb_sfnt_get_table(font, HB_TAG('C', 'F', 'F', ' ')).size >= MIN_CFF_SIZE &&
           txb_cff_find_charstring_index(font).size && has_table(font, "OS/2") &&
           has_table(font, "head") && has_table(font, "hmtx") && has_table(font, "cmap");
}

/* Reads the family and the style flags by FreeType's rules. */
static bool init_without_face(texbake_font *font)
{
    enum { SELECTION_OFFSET = 62, ITALIC = 1, BOLD = 1 << 5, WWS = 1 << 8, OBLIQUE = 1 << 9 };
    unsigned selection =
        txb_bytes_u16(txb_sfnt_get_table(font, HB_TAG('O', 'S', '/', '2')), SELECTION_OFFSET);
    font->kind = TXB_FONT_OUTLINES;
    font->is_cff = font->is_face_deferred = true;
    font->is_bold = selection & BOLD;
    font->is_italic = selection & (ITALIC | OBLIQUE);
    if (!create_opentype_hb_font(font))
        return false;
    const hb_ot_name_id_t ids[] = {HB_OT_NAME_ID_WWS_FAMILY, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY,
                                   HB_OT_NAME_ID_FONT_FAMILY};
    for (size_t i = selection & WWS ? 1 : 0; i < TXB_COUNT(ids) && !font->family[0]; i++) {
        unsigned capacity = sizeof font->family;
        hb_ot_name_get_utf8(hb_font_get_face(font->hb_font), ids[i], HB_LANGUAGE_INVALID, &capacity,
                            font->family);
    }
    return true;
}

static bool open_tables(texbake_font *font, int bitmap_size_index)
{
    if (can_defer_face(font))
        return init_without_face(font);
    return open_face(font) && unpack_woff(font) && create_hb_font(font, bitmap_size_index);
}

static bool analyze_font(texbake_font *font)
{
    font->unfiltered_hb_font = font->hb_font;
    txb_font_read_metrics(font);
    bool has_color = font->kind == TXB_FONT_COLOR_BITMAP || font->has_colr || font->has_svg;
    font->is_emoji =
        has_color && !txb_font_has_code_point(font, 'A') && !txb_font_has_code_point(font, 'a');
    return (has_color || txb_font_hide_blank_glyphs(font)) && txb_pixel_grid_detect(font);
}

static bool load_font(texbake_font *font, const texbake_font_options *options)
{
    txb_env *env = font->owner->env;
    if (font->size > TEXBAKE_MAX_FILE_BYTES)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %d MiB",
                        font->name, TEXBAKE_MAX_FILE_BYTES >> 20);
    if (!font->size)
        return TXB_FAIL(env, TEXBAKE_ERROR_DATA, "%s is empty", font->name);
    constexpr int UNPACKED_SIZE = 16; /* its offset in the header of either version */
    if (has_signature(font, "wOF") &&
        txb_bytes_u32((txb_bytes){font->bytes, font->size}, UNPACKED_SIZE) > TEXBAKE_MAX_FILE_BYTES)
        return txb_font_fail_unpacked_size(font);
    font->face_index = options->face;
    return txb_font_set_adjustments(font, options) && txb_sfnt_check_complete(font) &&
           open_tables(font, 0) && txb_axes_set_from_text(font, options->variations) &&
           txb_colr_select_palette(font, options->palette) && analyze_font(font);
}

texbake_font *txb_font_open(txb_fonts *fonts, const void *bytes, size_t size, const char *origin,
                            const texbake_font_options *options)
{
    const texbake_font_options defaults = {};
    options = options ? options : &defaults;
    const char *name = options->name ? options->name : origin;
    texbake_font *font = create_font(fonts, bytes, size, name ? name : "the font in memory");
    if (!font)
        return nullptr;
    if (!load_font(font, options) || (!name && font->family[0] && !set_name(font, font->family))) {
        free_font(font);
        return nullptr;
    }
    font->next = fonts->first;
    fonts->first = font;
    return font;
}

texbake_font *txb_font_open_file(txb_fonts *fonts, const char *path,
                                 const texbake_font_options *options)
{
    txb_file file;
    if (!txb_file_open_long_lived(fonts->env, path, TEXBAKE_MAX_FILE_BYTES, &file))
        return nullptr;
    texbake_font *font = txb_font_open(fonts, file.bytes, file.size, path, options);
    if (font)
        font->file = file;
    else
        txb_file_close(fonts->env, &file);
    return font;
}

texbake_font *txb_font_open_images(txb_fonts *fonts, const texbake_character_image *images,
                                   size_t count, const texbake_image_font_options *options)
{
    texbake_font *font = create_font(fonts, nullptr, 0, options->name ? options->name : "images");
    if (!font)
        return nullptr;
    font->images = font->unpacked = txb_image_set_create(fonts->env, images, count, options);
    if (!font->images || !txb_image_font_init(font)) {
        free_font(font);
        return nullptr;
    }
    font->next = fonts->first;
    fonts->first = font;
    return font;
}

texbake_font *txb_font_copy(txb_fonts *fonts, const texbake_font *original,
                            txb_font_changes changes)
{
    texbake_font *font = create_font(fonts, original->bytes, original->size, original->name);
    if (!font)
        return nullptr;
    font->palette = original->palette;
    font->face_index = original->face_index;
    font->images = original->images;
    font->size_scale = original->size_scale;
    font->baseline_shift = original->baseline_shift;
    if (font->images
            ? txb_image_font_init(font)
            : open_tables(font, changes.bitmap_size_index) &&
                  txb_axes_set(font, original, changes.variations, changes.variation_count) &&
                  analyze_font(font))
        return font;
    free_font(font);
    return nullptr;
}

static bool reopen_face(texbake_font *font)
{
    if (!font->allocation_error || !txb_font_check_file(font)) /* its next use reports that */
        return true;
    int bitmap_size_index = font->kind == TXB_FONT_BITMAPS ? (int)font->instance_id : 0;
    texbake_font *copy = txb_font_copy(font->owner, font,
                                       (txb_font_changes){.bitmap_size_index = bitmap_size_index});
    if (!copy)
        return false;
    FT_Face stale_face = font->face;
    font->face = copy->face;
    font->allocation_error = TEXBAKE_OK;
    copy->face = stale_face;
    free_font(copy);
    return true;
}

bool txb_fonts_recover(txb_fonts *fonts)
{
    for (texbake_font *font = fonts->first; font; font = font->next) {
        if (!reopen_face(font))
            return false;
        for (texbake_font *instance = font->instances; instance; instance = instance->next) {
            if (!reopen_face(instance))
                return false;
        }
    }
    fonts->needs_recovery = false;
    return true;
}
