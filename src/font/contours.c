#include "font/contours.h"

#include FT_BITMAP_H

#include "base/array.h"
#include "base/math.h"
#include "font/cff.h"

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

typedef struct outline_builder {
    txb_env *env;
    TXB_ARRAY(FT_Vector) points;
    TXB_ARRAY(char) tags;
    TXB_ARRAY(short) ends;
    bool failed; /* HarfBuzz's callbacks cannot return an error */
} outline_builder;

static void add_point(outline_builder *builder, FT_Pos x, FT_Pos y, char tag)
{
    builder->failed = builder->failed ||
                      !TXB_PUSH(builder->env, &builder->points, (FT_Vector){x, y}) ||
                      !TXB_PUSH(builder->env, &builder->tags, tag);
}

static void end_contour(outline_builder *builder)
{
    builder->failed = builder->failed ||
                      !TXB_PUSH(builder->env, &builder->ends, (short)(builder->points.count - 1));
}

static void add_outline(outline_builder *builder, const FT_Outline *outline, FT_Pos factor)
{
    size_t count = (size_t)outline->n_points;
    builder->failed = builder->failed || !TXB_RESERVE(builder->env, &builder->points, count) ||
                      !TXB_RESERVE(builder->env, &builder->tags, count);
    for (int contour = 0, i = 0; contour < outline->n_contours; contour++) {
        for (; i <= outline->contours[contour]; i++)
            add_point(builder, outline->points[i].x * factor, outline->points[i].y * factor,
                      (char)FT_CURVE_TAG(outline->tags[i]));
        end_contour(builder);
    }
}

static bool finish_outline(outline_builder *builder, int flags, FT_Outline *outline)
{
    if (builder->failed)
        return false;
    if (builder->points.count > TXB_MAX_POINT_COUNT)
        return TXB_FAIL(builder->env, TEXBAKE_ERROR_LIMIT, "a glyph has more than %d points",
                        TXB_MAX_POINT_COUNT);
    /* Through void, because FreeType 2.13 changed the signedness of these fields. */
    *outline = (FT_Outline){
        .n_contours = (txb_point_count)builder->ends.count,
        .n_points = (txb_point_count)builder->points.count,
        .points = builder->points.items,
        .tags = (void *)builder->tags.items,
        .contours = (void *)builder->ends.items,
        .flags = flags,
    };
    return true;
}

bool txb_contours_join(txb_env *env, const FT_Outline *parts, size_t count, FT_Outline *joined)
{
    outline_builder builder = {.env = env};
    int flags = 0;
    for (size_t i = 0; i < count; i++) {
        add_outline(&builder, &parts[i], 1);
        flags |= parts[i].flags;
    }
    return finish_outline(&builder, flags, joined);
}

bool txb_contours_add_quadrilateral(txb_env *env, const FT_Vector corners[4], FT_Outline *outline)
{
    outline_builder builder = {.env = env};
    add_outline(&builder, outline, 1);
    for (size_t i = 0; i < 4; i++)
        add_point(&builder, corners[i].x, corners[i].y, FT_CURVE_TAG_ON);
    end_contour(&builder);
    return finish_outline(&builder, outline->flags, outline);
}

static void add_drawn_point(void *builder, float x, float y, char tag)
{
    const float max_coordinate = 1 << 24; /* a damaged glyph must not overflow an FT_Pos */
    add_point(
        builder,
        (FT_Pos)txb_round(TXB_CLAMP(x, -max_coordinate, max_coordinate) * TXB_STEPS_PER_FONT_UNIT),
        (FT_Pos)txb_round(TXB_CLAMP(y, -max_coordinate, max_coordinate) * TXB_STEPS_PER_FONT_UNIT),
        tag);
}

static void draw_to(hb_draw_funcs_t *functions, void *builder, hb_draw_state_t *state, float x,
                    float y, void *user)
{
    (void)functions, (void)state, (void)user;
    add_drawn_point(builder, x, y, FT_CURVE_TAG_ON);
}

static void draw_cubic(hb_draw_funcs_t *functions, void *builder, hb_draw_state_t *state, float x1,
                       float y1, float x2, float y2, float x, float y, void *user)
{
    add_drawn_point(builder, x1, y1, FT_CURVE_TAG_CUBIC);
    add_drawn_point(builder, x2, y2, FT_CURVE_TAG_CUBIC);
    draw_to(functions, builder, state, x, y, user);
}

static void draw_close(hb_draw_funcs_t *functions, void *builder, hb_draw_state_t *state,
                       void *user)
{
    (void)functions, (void)state, (void)user;
    end_contour(builder);
}

static void draw_with_harfbuzz(texbake_font *font, uint32_t glyph, outline_builder *builder)
{
    hb_draw_funcs_t **functions = &font->owner->draw_functions;
    if (!*functions) {
        *functions = hb_draw_funcs_create();
        hb_draw_funcs_set_move_to_func(*functions, draw_to, nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(*functions, draw_to, nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(*functions, draw_cubic, nullptr, nullptr);
        hb_draw_funcs_set_close_path_func(*functions, draw_close, nullptr, nullptr);
    }
    constexpr int INITIAL_POINT_CAPACITY = 256;
    builder->failed = !TXB_RESERVE(builder->env, &builder->points, INITIAL_POINT_CAPACITY) ||
                      !TXB_RESERVE(builder->env, &builder->tags, INITIAL_POINT_CAPACITY);
    hb_font_draw_glyph(font->unfiltered_hb_font, glyph, *functions, builder);
}

static void add_pixel_run(outline_builder *builder, FT_Pos left, FT_Pos right, FT_Pos top)
{
    const FT_Pos unit = TXB_STEPS_PER_FONT_UNIT;
    add_point(builder, left * unit, (top - 1) * unit, FT_CURVE_TAG_ON);
    add_point(builder, left * unit, top * unit, FT_CURVE_TAG_ON);
    add_point(builder, right * unit, top * unit, FT_CURVE_TAG_ON);
    add_point(builder, right * unit, (top - 1) * unit, FT_CURVE_TAG_ON);
    end_contour(builder);
}

static FT_Error trace_bitmap(FT_GlyphSlot slot, outline_builder *builder)
{
    if (!slot->bitmap.buffer) /* a BDF glyph may give a size and no pixels */
        return slot->bitmap.width && slot->bitmap.rows ? FT_Err_Invalid_File_Format : FT_Err_Ok;
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    FT_Error error = FT_Bitmap_Convert(slot->library, &slot->bitmap, &bytes, 1);
    int width = (int)bytes.width;
    for (int y = 0; !error && width && y < (int)bytes.rows; y++) {
        const uint8_t *row = bytes.buffer + y * bytes.pitch;
        for (int x = 0, start = 0; x <= width; x++) {
            if (x < width && 2 * row[x] >= bytes.num_grays)
                continue;
            if (x > start)
                add_pixel_run(builder, slot->bitmap_left + start, slot->bitmap_left + x,
                              slot->bitmap_top - y);
            start = x + 1;
        }
    }
    FT_Bitmap_Done(slot->library, &bytes);
    return error;
}

static bool load_with_freetype(texbake_font *font, uint32_t glyph, FT_Int32 flags, FT_Pos factor,
                               FT_Outline *outline)
{
    outline_builder builder = {.env = font->owner->env};
    FT_GlyphSlot slot = font->face->glyph;
    FT_Error error = FT_Load_Glyph(font->face, glyph, flags);
    if (!error && slot->format == FT_GLYPH_FORMAT_BITMAP)
        error = trace_bitmap(slot, &builder);
    else if (!error)
        add_outline(&builder, &slot->outline, factor);
    return txb_glyph_check(font, error, glyph) &&
           finish_outline(&builder, slot->outline.flags & FT_OUTLINE_OVERLAP, outline);
}

bool txb_contours_load(texbake_font *font, uint32_t glyph, FT_Outline *outline)
{
    if (!txb_font_check_file(font))
        return false;
    if (font->kind == TXB_FONT_IMAGES) {
        *outline = (FT_Outline){};
        return true;
    }
    if (font->kind == TXB_FONT_BITMAPS)
        return load_with_freetype(font, glyph, FT_LOAD_DEFAULT, 1, outline);

    /* FreeType always runs the instructions of a tricky font, which assemble its strokes, and they
     * need a size. At one pixel per font unit the result has the same units as an unscaled glyph.
     */
    if (!font->is_cff && FT_IS_TRICKY(font->face))
        return txb_contours_load_hinted(font, glyph, (float)font->units_per_em,
                                        FT_LOAD_TARGET_NORMAL, outline);

    /* HarfBuzz reads CFF three times faster, and FreeType hides the outlines of a color bitmap
     * font. HarfBuzz draws nothing for a damaged glyph, so FreeType gets a look at the blank ones.
     */
    if (font->is_cff || font->kind == TXB_FONT_COLOR_BITMAP) {
        outline_builder builder = {.env = font->owner->env};
        draw_with_harfbuzz(font, glyph, &builder);
        if (builder.failed || builder.points.count || font->kind == TXB_FONT_COLOR_BITMAP ||
            (font->is_face_deferred && txb_cff_may_be_blank(font->charstring_index, glyph)))
            return finish_outline(&builder, 0, outline);
    }
    return txb_font_load_face(font) &&
           load_with_freetype(font, glyph, FT_LOAD_NO_SCALE, TXB_STEPS_PER_FONT_UNIT, outline);
}

bool txb_contours_load_hinted(texbake_font *font, uint32_t glyph, float size, FT_Int32 target,
                              FT_Outline *outline)
{
    if (!txb_font_check_file(font) || !txb_font_load_face(font))
        return false;
    FT_Error error = FT_Set_Char_Size(font->face, 0, (FT_F26Dot6)txb_round(size * 64.0), 0, 0);
    return txb_glyph_check(font, error, glyph) &&
           load_with_freetype(font, glyph, FT_LOAD_NO_BITMAP | target, 1, outline);
}
