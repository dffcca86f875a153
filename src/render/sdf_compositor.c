#include "render/sdf_compositor.h"

#include "base/map.h"
#include "glyph/sdf_glyph.h"
#include "render/kernels.h"
#include "sdf/scene.h"

/* Loads each distinct glyph once for each subpixel offset, and leaves out blank ones. */
static bool build_scene(txb_env *env, const txb_display_list *display_list, texbake_type type,
                        txb_sdf_scene *scene)
{
    TXB_ARRAY(FT_Outline) outlines = {};
    TXB_ARRAY(txb_sdf_instance) instances = {};
    txb_map number_by_glyph = {};
    if (!TXB_RESERVE(env, &outlines, 1))
        return false;
    for (size_t i = 0; i < display_list->instance_count; i++) {
        const txb_glyph_instance *instance = &txb_display_list_get_instances(display_list)[i];
        txb_glyph_source source = display_list->brushes[instance->brush].source;
        const uint64_t key[] = {source.key.low, source.key.high, instance->id,
                                instance->subpixel_offset};
        size_t number = outlines.count + 1;
        if (!txb_map_add(env, &number_by_glyph, txb_hash(key, sizeof key), &number))
            return false;
        if (number > outlines.count) {
            FT_Outline outline;
            source.type = type;
            if (!txb_glyph_path_load(env, &source, instance->id, &outline) ||
                !TXB_PUSH(env, &outlines, outline))
                return false;
            FT_Outline_Translate(
                &outline, instance->subpixel_offset * (TXB_STEPS_PER_PIXEL / TXB_SUBPIXEL_COUNT),
                0);
            if (source.is_rotated)
                FT_Outline_Transform(&outline, &(FT_Matrix){0, 1 << 16, -(1 << 16), 0});
        }
        txb_sdf_instance scene_instance = {(uint32_t)number - 1, instance->x, instance->y};
        if (outlines.items[number - 1].n_points && !TXB_PUSH(env, &instances, scene_instance))
            return false;
    }
    *scene = (txb_sdf_scene){outlines.items, outlines.count, instances.items, instances.count};
    return true;
}

/* One image has no way to say which of its texels are distances. */
static bool check_no_color_glyphs(txb_glyph_cache *glyphs, const txb_display_list *display_list)
{
    for (size_t i = 0; display_list->has_color_glyphs && i < display_list->instance_count; i++) {
        txb_glyph_request request = txb_get_glyph_request(
            display_list->brushes, &txb_display_list_get_instances(display_list)[i],
            (txb_dilation){});
        const txb_glyph_image *image = txb_glyph_cache_get(glyphs, request);
        if (!image)
            return false;
        if (image->channels > 1) {
            txb_sdf_reject_color_glyph(glyphs->env, request.source);
            return false;
        }
    }
    return true;
}

bool txb_composite_sdf(txb_glyph_cache *glyphs, const txb_display_list *display_list,
                       const texbake_style *style, uint8_t *pixels, ptrdiff_t stride)
{
    txb_env *env = glyphs->env;
    if (!check_no_color_glyphs(glyphs, display_list))
        return false;
    txb_sdf field = {.type = style->type,
                     .range = style->range,
                     .box = {0, 0, display_list->metrics.width, display_list->metrics.height}};
    size_t width = (size_t)field.box.right;
    field.stride = field.type == TEXBAKE_TYPE_SDF ? width : 4 * width;
    /* Drawing reads texels back, and `pixels` may be write-only. */
    field.texels = txb_scratch_allocate(env, (size_t)field.box.bottom, field.stride);
    txb_sdf_scene scene;
    if (!field.texels || !build_scene(env, display_list, field.type, &scene) ||
        !txb_sdf_draw_scene(env, &scene, &field))
        return false;
    for (int y = 0; y < field.box.bottom; y++) {
        const uint8_t *row = field.texels + (size_t)y * field.stride;
        if (field.type == TEXBAKE_TYPE_SDF)
            TXB_BEST_BUILD(env, txb_render_kernels)
                ->fill(pixels + y * stride, row, width, (txb_pixel){255, 255, 255, 255});
        else
            memcpy(pixels + y * stride, row, field.stride);
    }
    return true;
}
