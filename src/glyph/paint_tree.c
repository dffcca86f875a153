/* Nodes are drawn from front to back, as layers are, so only a composite needs images of its own.
 */
#include "glyph/paint_tree.h"

#include "glyph/raster.h"
#include "style/blend_kernels.h"

typedef struct tree_painter {
    txb_env *env;
    txb_glyph_source source; /* for the rasterizer */
    const txb_blend_kernels *kernels;
    txb_pixel *row_colors;
} tree_painter;

static uint8_t *get_pixel(txb_glyph_image *image, int x, int y)
{
    return image->pixels + (ptrdiff_t)(y - image->box.top) * image->stride +
           (x - image->box.left) * image->channels;
}

/* Multiplies `mask` by `other` within `box`. */
static void intersect_masks(txb_glyph_image *mask, txb_glyph_image *other, txb_box box)
{
    for (int y = box.top; !txb_box_is_empty(box) && y < box.bottom; y++) {
        uint8_t *restrict row = get_pixel(mask, box.left, y);
        const uint8_t *restrict other_row = get_pixel(other, box.left, y);
        for (int x = 0; x < txb_box_width(box); x++)
            row[x] = txb_multiply_255(row[x], other_row[x]);
    }
}

/* Sets `mask` to the coverage of all of the clips, which is valid within the reduced `box`. */
static bool draw_clip_mask(const tree_painter *painter, const txb_clip_path *clip, txb_box *box,
                           txb_glyph_image **mask)
{
    for (; clip && !txb_box_is_empty(*box); clip = clip->parent) {
        txb_glyph_image *images[TXB_SUBPIXEL_COUNT];
        if (!txb_rasterize(painter->env, &painter->source, &clip->outline, 0, 1, images))
            return false;
        *box = txb_box_intersect(*box, images[0]->box);
        if (*mask)
            intersect_masks(*mask, images[0], *box);
        else
            *mask = images[0];
    }
    return true;
}

/* Whether the fill cannot change the pixel at `index` of `row`. */
static bool is_hidden(const uint8_t *row, const uint8_t *coverage, int index)
{
    return (coverage && !coverage[index]) || row[4 * index + 3] == 255;
}

static bool draw_fill(const tree_painter *painter, const txb_paint_fill *fill, txb_box box,
                      txb_glyph_image *target)
{
    txb_glyph_image *mask = nullptr;
    if (!draw_clip_mask(painter, fill->clip, &box, &mask))
        return false;
    for (int y = box.top; !txb_box_is_empty(box) && y < box.bottom; y++) {
        const uint8_t *coverage = mask ? get_pixel(mask, box.left, y) : nullptr;
        uint8_t *row = get_pixel(target, box.left, y);
        int start = 0;
        int end = txb_box_width(box);
        txb_color_span paint = {.color = fill->color};
        if (fill->gradient) { /* it costs more to evaluate than to test for */
            while (start < end && is_hidden(row, coverage, start))
                start++;
            while (start < end && is_hidden(row, coverage, end - 1))
                end--;
            paint.colors = painter->row_colors;
            txb_gradient_evaluate_row(fill->gradient, box.left + start, y, (size_t)(end - start),
                                      painter->row_colors);
        }
        painter->kernels->blend_destination_over(
            row + 4 * start, coverage ? coverage + start : nullptr, (size_t)(end - start), paint);
    }
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): bounded by TXB_MAX_PAINT_DEPTH */
static txb_glyph_image *draw_list(const tree_painter *painter, const txb_paint_list *list,
                                  txb_box box);

static bool draw_composite(const tree_painter *painter, const txb_paint_composite *composite,
                           txb_box box, txb_glyph_image *target)
{
    txb_glyph_image *source = draw_list(painter, &composite->source, box);
    txb_glyph_image *backdrop = source ? draw_list(painter, &composite->backdrop, box) : nullptr;
    size_t width = (size_t)txb_box_width(box);
    for (int y = box.top; backdrop && y < box.bottom; y++) {
        txb_pixel *row = (txb_pixel *)get_pixel(backdrop, box.left, y);
        txb_blend_pixels(composite->mode, (txb_pixel *)get_pixel(source, box.left, y), row, width);
        painter->kernels->blend_destination_over(get_pixel(target, box.left, y), nullptr, width,
                                                 (txb_color_span){.colors = row});
    }
    return backdrop;
}

/* Returns a new image of the part of `list` that lies in `box`. */
static txb_glyph_image *draw_list(const tree_painter *painter, const txb_paint_list *list,
                                  txb_box box)
{
    txb_glyph_image *target = txb_glyph_image_create(painter->env, box, 4);
    txb_mark mark = painter->env->scratch.top;
    for (const txb_paint_node *node = list->first; target && node; node = node->next) {
        txb_box visible = txb_box_intersect(node->box, box);
        if (txb_box_is_empty(visible))
            continue;
        if (node->is_composite ? !draw_composite(painter, &node->composite, visible, target)
                               : !draw_fill(painter, &node->fill, visible, target))
            return nullptr;
        txb_arena_rewind(&painter->env->scratch, mark);
    }
    return target;
}
/* NOLINTEND(misc-no-recursion) */

txb_glyph_image *txb_paint_tree_draw(texbake_font *font, const txb_paint_list *tree)
{
    txb_env *env = font->owner->env;
    size_t max_width = (size_t)TXB_CLAMP(txb_box_width(tree->box), 0, TEXBAKE_MAX_IMAGE_SIDE);
    tree_painter painter = {
        .env = env,
        .source = {.scaled_font = {.font = font, .snap_to_pixel = true}, .gamma = 1},
        .kernels = TXB_BEST_BUILD(env, txb_blend_kernels),
        .row_colors = txb_scratch_allocate(env, max_width, sizeof(txb_pixel)),
    };
    txb_glyph_image *image = painter.row_colors ? draw_list(&painter, tree, tree->box) : nullptr;
    return image ? txb_glyph_image_trim(env, image) : nullptr;
}
