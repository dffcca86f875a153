/* This file only forwards HarfBuzz's callbacks, so that a build on any version compiles and tests
 * the rest. */
#include "glyph/colr_paint.h"

#include <hb-ot.h>

#include "font/colr.h"
#include "glyph/paint_builder.h"

#if HB_VERSION_ATLEAST(7, 0, 0)

static_assert((unsigned)HB_PAINT_COMPOSITE_MODE_HSL_LUMINOSITY == (unsigned)TXB_BLEND_LUMINOSITY &&
              (unsigned)HB_PAINT_EXTEND_REFLECT == (unsigned)TXB_EXTEND_REFLECT);

static void push_transform(hb_paint_funcs_t *, void *builder, float xx, float yx, float xy,
                           float yy, float dx, float dy, void *)
{
    txb_paint_push_transform(builder, (txb_transform){xx, yx, xy, yy, dx, dy});
}

static void push_glyph_clip(hb_paint_funcs_t *, void *builder, hb_codepoint_t glyph, hb_font_t *,
                            void *)
{
    txb_paint_push_glyph_clip(builder, glyph);
}

static void push_rectangle_clip(hb_paint_funcs_t *, void *builder, float min_x, float min_y,
                                float max_x, float max_y, void *)
{
    txb_paint_push_rectangle_clip(builder, (txb_point){min_x, min_y}, (txb_point){max_x, max_y});
}

static void pop_state(hb_paint_funcs_t *, void *builder, void *)
{
    txb_paint_pop_state(builder);
}

static void push_group(hb_paint_funcs_t *, void *builder, void *)
{
    txb_paint_push_group(builder);
}

static void pop_group(hb_paint_funcs_t *, void *builder, hb_paint_composite_mode_t mode, void *)
{
    txb_paint_pop_group(builder, (txb_blend_mode)mode);
}

static texbake_color convert_color(hb_color_t color)
{
    return (texbake_color){hb_color_get_red(color), hb_color_get_green(color),
                           (uint8_t)hb_color_get_blue(color), hb_color_get_alpha(color)};
}

static void fill_solid(hb_paint_funcs_t *, void *builder, hb_bool_t, hb_color_t color, void *)
{
    txb_paint_fill_solid(builder, convert_color(color));
}

static txb_color_line read_color_line(hb_color_line_t *line,
                                      txb_color_stop stops[TXB_MAX_PAINT_STOP_COUNT])
{
    hb_color_stop_t source[TXB_MAX_PAINT_STOP_COUNT];
    unsigned read_count = TXB_MAX_PAINT_STOP_COUNT;
    unsigned stop_count = hb_color_line_get_color_stops(line, 0, &read_count, source);
    for (unsigned i = 0; i < read_count; i++) {
        texbake_color color = convert_color(source[i].color);
        stops[i] = (txb_color_stop){source[i].offset, {color.r, color.g, color.b, color.a}};
    }
    /* The specification treats an unknown mode as padding. */
    unsigned mode = hb_color_line_get_extend(line);
    return (txb_color_line){stops, stop_count,
                            mode <= TXB_EXTEND_REFLECT ? (txb_extend_mode)mode : TXB_EXTEND_PAD};
}

static void fill_linear(hb_paint_funcs_t *, void *builder, hb_color_line_t *line, float x0,
                        float y0, float x1, float y1, float x2, float y2, void *)
{
    txb_color_stop stops[TXB_MAX_PAINT_STOP_COUNT];
    txb_paint_fill_linear(builder, read_color_line(line, stops), (txb_point){x0, y0},
                          (txb_point){x1, y1}, (txb_point){x2, y2});
}

static void fill_radial(hb_paint_funcs_t *, void *builder, hb_color_line_t *line, float x0,
                        float y0, float r0, float x1, float y1, float r1, void *)
{
    txb_color_stop stops[TXB_MAX_PAINT_STOP_COUNT];
    txb_paint_fill_radial(builder, read_color_line(line, stops), (txb_point){x0, y0}, r0,
                          (txb_point){x1, y1}, r1);
}

static void fill_sweep(hb_paint_funcs_t *, void *builder, hb_color_line_t *line, float x, float y,
                       float start_angle, float end_angle, void *)
{
    txb_color_stop stops[TXB_MAX_PAINT_STOP_COUNT];
    txb_paint_fill_sweep(builder, read_color_line(line, stops), (txb_point){x, y},
                         (txb_gradient_sweep){start_angle, end_angle});
}

static hb_paint_funcs_t *create_paint_functions(void)
{
    hb_paint_funcs_t *functions = hb_paint_funcs_create();
    hb_paint_funcs_set_push_transform_func(functions, push_transform, nullptr, nullptr);
    hb_paint_funcs_set_pop_transform_func(functions, pop_state, nullptr, nullptr);
    hb_paint_funcs_set_push_clip_glyph_func(functions, push_glyph_clip, nullptr, nullptr);
    hb_paint_funcs_set_push_clip_rectangle_func(functions, push_rectangle_clip, nullptr, nullptr);
    hb_paint_funcs_set_pop_clip_func(functions, pop_state, nullptr, nullptr);
    hb_paint_funcs_set_push_group_func(functions, push_group, nullptr, nullptr);
    hb_paint_funcs_set_pop_group_func(functions, pop_group, nullptr, nullptr);
    hb_paint_funcs_set_color_func(functions, fill_solid, nullptr, nullptr);
    hb_paint_funcs_set_linear_gradient_func(functions, fill_linear, nullptr, nullptr);
    hb_paint_funcs_set_radial_gradient_func(functions, fill_radial, nullptr, nullptr);
    hb_paint_funcs_set_sweep_gradient_func(functions, fill_sweep, nullptr, nullptr);
    return functions;
}

static bool traverse_graph(txb_paint_builder *builder, uint32_t id, texbake_color foreground)
{
    const texbake_font *font = builder->font;
    if (!hb_ot_color_glyph_has_paint(hb_font_get_face(font->hb_font), id))
        return TXB_FAIL(builder->env, TEXBAKE_ERROR_DATA,
                        "%s is damaged: its COLR table is invalid", font->name);
    hb_paint_funcs_t *functions = create_paint_functions();
    if (functions == hb_paint_funcs_get_empty())
        return TXB_FAIL_MEMORY(builder->env);
    hb_font_paint_glyph(font->unfiltered_hb_font, id, functions, builder, font->palette,
                        HB_COLOR(foreground.b, foreground.g, foreground.r, 255));
    hb_paint_funcs_destroy(functions);
    return !builder->has_failed;
}

#else

static bool traverse_graph(txb_paint_builder *builder, uint32_t, texbake_color)
{
    return TXB_FAIL(builder->env, TEXBAKE_ERROR_UNSUPPORTED,
                    "%s holds COLRv1 colour glyphs, which need HarfBuzz 7 or later, and this build "
                    "has " HB_VERSION_STRING "; use a release build of texbake, which "
                    "scripts/release makes",
                    builder->font->name);
}

#endif

bool txb_colr_build_paint_tree(const txb_glyph_source *source, uint32_t id, double x_offset,
                               txb_paint_list *tree)
{
    texbake_font *font = source->scaled_font.font;
    txb_paint_builder builder = txb_paint_builder_create(font, source->scaled_font.scale, x_offset);
    size_t fill_count = 0;
    if (!txb_colr_count_fills(font, id, &fill_count) ||
        !traverse_graph(&builder, id, source->foreground))
        return false;
    if (builder.fill_count < fill_count)
        return TXB_FAIL(builder.env, TEXBAKE_ERROR_UNSUPPORTED,
                        "HarfBuzz %s painted %zu of the %zu fills of glyph %u of %s; the glyph is "
                        "invalid, or needs the higher limits of a release build of texbake",
                        hb_version_string(), builder.fill_count, fill_count, (unsigned)id,
                        font->name);
    return txb_paint_builder_finish(&builder, tree);
}
