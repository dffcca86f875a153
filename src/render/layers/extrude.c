/* An extrusion is the dilated glyphs, swept along the offset: each pixel takes the maximum coverage
 * on the segment that ends at it.
 *
 * Van Herk's method finds a sliding maximum in three steps for each pixel, at any depth. Rows are
 * cut into blocks as long as the window, so that every window is the end of one block and the start
 * of the next. A slanted segment meets the rows between pixel centres, so the rows are
 * interpolated, once for each quarter of a pixel by which the segments of different rows are out of
 * step. */
#include <math.h>
#include <stdlib.h>

#include "render/layer_kind.h"

constexpr int POSITION_STEPS = 256; /* in a pixel */

/* A sweep downwards by `depth` rows and sideways by `shift` columns, where |shift| <= depth. */
typedef struct sweep {
    const txb_render_kernels *kernels;
    int shift, depth;
    int phase_count; /* 1 gives hard edges */
    size_t width;
    int height;
    txb_mask source, suffixes, result; /* all in one box, whose outer columns stay clear */
    uint8_t *prefixes;                 /* two rows, which are used in turn */
} sweep;

/* Returns how far the segments have moved sideways at a row, in POSITION_STEPS. */
static double get_row_position(const sweep *state, int row)
{
    return (double)txb_floor((double)POSITION_STEPS * state->shift * row / state->depth);
}

static int get_row_phase(const sweep *state, int row)
{
    int64_t phase = txb_round(get_row_position(state, row) * state->phase_count / POSITION_STEPS);
    return (int)((uint64_t)phase % (uint64_t)state->phase_count);
}

/* Returns the whole columns that the segments of a phase have moved, and sets the remainder. */
static int get_row_shift(const sweep *state, int row, int phase, double *remainder)
{
    double position =
        get_row_position(state, row) / POSITION_STEPS - (double)phase / state->phase_count;
    int shift = (int)txb_round(position);
    *remainder = state->phase_count > 1 ? position - shift : 0;
    return shift;
}

/* Interpolates each row into `suffixes`, and writes the maximum from the start of its block. */
static void sweep_prefixes(const sweep *state, int phase)
{
    size_t count = state->width - 2;
    for (int row = 0, previous_shift = 0; row < state->height; row++) {
        size_t offset = (size_t)row * state->width + 1;
        double remainder = 0;
        int shift = get_row_shift(state, row, phase, &remainder);
        uint8_t *samples =
            memcpy(state->suffixes.pixels + offset, state->source.pixels + offset, count);
        if (remainder != 0)
            state->kernels->mix(samples, state->source.pixels + offset + (remainder < 0 ? -1 : 1),
                                count, (uint8_t)txb_round(255 * fabs(remainder)));
        uint8_t *prefix = state->prefixes + (size_t)(row % 2) * state->width + 1;
        const uint8_t *previous = state->prefixes + (size_t)(1 - row % 2) * state->width + 1;
        state->kernels->maximum(
            prefix, samples, row % (state->depth + 1) ? previous + previous_shift - shift : samples,
            count);
        if (get_row_phase(state, row) == phase)
            memcpy(state->result.pixels + offset, prefix, count);
        previous_shift = shift;
    }
}

/* Adds the maximum from each row to the end of its block to the row that is `depth` below. */
static void sweep_suffixes(const sweep *state, int phase)
{
    size_t margin = (size_t)abs(state->shift);
    for (int row = state->height - state->depth - 1, next_shift = 0; row >= 0; row--) {
        uint8_t *suffix = state->suffixes.pixels + (size_t)row * state->width;
        int shift = get_row_shift(state, row, phase, &(double){});
        if ((row + 1) % (state->depth + 1) && row + 1 < state->height - state->depth)
            state->kernels->maximum(suffix + 1, suffix + 1,
                                    suffix + 1 + state->width + next_shift - shift,
                                    state->width - 2);
        uint8_t *result = state->result.pixels + (size_t)(row + state->depth) * state->width +
                          TXB_MAX(state->shift, 0);
        if (get_row_phase(state, row) == phase)
            state->kernels->maximum(result, result, suffix + TXB_MAX(-state->shift, 0),
                                    state->width - margin);
        next_shift = shift;
    }
}

/* Replaces `mask` with its sweep by (x, y), where |x| <= |y|. */
static bool sweep_rows(const txb_canvas *canvas, txb_mask *mask, int x, int y)
{
    if (y < 0) /* The same segments, from their other ends. */
        mask->box = txb_box_move(mask->box, x, y);
    sweep state = {.kernels = canvas->kernels,
                   .shift = y < 0 ? -x : x,
                   .depth = abs(y),
                   .phase_count =
                       canvas->display_list->is_aliased || x % y == 0 ? 1 : TXB_SUBPIXEL_COUNT};
    txb_box ink = txb_box_union(mask->box, txb_box_move(mask->box, state.shift, state.depth));
    txb_box box = {mask->box.left - abs(x) - 2, ink.top, mask->box.right + abs(x) + 2, ink.bottom};
    state.width = (size_t)txb_box_width(box);
    state.height = txb_box_height(box);
    txb_env *env = canvas->env;
    if (!txb_create_mask(env, box, &state.result))
        return false;
    txb_mark mark = env->scratch.top;
    if (!txb_create_mask(env, box, &state.source) || !txb_create_mask(env, box, &state.suffixes) ||
        !(state.prefixes = txb_scratch_allocate_zeroed(env, 2, state.width)))
        return false;
    txb_copy_mask(&state.source, mask);
    for (int phase = 0; phase < state.phase_count; phase++) {
        sweep_prefixes(&state, phase);
        sweep_suffixes(&state, phase);
    }
    txb_arena_rewind(&env->scratch, mark);
    *mask = txb_crop_mask(&state.result, ink);
    return true;
}

static txb_layer_extent get_extent(const txb_style *, const txb_layer *layer, bool)
{
    return (txb_layer_extent){.dilation = layer->dilation,
                              .margins = {TXB_MIN(layer->offset_x, 0), TXB_MIN(layer->offset_y, 0),
                                          TXB_MAX(layer->offset_x, 0),
                                          TXB_MAX(layer->offset_y, 0)}};
}

static bool draw_masks(txb_canvas *canvas, const txb_layer *layer, const txb_layer_extent *extent,
                       txb_layer_masks *masks)
{
    txb_mask *mask = &masks->coverage;
    txb_box ink;
    if (!txb_canvas_get_dilated_mask(canvas, extent->dilation, mask, &ink))
        return false;
    *mask = txb_crop_mask(mask, ink);
    int x = layer->offset_x;
    int y = layer->offset_y;
    if (abs(x) <= abs(y))
        return !y || sweep_rows(canvas, mask, x, y);
    return txb_transpose_mask(canvas->env, mask) && sweep_rows(canvas, mask, y, x) &&
           txb_transpose_mask(canvas->env, mask);
}

const txb_layer_kind txb_extrude_layer = {get_extent, draw_masks};
