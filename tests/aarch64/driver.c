/* Calls every kernel on seeded input, and prints a hash of what each one wrote. The input is made
 * with exact arithmetic, so the lines must be the same for every build on every processor.
 *
 * To add a kernel, write a try_ function and list it in `trials`. Draw random numbers in separate
 * statements, since compilers evaluate arguments in different orders. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glyph/dilate_kernels.h"
#include "image/texel_kernels.h"
#include "render/kernels.h"
#include "sdf/kernels.h"
#include "sdf/patch_kernels.h"
#include "style/blend_kernels.h"

constexpr int ROUNDS = 600;
constexpr int LONGEST_ROW = 160;
constexpr int ALIGNMENTS = 32;
constexpr int SIDE = 64;
constexpr int AREA = SIDE * SIDE;
constexpr int MAX_EDGES = 6;

/* All of it is hashed after each call, so a write past the end of a row shows too. */
typedef struct buffers {
    alignas(ALIGNMENTS) uint8_t rgba[4 * LONGEST_ROW + ALIGNMENTS];
    alignas(ALIGNMENTS) uint8_t picture[4 * LONGEST_ROW + ALIGNMENTS];
    alignas(ALIGNMENTS) uint8_t planes[2][AREA + ALIGNMENTS];
    float floats[AREA / 4];
    uint32_t words[2][2 * LONGEST_ROW + 2];
    uint16_t sums[SIDE];
    int32_t result;
} buffers;

typedef struct bench {
    buffers held;
    const txb_render_kernels *paint;
    const txb_blend_kernels *blend;
    const txb_dilate_kernels *spread;
    const txb_sdf_kernels *field;
    const txb_patch_kernels *patch;
    const txb_texel_kernels *texel;
    uint64_t seed;
    /* Each round has its own length, colour, and places in the buffers. */
    size_t count;
    txb_pixel color;
    uint8_t *rgba, *picture, *plane, *other;
    txb_edge edges[MAX_EDGES];
} bench;

static size_t below(bench *b, size_t limit)
{
    b->seed = b->seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(b->seed >> 33) % limit;
}

/* Often a whole number, so that there are ties and zeros. */
static float between(bench *b, int low, int high)
{
    size_t steps = below(b, 3) ? 9973 : 1;
    return (float)low + (float)below(b, (size_t)(high - low) * steps + 1) / (float)steps;
}

/* Half are clear or full, as in real coverage. */
static uint8_t level(bench *b)
{
    size_t drawn = below(b, 512);
    return (uint8_t)(drawn < 256 ? drawn : drawn % 2 * 255);
}

static texbake_color straight_color(bench *b)
{
    uint8_t channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = level(b);
    return (texbake_color){channels[0], channels[1], channels[2], channels[3]};
}

static txb_pixel pixel(bench *b)
{
    return txb_premultiply(straight_color(b));
}

static uint8_t *place_pixels(bench *b, uint8_t *buffer)
{
    buffer += below(b, ALIGNMENTS);
    for (size_t i = 0; i < b->count; i++) {
        txb_pixel drawn = pixel(b);
        memcpy(buffer + 4 * i, &drawn, sizeof drawn);
    }
    return buffer;
}

static uint8_t *place_levels(bench *b, uint8_t *buffer)
{
    buffer += below(b, ALIGNMENTS);
    for (size_t i = 0; i < AREA; i++)
        buffer[i] = level(b);
    return buffer;
}

static void start_round(bench *b, size_t round)
{
    b->count = round % (LONGEST_ROW + 1);
    b->color = below(b, 4) ? pixel(b) : (txb_pixel){.a = 255}; /* black has its own loops */
    b->rgba = place_pixels(b, b->held.rgba);
    b->picture = place_pixels(b, b->held.picture);
    b->plane = place_levels(b, b->held.planes[0]);
    b->other = place_levels(b, b->held.planes[1]);
}

static void combine(bench *b, void (*kernel)(uint8_t *, size_t, const txb_glyph_image *))
{
    txb_glyph_image *image = malloc(sizeof *image + AREA);
    if (!image)
        abort();
    int stride = TXB_ROW_BLOCK * (1 + (int)below(b, SIDE / TXB_ROW_BLOCK));
    *image = (txb_glyph_image){{0, 0, stride, (int)below(b, SIDE / 2)}, stride, 1};
    memcpy(image->pixels, b->other, AREA);
    kernel(b->plane, (size_t)stride + below(b, SIDE), image);
    free(image);
}

static void try_add(bench *b)
{
    combine(b, b->paint->add);
}

static void try_unite(bench *b)
{
    combine(b, b->paint->blend_max);
}

static txb_color_span choose_paint(bench *b)
{
    return (txb_color_span){below(b, 2) ? (const txb_pixel *)b->picture : nullptr, b->color};
}

static void try_add_painted_glyph(bench *b)
{
    b->paint->add_painted_glyph(b->rgba, b->plane, b->other, b->count, choose_paint(b));
}

static void try_add_color_glyph(bench *b)
{
    b->paint->add_color_glyph(b->rgba, b->plane, b->picture, b->count, choose_paint(b));
}

static void try_fill(bench *b)
{
    const txb_pixel white = {255, 255, 255, 255};
    b->paint->fill(b->rgba, b->plane, b->count, below(b, 2) ? white : b->color);
}

static void try_add_paint(bench *b)
{
    const uint8_t *weights = below(b, 2) ? b->plane : nullptr;
    b->blend->add_paint(b->rgba, weights, b->count, choose_paint(b));
}

static void try_subtract_paint(bench *b)
{
    const uint8_t *weights = below(b, 2) ? b->other : nullptr;
    b->blend->subtract_paint(b->plane, b->plane, weights, b->count, choose_paint(b));
}

static void try_blend_destination_over(bench *b)
{
    const uint8_t *weights = below(b, 2) ? b->plane : nullptr;
    b->blend->blend_destination_over(b->rgba, weights, b->count, choose_paint(b));
}

static void try_maximum(bench *b)
{
    b->paint->maximum(b->plane, b->plane, b->other, b->count);
}

static void try_multiply(bench *b)
{
    b->paint->multiply(b->plane, b->plane, b->other, b->count);
}

static void try_subtract(bench *b)
{
    b->paint->subtract(b->plane, below(b, 2) ? b->plane : nullptr, b->other, b->count);
}

static void try_scale_by_ratio(bench *b)
{
    for (size_t i = 0; i < b->count; i++)
        b->rgba[i] = TXB_MIN(b->rgba[i], b->other[i]);
    b->paint->scale_by_ratio(b->plane, b->rgba, b->other, b->count);
}

static void try_resolve_depths(bench *b)
{
    b->paint->resolve_depths(b->plane, b->other + AREA / 2, 1 + below(b, SIDE),
                             txb_round_up(b->count, TXB_DEPTH_BLOCK));
}

static void try_average_columns(bench *b)
{
    size_t width = 1 + below(b, SIDE);
    size_t height = 1 + below(b, AREA / width);
    memset(b->other, 0, width);
    b->paint->average_columns(b->plane, b->other, b->held.sums, width, height, 1 + below(b, 127));
}

static void try_mix(bench *b)
{
    b->paint->mix(b->plane, b->other, b->count, level(b));
}

static void try_transpose(bench *b)
{
    size_t width = TXB_TILE * (1 + below(b, SIDE / TXB_TILE));
    size_t height = TXB_TILE * (1 + below(b, SIDE / TXB_TILE));
    b->paint->transpose(b->plane, b->other, width, height);
}

static void draw_floats(bench *b, float *values, size_t count, int low, int high)
{
    for (size_t i = 0; i < count; i++)
        values[i] = between(b, low, high);
}

static void try_reduce_squared_distances(bench *b)
{
    constexpr size_t THIRD = TXB_COUNT(b->held.floats) / 3;
    float *floats = b->held.floats;
    draw_floats(b, floats, TXB_COUNT(b->held.floats), 0, 900);
    float square = between(b, 0, 900);
    b->paint->reduce_squared_distances(floats, floats + THIRD, floats + 2 * THIRD, b->count, square,
                                       below(b, 2));
}

static void try_approach(bench *b)
{
    constexpr int ROWS = TXB_COUNT(b->held.floats) / SIDE;
    float numbers[4];
    draw_floats(b, numbers, 4, -2, below(b, 2) ? 2 : SIDE);
    draw_floats(b, b->held.floats, TXB_COUNT(b->held.floats), 0, 900);
    txb_box box = {.left = (int)below(b, SIDE), .bottom = ROWS};
    box.right = box.left + 1 + (int)below(b, (size_t)(SIDE - box.left));
    box.top = (int)below(b, ROWS);
    b->spread->update_min_distances(
        b->held.floats, SIDE, box,
        (txb_line_segment){numbers[0], numbers[1], numbers[2], numbers[3]});
}

static void try_spread_cover(bench *b)
{
    float *squares = b->held.floats + below(b, ALIGNMENTS);
    draw_floats(b, squares, b->count, 0, 25);
    b->spread->encode_depths(b->plane, squares, b->count, between(b, 0, 6));
}

/* Among a chain of edges, whose shared vertices make ties. */
static txb_tile draw_tile(bench *b)
{
    static const uint32_t candidate_edges[MAX_EDGES] = {2, 0, 1, 5, 3, 4};
    float points[2 * MAX_EDGES + 2];
    draw_floats(b, points, TXB_COUNT(points), -4, 12);
    for (size_t i = 0; i < MAX_EDGES; i++) {
        const float *ends = points + 2 * i;
        double dx = ends[2] - ends[0];
        double dy = ends[3] - ends[1];
        double length = sqrt(dx * dx + dy * dy);
        size_t kind = below(b, 4 * (size_t)TXB_EDGE_COLORS);
        b->edges[i] = (txb_edge){.x = ends[0],
                                 .y = ends[1],
                                 .direction_x = length > 0 ? dx / length : 1,
                                 .direction_y = length > 0 ? dy / length : 0,
                                 .length = length,
                                 .color = (uint8_t)(kind / 4),
                                 .corner_at_start = kind & 1,
                                 .corner_at_end = kind & 2};
    }
    txb_tile tile = {.spacing = 1, .edges = b->edges, .candidate_edges = candidate_edges};
    tile.x = between(b, -1, 1);
    tile.y = between(b, -1, 1);
    tile.candidate_count = below(b, MAX_EDGES + 1);
    return tile;
}

static void draw_field(bench *b, void (*kernel)(const txb_tile *, const txb_encoding *, uint8_t *))
{
    txb_tile tile = draw_tile(b);
    float reach = between(b, 1, 9);
    kernel(&tile, &(txb_encoding){128 / reach, reach, between(b, 0, 3)}, b->plane);
}

static void try_draw_one_channel(bench *b)
{
    draw_field(b, b->field->draw_one_channel);
}

static void try_draw_four_channels(bench *b)
{
    draw_field(b, b->field->draw_four_channels);
}

static void try_field_cover(bench *b)
{
    txb_tile tile = draw_tile(b);
    tile.spacing = below(b, 2) ? 1 : 1.0F / TXB_TILE_SIDE;
    b->field->compute_coverage(&tile, b->held.floats + below(b, ALIGNMENTS));
}

constexpr int TEXEL_ROW_BYTES = 4 * (LONGEST_ROW + 1);

/* Two rows of texels whose channels are often equal, as in a real field. */
static const uint8_t *generate_texels(bench *b, uint8_t *texels)
{
    for (int i = 0; i < 2 * TEXEL_ROW_BYTES; i++)
        texels[i] = i % 4 && below(b, 2) ? texels[i - 1] : level(b);
    return texels;
}

static txb_patch generate_patch(bench *b, uint8_t *texels)
{
    txb_patch patch = {.texels = generate_texels(b, texels), .stride = TEXEL_ROW_BYTES};
    patch.byte_step = between(b, 1, 16) / 255;
    return patch;
}

static void try_measure_patch_errors(bench *b)
{
    txb_patch patch = generate_patch(b, b->plane);
    txb_patch_reference reference = {.side = (int)below(b, 3) - 1};
    for (int i = 0; i < TXB_TILE_SAMPLES; i++)
        reference.coverage[i] = between(b, -1, 1) * TXB_SAMPLE_ERROR_SCALE / 2;
    uint32_t texels[4];
    memcpy(texels, generate_texels(b, b->other), sizeof texels);
    int corner = (int)below(b, 4);
    b->patch->measure_patch_errors(&patch, &reference, corner, texels, below(b, 5),
                                   (int32_t *)b->held.words[0]);
}

static void try_filter_by_bounds(bench *b)
{
    float values[2 * sizeof(txb_edge_batch) / sizeof(float)];
    draw_floats(b, values, TXB_COUNT(values), -2, 6);
    txb_edge_batch batches[2];
    memcpy(batches, values, sizeof batches);
    txb_edge_subset subsets[2];
    for (uint32_t i = 0; i < 2; i++)
        subsets[i] = (txb_edge_subset){i, (uint32_t)below(b, 256)};
    txb_edge_subset kept[2];
    size_t count = b->field->filter_by_bounds(batches, (txb_box){0, 0, 2, 3}, between(b, 0, 3),
                                              subsets, 2, kept);
    memcpy(b->held.words[0], kept, count * sizeof *kept);
}

static void try_measure_patch_distances(bench *b)
{
    constexpr size_t STRIDE = 2 * TXB_EDGE_BATCH_SIZE;
    float values[TXB_EDGE_ARRAY_COUNT * STRIDE];
    draw_floats(b, values, TXB_COUNT(values), -1, 2);
    float x = between(b, -1, 2);
    float y = between(b, -1, 2);
    b->field->measure_patch_distances((txb_edge_arrays){values, STRIDE}, below(b, STRIDE + 1), x, y,
                                      b->held.floats);
}

static void try_compute_union_coverage(bench *b)
{
    txb_patch patches[2];
    patches[0] = generate_patch(b, b->plane);
    patches[1] = generate_patch(b, b->other);
    b->patch->compute_union_coverage(patches, b->held.floats);
}

static void try_find_suspect_patches(bench *b)
{
    b->patch->find_suspect_patches(generate_texels(b, b->plane), TEXEL_ROW_BYTES, b->count,
                                   b->held.words[0]);
}

static void try_select_nearer_texels(bench *b)
{
    generate_texels(b, b->plane);
    generate_texels(b, b->other);
    b->patch->select_nearer_texels(b->plane, b->other, b->count, b->rgba, b->held.words[0]);
}

static void try_filter_seam_patches(bench *b)
{
    for (size_t i = 0; i < TXB_COUNT(b->held.words[0]); i++) {
        b->held.words[0][i] = (uint32_t)below(b, 3);
        b->held.words[1][i] = (uint32_t)below(b, 2);
    }
    b->patch->filter_seam_patches(b->held.words[0], LONGEST_ROW + 1, b->count, b->held.words[1]);
}

/* Gives the round's pixels one colour, but for a few. */
static texbake_color tint(bench *b)
{
    texbake_color color = straight_color(b);
    for (size_t i = 0; i < b->count; i++) {
        color.a = level(b);
        txb_pixel tinted = txb_premultiply(color);
        if (below(b, LONGEST_ROW))
            memcpy(b->rgba + 4 * i, &tinted, sizeof tinted);
    }
    return color;
}

static void try_has_color(bench *b)
{
    b->held.result = b->texel->has_color(b->rgba, b->count, tint(b));
}

static void try_recolor(bench *b)
{
    b->texel->recolor(b->plane, b->rgba, b->count, straight_color(b));
}

static void try_take_alphas(bench *b)
{
    b->texel->take_alphas(b->plane, b->rgba, b->count);
}

static void try_pick_most_opaque(bench *b)
{
    b->texel->pick_most_opaque(b->plane, b->rgba, b->picture, b->other, b->count);
}

static void try_straighten(bench *b)
{
    b->texel->unpremultiply(b->plane, b->rgba, b->picture, b->count);
    tint(b);
    b->texel->unpremultiply(b->other, b->rgba, b->rgba + 4, b->count - (b->count > 0));
}

static const struct {
    const char *name;
    void (*run)(bench *);
} trials[] = {
    {"paint add", try_add},
    {"paint unite", try_unite},
    {"paint add_painted_glyph", try_add_painted_glyph},
    {"paint add_color_glyph", try_add_color_glyph},
    {"paint fill", try_fill},
    {"blend add_paint", try_add_paint},
    {"blend subtract_paint", try_subtract_paint},
    {"blend blend_destination_over", try_blend_destination_over},
    {"paint maximum", try_maximum},
    {"paint multiply", try_multiply},
    {"paint subtract", try_subtract},
    {"paint scale_by_ratio", try_scale_by_ratio},
    {"paint resolve_depths", try_resolve_depths},
    {"paint reduce_squared_distances", try_reduce_squared_distances},
    {"paint average_columns", try_average_columns},
    {"paint mix", try_mix},
    {"paint transpose", try_transpose},
    {"spread approach", try_approach},
    {"spread cover", try_spread_cover},
    {"field draw_one_channel", try_draw_one_channel},
    {"field draw_four_channels", try_draw_four_channels},
    {"field filter_by_bounds", try_filter_by_bounds},
    {"field cover", try_field_cover},
    {"patch measure_patch_errors", try_measure_patch_errors},
    {"field measure_patch_distances", try_measure_patch_distances},
    {"patch compute_union_coverage", try_compute_union_coverage},
    {"patch find_suspect_patches", try_find_suspect_patches},
    {"patch select_nearer_texels", try_select_nearer_texels},
    {"patch filter_seam_patches", try_filter_seam_patches},
    {"texel has_color", try_has_color},
    {"texel recolor", try_recolor},
    {"texel take_alphas", try_take_alphas},
    {"texel pick_most_opaque", try_pick_most_opaque},
    {"texel straighten", try_straighten},
};

static_assert(sizeof(txb_render_kernels) + sizeof(txb_blend_kernels) + sizeof(txb_dilate_kernels) +
                      sizeof(txb_sdf_kernels) + sizeof(txb_patch_kernels) +
                      sizeof(txb_texel_kernels) ==
                  TXB_COUNT(trials) * sizeof(void (*)(void)),
              "every kernel needs a trial");

static uint64_t add_to_hash(uint64_t hash, const buffers *held)
{
    const uint8_t *bytes = (const uint8_t *)held;
    for (size_t i = 0; i < offsetof(buffers, result) + sizeof held->result; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    return hash;
}

int main(int count, char **arguments)
{
    static bench b;
    const txb_env env = {.use_avx2 = count > 1 && strcmp(arguments[1], "avx2") == 0};
    b.paint = TXB_BEST_BUILD(&env, txb_render_kernels);
    b.blend = TXB_BEST_BUILD(&env, txb_blend_kernels);
    b.spread = TXB_BEST_BUILD(&env, txb_dilate_kernels);
    b.texel = TXB_BEST_BUILD(&env, txb_texel_kernels);
    b.patch = TXB_BEST_BUILD(&env, txb_patch_kernels);
    b.field = TXB_BEST_BUILD(&env, txb_sdf_kernels);
    for (size_t i = 0; i < TXB_COUNT(trials); i++) {
        memset(&b.held, 0, sizeof b.held);
        b.seed = i;
        uint64_t hash = 0;
        for (size_t round = 0; round < ROUNDS; round++) {
            start_round(&b, round);
            trials[i].run(&b);
            hash = add_to_hash(hash, &b.held);
        }
        printf("%016" PRIx64 " %s\n", hash, trials[i].name);
    }
    return 0;
}
