#include "glyph/glyph_cache.h"

#include "glyph/color_glyph.h"
#include "glyph/dilate.h"
#include "glyph/raster.h"
#include "glyph/sdf_glyph.h"

constexpr int MAX_SIZE_FOR_ALL_SUBPIXEL_OFFSETS =
    128; /* above it, spare subpixel offsets would crowd the cache */

static const txb_glyph_image *cache_insert(txb_glyph_cache *glyphs, txb_glyph_request request,
                                           const txb_glyph_image *image)
{
    if (image)
        txb_cache_store(&glyphs->cache, txb_glyph_get_cache_key(request), image,
                        txb_glyph_image_bytes(image));
    return image;
}

static const txb_glyph_image *draw_all_subpixel_offsets(txb_glyph_cache *glyphs,
                                                        txb_glyph_request request,
                                                        const FT_Outline *outline)
{
    txb_glyph_image *images[TXB_SUBPIXEL_COUNT];
    if (!txb_rasterize(glyphs->env, request.source, outline, 0, TXB_SUBPIXEL_COUNT, images))
        return nullptr;
    for (txb_glyph_request each = {request.source, request.id, 0, {}};
         each.subpixel_offset < TXB_SUBPIXEL_COUNT; each.subpixel_offset++)
        cache_insert(glyphs, each, images[each.subpixel_offset]);
    return images[request.subpixel_offset];
}

static const txb_glyph_image *draw_field(txb_env *env, txb_glyph_request request,
                                         bool is_color_glyph)
{
    const txb_glyph_source *source = request.source;
    FT_Outline outline;
    if (is_color_glyph)
        txb_sdf_reject_color_glyph(env, source);
    if (is_color_glyph || !txb_glyph_path_load(env, source, request.id, &outline))
        return nullptr;
    FT_Outline_Translate(
        &outline, (FT_Pos)request.subpixel_offset * TXB_STEPS_PER_PIXEL / TXB_SUBPIXEL_COUNT, 0);
    txb_box box = txb_glyph_path_get_bounds(&outline);
    if (!txb_box_is_empty(box))
        box = txb_box_grow(box, txb_sdf_get_margin(source->range));
    return txb_sdf_draw_glyph(env, &outline, box, source->type, source->range);
}

static const txb_glyph_image *draw_unrotated(txb_glyph_cache *glyphs, txb_glyph_request request)
{
    txb_env *env = glyphs->env;
    const txb_scaled_font *scaled_font = &request.source->scaled_font;
    txb_glyph_image *fill = nullptr;
    FT_Outline outline;
    if (!txb_font_check_file(scaled_font->font) ||
        !txb_color_glyph_draw(env, request.source, request.id, request.subpixel_offset, &fill))
        return nullptr;
    bool is_color_glyph = fill;
    if (txb_is_distance_field(request.source->type))
        return cache_insert(glyphs, request, draw_field(env, request, is_color_glyph));
    if (!is_color_glyph) {
        if (!txb_glyph_path_load(env, request.source, request.id, &outline))
            return nullptr;
        if (request.dilation.radius == 0 && !scaled_font->snap_to_pixel &&
            scaled_font->size <= MAX_SIZE_FOR_ALL_SUBPIXEL_OFFSETS)
            return draw_all_subpixel_offsets(glyphs, request, &outline);
        txb_glyph_image *images[TXB_SUBPIXEL_COUNT];
        if (!txb_rasterize(env, request.source, &outline, request.subpixel_offset,
                           request.subpixel_offset + 1, images))
            return nullptr;
        fill = images[request.subpixel_offset];
    }

    if (request.dilation.radius == 0)
        return cache_insert(glyphs, request, fill);
    if (scaled_font->pixel_grid_size != 0)
        return cache_insert(glyphs, request, txb_dilate_square(env, fill, request.dilation.radius));
    if (is_color_glyph)
        return cache_insert(glyphs, request,
                            txb_dilate_color_glyph(env, fill, request.dilation.radius));
    return cache_insert(
        glyphs, request,
        txb_dilate_path(env, &outline, request.subpixel_offset, fill, request.dilation));
}

const txb_glyph_image *txb_glyph_cache_draw(txb_glyph_cache *glyphs, txb_glyph_request request)
{
    if (!request.source->is_rotated)
        return draw_unrotated(glyphs, request);
    txb_glyph_source source = *request.source;
    source.is_rotated = false;
    txb_glyph_source_update_hash(&source);
    txb_glyph_request unrotated = request;
    unrotated.source = &source;
    const txb_glyph_image *image =
        txb_cache_find(&glyphs->cache, txb_glyph_get_cache_key(unrotated));
    image = image ? image : draw_unrotated(glyphs, unrotated);
    return image ? cache_insert(glyphs, request, txb_glyph_image_rotate(glyphs->env, image))
                 : nullptr;
}

static bool compute_bounds(txb_env *env, const txb_glyph_source *source, uint32_t id, txb_box *box)
{
    FT_Outline outline;
    bool is_color_glyph = false;
    if (!txb_font_check_file(source->scaled_font.font) ||
        !txb_color_glyph_get_bounds(env, source, id, &is_color_glyph, box))
        return false;
    if (is_color_glyph)
        return true;
    if (!txb_glyph_path_load(env, source, id, &outline))
        return false;
    *box = txb_glyph_path_get_bounds(&outline);
    if (!txb_box_is_empty(*box))
        box->right += txb_is_emboldened_as_bitmap(source)
                          ? (int)txb_scaled_font_get_bold_offset(&source->scaled_font)
                          : 1;
    return true;
}

bool txb_glyph_cache_get_bounds(txb_glyph_cache *glyphs, const txb_glyph_source *source,
                                uint32_t id, txb_box *box)
{
    const txb_dilation unused_dilation = {.radius = -1};
    txb_hash128 key = txb_glyph_get_cache_key((txb_glyph_request){source, id, 0, unused_dilation});
    const txb_box *cached_box = txb_cache_find(&glyphs->cache, key);
    if (cached_box)
        *box = *cached_box;
    else if (compute_bounds(glyphs->env, source, id, box))
        txb_cache_store(&glyphs->cache, key, box, sizeof *box);
    else
        return false;
    *box = source->is_rotated ? txb_box_rotate(*box) : *box;
    return true;
}
