#include "glyph/color_glyph.h"

#include "font/colr.h"
#include "font/contours.h"
#include "font/ft_font_funcs.h"
#include "glyph/bitmap_glyph.h"
#include "glyph/colr_paint.h"
#include "glyph/resize.h"

#include FT_COLOR_H
#include <hb-ot.h>

/* FreeType's colour bitmaps are premultiplied BGRA. */
static txb_glyph_image *scale_bitmap(txb_env *env, FT_GlyphSlot slot, double scale)
{
    const FT_Bitmap *bitmap = &slot->bitmap;
    int left = (int)txb_round(slot->bitmap_left * scale);
    int top = (int)-txb_round(slot->bitmap_top * scale);
    int width = (int)TXB_CLAMP(txb_round(bitmap->width * scale), 1, TEXBAKE_MAX_IMAGE_SIDE + 1);
    int height = (int)TXB_CLAMP(txb_round(bitmap->rows * scale), 1, TEXBAKE_MAX_IMAGE_SIDE + 1);
    txb_glyph_image *image =
        txb_glyph_image_create(env, (txb_box){left, top, left + width, top + height}, 4);
    if (!image || !txb_resize(env, bitmap->buffer, (int)bitmap->width, (int)bitmap->rows,
                              bitmap->pitch, image->pixels, width, height, image->stride,
                              scale == 1 ? TXB_FILTER_AREA : TXB_FILTER_SMOOTH))
        return nullptr;
    for (size_t i = 0; i < (size_t)image->stride * (size_t)height; i += 4) {
        uint8_t blue = image->pixels[i];
        image->pixels[i] = image->pixels[i + 2];
        image->pixels[i + 2] = blue;
    }
    return txb_glyph_image_trim(env, image);
}

static bool convert_bitmap(txb_env *env, FT_GlyphSlot slot, double scale,
                           txb_glyph_image **color_glyph)
{
    if (slot->format != FT_GLYPH_FORMAT_BITMAP || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA ||
        !slot->bitmap.width || !slot->bitmap.rows)
        return true;
    *color_glyph = scale_bitmap(env, slot, scale);
    return *color_glyph;
}

/* The smallest that is large enough, or else the largest. */
static int choose_bitmap_size(FT_Face face, float size)
{
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        float best_size = (float)txb_get_bitmap_size(face, best);
        float candidate_size = (float)txb_get_bitmap_size(face, i);
        if (best_size < size ? candidate_size > best_size
                             : candidate_size >= size && candidate_size < best_size)
            best = i;
    }
    return best;
}

static bool draw_bitmap(txb_env *env, const txb_scaled_font *scaled_font, uint32_t id,
                        txb_glyph_image **color_glyph)
{
    FT_Face face = scaled_font->font->face;
    int index = choose_bitmap_size(face, scaled_font->size);
    FT_Error error = FT_Select_Size(face, index);
    error = error ? error : FT_Load_Glyph(face, id, FT_LOAD_COLOR);
    if (error == FT_Err_Missing_Bitmap || error == FT_Err_Invalid_Argument)
        return txb_font_check_memory(
            scaled_font->font);          /* a space, or an outline among the pictures */
    if (error == FT_Err_Array_Too_Large) /* FreeType 2.14 says so before it asks for the memory */
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "a picture in %s unpacks to more than the limit of %d MiB",
                        scaled_font->font->name, TEXBAKE_MAX_FILE_BYTES >> 20);
    return txb_glyph_check(scaled_font->font, error, id) &&
           convert_bitmap(env, face->glyph,
                          (double)scaled_font->size / txb_get_bitmap_size(face, index),
                          color_glyph);
}

static bool draw_layers(txb_env *env, const txb_glyph_source *source, uint32_t id,
                        txb_glyph_image **color_glyph)
{
    FT_Face face = source->scaled_font.font->face;
    texbake_color color = source->foreground;
    FT_Palette_Set_Foreground_Color(face, (FT_Color){color.b, color.g, color.r, 255});
    FT_UShort palette = source->scaled_font.font->palette;
    FT_Error error = palette ? FT_Palette_Select(face, palette, nullptr) : FT_Err_Ok;
    error = error ? error
                  : FT_Set_Char_Size(face, 0, (FT_F26Dot6)txb_ceil(source->scaled_font.size * 64.0),
                                     0, 0);
    error = error ? error
                  : FT_Load_Glyph(face, id, FT_LOAD_COLOR | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    error = error ? error : FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL);
    if (txb_glyph_check(source->scaled_font.font, error, id))
        return convert_bitmap(env, face->glyph, 1, color_glyph);
    if (env->status == TEXBAKE_ERROR_LIMIT) /* on FreeType's memory, which the layers have filled */
        txb_record_failure(env, TEXBAKE_ERROR_LIMIT,
                           "a colour glyph of %s is too large to draw at size %g",
                           source->scaled_font.font->name, (double)source->scaled_font.size);
    return false;
}

static bool has_layers(const texbake_font *font, uint32_t id)
{
    return font->has_colr &&
           hb_ot_color_glyph_get_layers(hb_font_get_face(font->hb_font), id, 0, nullptr, nullptr);
}

/* Without the paint API, a glyph's COLRv0 layers or the outline of the missing-glyph box serve in
 * place of its paint graph. */
static bool uses_paint_graph(const txb_glyph_source *source, uint32_t id)
{
    const texbake_font *font = source->scaled_font.font;
    return font->has_colr && font->kind == TXB_FONT_OUTLINES && !source->icon &&
           !source->rule.thickness && txb_colr_has_paint_graph(font, id) &&
           (TXB_HAS_PAINT_API || (id && !has_layers(font, id)));
}

static bool is_svg(const texbake_font *font, uint32_t id)
{
    hb_blob_t *document = hb_ot_color_glyph_reference_svg(hb_font_get_face(font->hb_font), id);
    bool exists = hb_blob_get_length(document) > 0;
    hb_blob_destroy(document);
    return exists;
}

bool txb_color_glyph_draw(txb_env *env, const txb_glyph_source *source, uint32_t id,
                          unsigned subpixel_offset, txb_glyph_image **color_glyph)
{
    const texbake_font *font = source->scaled_font.font;
    *color_glyph = nullptr;
    txb_bitmap_glyph bitmap;
    if (txb_bitmap_glyph_find(source, id, &bitmap))
        return (*color_glyph = txb_bitmap_glyph_draw(env, &bitmap)) != nullptr;
    if (source->rule.thickness)
        return true;
    if (font->kind == TXB_FONT_COLOR_BITMAP)
        return draw_bitmap(env, &source->scaled_font, id, color_glyph);
    if (uses_paint_graph(source, id)) {
        txb_paint_list tree;
        return txb_colr_build_paint_tree(source, id, (double)subpixel_offset / TXB_SUBPIXEL_COUNT,
                                         &tree) &&
               (*color_glyph = txb_paint_tree_draw(source->scaled_font.font, &tree)) != nullptr;
    }
    if (has_layers(font, id))
        return draw_layers(env, source, id, color_glyph);
    return !id || !font->has_svg || !is_svg(font, id) ||
           TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                    "%s holds OpenType SVG colour glyphs, which texbake cannot draw; use a CBDT, "
                    "sbix or COLR build of the font",
                    font->name);
}

static bool look_up_box(const txb_scaled_font *scaled_font, uint32_t id, txb_box *box)
{
    hb_glyph_extents_t extents;
    if (scaled_font->font->kind != TXB_FONT_COLOR_BITMAP ||
        !hb_font_get_glyph_extents(scaled_font->font->hb_font, id, &extents))
        return false;
    const double max_coordinate = TEXBAKE_MAX_IMAGE_SIDE;
    double edges[] = {extents.x_bearing, -(double)extents.y_bearing,
                      (double)extents.x_bearing + extents.width,
                      -(double)extents.y_bearing - extents.height};
    for (size_t i = 0; i < TXB_COUNT(edges); i++)
        edges[i] = TXB_CLAMP(edges[i] * scaled_font->scale, -max_coordinate, max_coordinate);
    *box = (txb_box){(int)txb_floor(edges[0]), (int)txb_floor(edges[1]), (int)txb_ceil(edges[2]),
                     (int)txb_ceil(edges[3])};
    return !txb_box_is_empty(*box);
}

bool txb_color_glyph_get_bounds(txb_env *env, const txb_glyph_source *source, uint32_t id,
                                bool *is_color_glyph, txb_box *box)
{
    if (uses_paint_graph(source, id)) {
        txb_paint_list tree = {};
        *is_color_glyph = txb_colr_build_paint_tree(source, id, 0, &tree);
        *box = tree.box;
        box->right += !txb_box_is_empty(*box); /* for the subpixel offsets */
        return *is_color_glyph;
    }
    txb_bitmap_glyph bitmap = {};
    bool is_bitmap = txb_bitmap_glyph_find(source, id, &bitmap);
    *box = bitmap.box;
    *is_color_glyph =
        is_bitmap || (!source->rule.thickness && look_up_box(&source->scaled_font, id, box));
    txb_glyph_image *color_glyph = nullptr;
    if (!*is_color_glyph && !txb_color_glyph_draw(env, source, id, 0, &color_glyph))
        return false;
    if (color_glyph) {
        *is_color_glyph = true;
        *box = color_glyph->box;
    }
    return true;
}
