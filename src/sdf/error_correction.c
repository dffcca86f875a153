/* Error correction. Where neighbouring texels got their channels from unrelated edges, the median
 * of the interpolated channels can cross the middle where the shape does not: a speck or a dent.
 *
 * Rather than guess from the texels which crossings are real corners, each suspect patch is drawn
 * at 8 by 8 samples as a shader would draw it, and compared with the boundary itself. The texels of
 * a patch with an artifact are then offered simpler values, and take one only if the four patches
 * around them come out better. So a correction never makes the picture worse by that measure. */
#include <string.h>

#include "base/rgba32.h"
#include "sdf/reference.h"

constexpr int MAX_TOLERATED_ERROR = TXB_SAMPLE_ERROR_SCALE / 2; /* 1/128 of a patch */
constexpr int MIN_IMPROVEMENT = TXB_SAMPLE_ERROR_SCALE / 16;
constexpr int CACHED_ROW_COUNT = 4;
constexpr int CORRECTION_COUNT = 4;

/* What is known of a patch, which is named after the texel at its top left. */
typedef struct patch_state {
    int x, y;
    int32_t error;
    /* By row and column: no correction helped since the patch last changed. */
    bool is_settled[2][2];
    txb_patch_reference reference;
} patch_state;

/* The patches that a texel is part of. */
typedef struct adjacent_patches {
    patch_state *at[4];
    int count;
} adjacent_patches;

typedef struct corrector {
    const txb_edge_index *edges; /* either this or `operands` is the reference */
    const txb_sdf *operands;
    const txb_sdf *field;
    const txb_patch_kernels *kernels;
    int patch_columns, patch_rows;
    float byte_step;                           /* in texels */
    patch_state *patch_states;                 /* for the latest few rows */
    txb_patch_reference uniform_references[2]; /* all outside, and all inside */
} corrector;

static txb_patch get_patch(const corrector *c, const txb_sdf *field, int x, int y)
{
    return (txb_patch){field->texels + (size_t)y * field->stride + 4 * (size_t)x, field->stride,
                       c->byte_step};
}

/* Whether two channels stay on one side of the middle all over the patch, and so the median. */
static inline bool is_one_sided(const txb_patch *patch)
{
    uint32_t all = UINT32_MAX;
    uint32_t any = 0;
    for (size_t i = 0; i < 4; i++) {
        all &= txb_rgba32_load(txb_patch_get_corner(patch, i));
        any |= txb_rgba32_load(txb_patch_get_corner(patch, i));
    }
    const uint32_t high_bits = txb_rgba32_load((const uint8_t[]){128, 128, 128, 0});
    uint32_t inside = all & high_bits;
    uint32_t outside = ~any & high_bits;
    return (inside & (inside - 1)) | (outside & (outside - 1)); /* two or more bits */
}

/* The operands have been corrected, so what a shader draws from each stands for its shape. */
static void compute_union_reference(const corrector *c, int column, int row,
                                    txb_patch_reference *reference)
{
    txb_patch patches[2];
    bool is_outside = true;
    for (int i = 0; i < 2; i++) {
        patches[i] = get_patch(c, &c->operands[i], column, row);
        is_outside &= is_one_sided(&patches[i]) && txb_get_median(patches[i].texels) < 128;
    }
    if (is_outside) {
        txb_reference_set_uniform(reference, false);
        return;
    }
    reference->side = 0;
    c->kernels->compute_union_coverage(patches, reference->coverage);
}

static int32_t measure_error(const corrector *c, int x, int y, const txb_patch_reference *reference)
{
    txb_patch patch = get_patch(c, c->field, x, y);
    int32_t error = 0;
    c->kernels->measure_patch_errors(&patch, reference, 0,
                                     &(uint32_t){txb_rgba32_load(patch.texels)}, 1, &error);
    return error;
}

static void set_error(patch_state *v, int32_t error)
{
    v->error = error;
    memset(v->is_settled, 0, sizeof v->is_settled);
}

static patch_state *get_patch_state(const corrector *c, int x, int y)
{
    patch_state *v = &c->patch_states[y % CACHED_ROW_COUNT * c->patch_columns + x];
    if (v->x != x || v->y != y) {
        v->x = x;
        v->y = y;
        txb_patch patch = get_patch(c, c->field, x, y);
        if (c->edges)
            txb_reference_compute(c->edges, &patch, x, y, &v->reference);
        else
            compute_union_reference(c, x, y, &v->reference);
        set_error(v, measure_error(c, x, y, &v->reference));
    }
    return v;
}

static adjacent_patches get_adjacent_patches(const corrector *c, int x, int y)
{
    adjacent_patches adjacent = {};
    for (int row = TXB_MAX(y - 1, 0); row <= y && row < c->patch_rows; row++)
        for (int column = TXB_MAX(x - 1, 0); column <= x && column < c->patch_columns; column++)
            adjacent.at[adjacent.count++] = get_patch_state(c, column, row);
    return adjacent;
}

/* Corrections of one texel, and the errors that they give the patches around it. */
typedef struct correction_list {
    size_t count;
    uint32_t texels[CORRECTION_COUNT + 1];
    struct {
        int32_t total, by_patch[4];
    } errors[CORRECTION_COUNT];
} correction_list;

/* The channel that differs from the median goes all the way to it, or half way, or to the other
 * side of it; or all three take the true distance. Leaves out duplicates and the texel itself. */
static void list_corrections(const uint8_t *texel, int max_count, correction_list *corrections)
{
    int median = txb_get_median(texel);
    uint32_t values[1 + CORRECTION_COUNT] = {txb_rgba32_load(texel)};
    for (int channel = 0; channel < 3; channel++) {
        int shift = 8 * (txb_rgba32_alpha_shift() ? channel : 3 - channel);
        int mirrored = 2 * median - texel[channel];
        values[1] |= (uint32_t)median << shift;
        values[2] |= (uint32_t)(median + texel[channel]) / 2 << shift;
        values[3] |= (uint32_t)TXB_CLAMP(mirrored, 0, 255) << shift;
        values[4] |= (uint32_t)texel[3] << shift;
    }
    for (int i = 1; i <= CORRECTION_COUNT; i++) {
        values[i] = txb_rgba32_with_alpha(values[i], values[0]);
        bool is_new = i <= max_count;
        for (int j = 0; j < i; j++)
            is_new &= values[j] != values[i];
        corrections->texels[corrections->count] = values[i];
        corrections->count += is_new;
    }
}

/* Drops each correction once its total error reaches `error_limit`. */
static void measure_corrections(const corrector *c, const adjacent_patches *adjacent, int x, int y,
                                int32_t error_limit, correction_list *corrections)
{
    for (int i = 0; i < adjacent->count && corrections->count; i++) {
        const patch_state *state = adjacent->at[i];
        txb_patch patch = get_patch(c, c->field, state->x, state->y);
        int32_t errors[CORRECTION_COUNT];
        c->kernels->measure_patch_errors(&patch, &state->reference,
                                         2 * (y - state->y) + x - state->x, corrections->texels,
                                         corrections->count, errors);
        size_t kept_count = 0;
        for (size_t k = 0; k < corrections->count; k++) {
            int32_t total = corrections->errors[k].total + errors[k];
            corrections->texels[kept_count] = corrections->texels[k];
            corrections->errors[kept_count] = corrections->errors[k];
            corrections->errors[kept_count].by_patch[i] = errors[k];
            corrections->errors[kept_count].total = total;
            kept_count += total < error_limit;
        }
        corrections->count = kept_count;
    }
}

/* Most corrections fail, and the patches with the largest errors show that soonest. */
static void sort_by_descending_error(adjacent_patches *adjacent)
{
    for (int i = 1; i < adjacent->count; i++) {
        for (int j = i; j > 0; j--) {
            patch_state *pair[] = {adjacent->at[j - 1], adjacent->at[j]};
            bool is_swapped = pair[1]->error > pair[0]->error;
            adjacent->at[j - 1] = pair[is_swapped];
            adjacent->at[j] = pair[!is_swapped];
        }
    }
}

static void correct_texel(const corrector *c, int x, int y)
{
    uint8_t *texel = txb_sdf_get_texel(c->field, x, y);
    if (texel[0] == texel[1] && texel[1] == texel[2] && (!c->edges || texel[2] == texel[3]))
        return; /* no correction would change it */
    adjacent_patches adjacent = get_adjacent_patches(c, x, y);
    bool is_settled_everywhere = true;
    for (int i = 0; i < adjacent.count; i++) {
        bool *is_settled =
            &adjacent.at[i]->is_settled[y - adjacent.at[i]->y][x - adjacent.at[i]->x];
        is_settled_everywhere &= *is_settled;
        *is_settled = true; /* until a correction helps */
    }
    if (is_settled_everywhere)
        return;

    sort_by_descending_error(&adjacent);
    int32_t error_limit = -MIN_IMPROVEMENT;
    for (int i = 0; i < adjacent.count; i++)
        error_limit += adjacent.at[i]->error;
    correction_list corrections = {};
    /* A text has seams at every glyph, and nearly all that they need is the first correction. */
    list_corrections(texel, c->edges ? CORRECTION_COUNT : 1, &corrections);
    measure_corrections(c, &adjacent, x, y, error_limit, &corrections);
    for (size_t k = 0; k < corrections.count; k++) {
        if (corrections.errors[k].total >= error_limit)
            continue;
        error_limit = corrections.errors[k].total - MIN_IMPROVEMENT;
        txb_rgba32_store(texel, corrections.texels[k]);
        for (int i = 0; i < adjacent.count; i++)
            set_error(adjacent.at[i], corrections.errors[k].by_patch[i]);
    }
}

static bool is_suspect(const corrector *c, int x, int y)
{
    uint32_t result = 0;
    c->kernels->find_suspect_patches(txb_sdf_get_texel(c->field, x, y), c->field->stride, 1,
                                     &result);
    return result;
}

/* Most suspect patches lie where the nearest edge changes, deep inside or outside, and can be
 * cleared without looking for the boundary. */
static bool has_artifact(const corrector *c, int x, int y)
{
    txb_patch patch = get_patch(c, c->field, x, y);
    if (is_one_sided(&patch) &&
        measure_error(c, x, y, &c->uniform_references[txb_get_median(patch.texels) >= 128]) <=
            MAX_TOLERATED_ERROR)
        return false;
    return get_patch_state(c, x, y)->error > MAX_TOLERATED_ERROR;
}

/* Returns whether any texel may have changed. */
static bool correct_patch(const corrector *c, int x, int y)
{
    int corner = 0;
    for (; corner < 4 && has_artifact(c, x, y); corner++)
        correct_texel(c, x + corner % 2, y + corner / 2);
    return corner > 0;
}

/* `flags` has room for a row of patches. */
static void correct_row(const corrector *c, int y, uint32_t *flags)
{
    c->kernels->find_suspect_patches(txb_sdf_get_texel(c->field, 0, y), c->field->stride,
                                     (size_t)c->patch_columns, flags);
    for (int x = 0; x < c->patch_columns; x++) {
        if (flags[x] && correct_patch(c, x, y) && x + 1 < c->patch_columns)
            flags[x + 1] = is_suspect(c, x + 1, y); /* it shares two texels */
    }
}

static bool init_corrector(txb_env *env, const txb_sdf *field, corrector *c)
{
    const size_t width = (size_t)txb_box_width(field->box);
    *c = (corrector){
        .field = field,
        .kernels = TXB_BEST_BUILD(env, txb_patch_kernels),
        .patch_columns = txb_box_width(field->box) - 1,
        .patch_rows = txb_box_height(field->box) - 1,
        .byte_step = field->range / 255,
        .patch_states = txb_scratch_allocate(env, CACHED_ROW_COUNT * width, sizeof(patch_state)),
    };
    txb_reference_set_uniform(&c->uniform_references[0], false);
    txb_reference_set_uniform(&c->uniform_references[1], true);
    for (size_t i = 0; c->patch_states && i < CACHED_ROW_COUNT * width; i++)
        c->patch_states[i].x = c->patch_states[i].y = -1;
    return c->patch_states;
}

bool txb_msdf_correct_errors(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field)
{
    corrector c;
    uint32_t *flags = txb_scratch_allocate(env, (size_t)txb_box_width(field->box), sizeof *flags);
    txb_edge_index edges;
    if (!flags || !init_corrector(env, field, &c) || !txb_edge_index_init(env, shape, &edges))
        return false;
    c.edges = &edges;
    for (int y = 0; y < c.patch_rows; y++)
        correct_row(&c, y, flags);
    return true;
}

bool txb_msdf_correct_seams(txb_env *env, const txb_sdf operands[2], const uint32_t *flags,
                            const txb_sdf *field)
{
    corrector c;
    if (!init_corrector(env, field, &c))
        return false;
    c.operands = operands;
    for (int y = 0; y < c.patch_rows; y++, flags += txb_box_width(field->box)) {
        for (int x = 0; x < c.patch_columns; x++) {
            if (flags[x])
                correct_patch(&c, x, y);
        }
    }
    return true;
}
