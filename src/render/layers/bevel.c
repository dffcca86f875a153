/* A bevel lights a surface that rises from the glyphs' edge at a constant slope, and is flat from
 * its width on. Slopes that face the light take the paint, and the opposite ones take the shade. */
#include "base/css.h"
#include "render/blur.h"
#include "render/inner_distance.h"
#include "render/layer_kind.h"

/* A Sobel filter gives the slope, and smooths the ripple that sampling the edge leaves. */
static void light_row(const float *heights, size_t stride, float light_x, float light_y,
                      uint8_t *restrict highlight, uint8_t *restrict shade)
{
    const float *above = heights - stride;
    const float *below = heights + stride;
    for (size_t x = 1; x + 1 < stride; x++) {
        float falling = below[x + 1] - above[x - 1];
        float rising = above[x + 1] - below[x - 1];
        float slope_x = falling + rising + 2 * (heights[x + 1] - heights[x - 1]);
        float slope_y = falling - rising + 2 * (below[x] - above[x]);
        int level = (int)((slope_x * light_x + slope_y * light_y) * (-255.5F / 8));
        level = heights[x] > -1 ? level : 0; /* farther out, the nearest edge may be another's */
        highlight[x] = (uint8_t)TXB_CLAMP(level, 0, 255);
        shade[x] = (uint8_t)TXB_CLAMP(-level, 0, 255);
    }
}

static bool draw_smooth_bevel(const txb_canvas *canvas, const txb_layer *layer,
                              txb_layer_masks *masks)
{
    txb_env *env = canvas->env;
    txb_box box = txb_box_grow(canvas->display_list->glyph_ink, TXB_DISTANCE_MAP_MARGIN);
    if (!txb_create_mask(env, box, &masks->coverage) || !txb_create_mask(env, box, &masks->shade))
        return false;
    if (layer->width == 0)
        return true;
    txb_mark mark = env->scratch.top;
    txb_distance_map map;
    if (!txb_compute_inner_distances(canvas, layer->width, &map))
        return false;
    size_t stride = masks->coverage.stride;
    size_t size = txb_mask_get_size(&masks->coverage);
    const float width = layer->width;
    for (size_t i = 0; i < size; i++)
        map.distances[i] = TXB_MIN(map.distances[i], width);
    txb_direction light = txb_get_direction(layer->angle);
    for (size_t row = stride; row + stride < size; row += stride)
        light_row(map.distances + row, stride, (float)light.x, (float)light.y,
                  masks->coverage.pixels + row, masks->shade.pixels + row);
    txb_arena_rewind(&env->scratch, mark);
    return txb_blur_mask(env, &masks->coverage, layer->blur) &&
           txb_blur_mask(env, &masks->shade, layer->blur);
}

/* Sets `edge` to the pixels that the glyphs no longer cover when they move by (x, y). */
static bool find_uncovered_edge(const txb_canvas *canvas, int x, int y, txb_mask *edge)
{
    txb_mask moved = canvas->glyph_mask;
    moved.box = txb_box_move(moved.box, x, y);
    return txb_invert_within_glyphs(canvas, &moved, true, edge);
}

/* The light comes from the nearest of eight directions, so that the edges stay on the font's grid.
 * A pixel that faces both towards the light and away from it keeps its fill. */
static bool draw_pixel_bevel(const txb_canvas *canvas, const txb_layer *layer,
                             txb_layer_masks *masks)
{
    txb_direction light = txb_get_direction(45 * (double)txb_round(layer->angle / 45));
    int width = layer->width == 0 ? 0 : (int)TXB_MAX(txb_round(layer->width), 1);
    int x = width * (int)txb_round(light.x);
    int y = width * (int)txb_round(light.y);
    if (!find_uncovered_edge(canvas, -x, -y, &masks->coverage) ||
        !find_uncovered_edge(canvas, x, y, &masks->shade))
        return false;
    for (size_t i = 0; i < txb_mask_get_size(&masks->shade); i++) {
        uint8_t both = TXB_MIN(masks->coverage.pixels[i], masks->shade.pixels[i]);
        masks->coverage.pixels[i] -= both;
        masks->shade.pixels[i] -= both;
    }
    return true;
}

static bool draw_masks(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *,
                       txb_layer_masks *masks)
{
    return canvas->display_list->is_aliased ? draw_pixel_bevel(canvas, layer, masks)
                                            : draw_smooth_bevel(canvas, layer, masks);
}

const txb_layer_kind txb_bevel_layer = {.draw_masks = draw_masks};
