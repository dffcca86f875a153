/* Three box filters in a row come within a few percent of a Gaussian, and a box is a running sum,
 * whose cost does not depend on its size. Running sums vectorise only across columns, so the mask
 * is transposed for the horizontal half. */
#include "render/blur.h"

#include <math.h>

#include "render/kernels.h"

constexpr int FILTER_COUNT = 3;
constexpr int MAX_RADIUS = 127;

typedef struct box_filter {
    size_t radius;    /* 0 for none */
    uint8_t strength; /* of 255; below that, the box is mixed with its input */
} box_filter;

/* Variances add up, and a box of radius r has r (r + 1) / 3. Each box takes its share of the rest.
 * Where that is less than the smallest box has, the box applies only in part. */
static void choose_filters(float blur, box_filter filters[FILTER_COUNT])
{
    const double min_variance = 2.0 / 3;
    double variance = blur * blur / 4;
    for (int i = 0; i < FILTER_COUNT; i++) {
        double share = TXB_MAX(variance, 0) / (FILTER_COUNT - i);
        int64_t radius = TXB_CLAMP(txb_round((sqrt(1 + 12 * share) - 1) / 2), 1, MAX_RADIUS);
        double strength = TXB_MIN(share / min_variance, 1);
        filters[i] =
            (box_filter){share > 0 ? (size_t)radius : 0, (uint8_t)txb_round(255 * strength)};
        variance -= strength * (double)(radius * (radius + 1)) / 3;
    }
}

int txb_blur_get_extent(float blur)
{
    box_filter filters[FILTER_COUNT];
    choose_filters(blur, filters);
    return (int)(filters[0].radius + filters[1].radius + filters[2].radius) + (blur > 0);
}

static void swap_buffers(uint8_t **a, uint8_t **b)
{
    uint8_t *first = *a;
    *a = *b;
    *b = first;
}

bool txb_blur_mask(txb_env *env, txb_mask *mask, float blur)
{
    if (blur == 0)
        return true;
    const txb_render_kernels *kernels = TXB_BEST_BUILD(env, txb_render_kernels);
    txb_box box = txb_box_grow(mask->box, txb_blur_get_extent(blur));
    txb_mask padded;
    if (!txb_create_mask(env, txb_round_box_to_tiles(box), &padded))
        return false;
    const size_t sides[2] = {padded.stride, (size_t)txb_box_height(padded.box)};
    uint8_t *target = txb_scratch_allocate(env, sides[0], sides[1]);
    uint16_t *sums = txb_scratch_allocate(env, TXB_MAX(sides[0], sides[1]), sizeof *sums);
    if (!target || !sums)
        return false;
    box_filter filters[FILTER_COUNT];
    choose_filters(blur, filters);

    txb_copy_mask(&padded, mask);
    for (int axis = 0; axis < 2; axis++) {
        for (const box_filter *filter = filters; filter < filters + FILTER_COUNT && filter->radius;
             filter++) {
            kernels->average_columns(target, padded.pixels, sums, sides[axis], sides[!axis],
                                     filter->radius);
            if (filter->strength < 255)
                kernels->mix(target, padded.pixels, sides[0] * sides[1],
                             (uint8_t)(255 - filter->strength));
            swap_buffers(&padded.pixels, &target);
        }
        kernels->transpose(target, padded.pixels, sides[axis], sides[!axis]);
        swap_buffers(&padded.pixels, &target);
    }
    *mask = txb_crop_mask(&padded, box);
    return true;
}
