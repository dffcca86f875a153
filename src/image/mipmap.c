#include "image/mipmap.h"

#include "image/srgb.h"

constexpr int TAPS = 3;

/* What a texel of the next level takes from this one, along one axis. */
typedef struct taps {
    int places[TAPS];
    float weights[TAPS];
} taps;

/* Where a side is odd, a texel covers two and a part of a third. */
static taps compute_taps(int index, int side)
{
    int half = TXB_MAX(side / 2, 1);
    taps found = {{2 * index, TXB_MIN(2 * index + 1, side - 1), TXB_MIN(2 * index + 2, side - 1)},
                  {0.5F, 0.5F, 0}};
    for (int i = 0; side % 2 && side > 1 && i < TAPS; i++)
        found.weights[i] = (float)(i == 0 ? half - index : i == 1 ? half : index + 1) / (float)side;
    return found;
}

/* `lights` gives the light of each byte of colour, from 0 to 255, or is NULL to take it as it is.
 */
static void blend_rows(float *restrict sums, txb_image_view image, taps down, const float *lights)
{
    size_t size = 4 * (size_t)image.width;
    const uint8_t *a = image.bytes + (size_t)down.places[0] * size;
    const uint8_t *b = image.bytes + (size_t)down.places[1] * size;
    const uint8_t *c = image.bytes + (size_t)down.places[2] * size;
    const float *weights = down.weights;
    for (size_t i = 0; i < size; i++)
        sums[i] = weights[0] * (float)a[i] + weights[1] * (float)b[i] + weights[2] * (float)c[i];
    for (size_t i = 0; lights && i < size; i++) {
        if (i % 4 != 3 && sums[i] != 0)
            sums[i] =
                weights[0] * lights[a[i]] + weights[1] * lights[b[i]] + weights[2] * lights[c[i]];
    }
}

static void blend_texel(uint8_t *restrict texel, const float *sums, const taps *across,
                        bool is_srgb)
{
    float blended[4] = {};
    for (int tap = 0; tap < TAPS; tap++) {
        for (int i = 0; i < 4; i++)
            blended[i] += across->weights[tap] * sums[4 * across->places[tap] + i];
    }
    for (int i = 0; i < 4; i++)
        texel[i] = (uint8_t)txb_round(blended[i]);
    for (int i = 0; is_srgb && i < 3; i++)
        texel[i] = txb_srgb_from_linear(blended[i] / 255);
}

bool txb_mipmap_halve(txb_env *env, txb_image_view image, bool is_srgb, txb_image_view *half)
{
    *half = (txb_image_view){nullptr, TXB_MAX(image.width / 2, 1), TXB_MAX(image.height / 2, 1), 4};
    uint8_t *out = txb_scratch_allocate(env, txb_image_view_get_size(*half), 1);
    float *sums = txb_scratch_allocate(env, 4 * (size_t)image.width, sizeof *sums);
    taps *across = txb_scratch_allocate(env, (size_t)half->width, sizeof *across);
    if (!(half->bytes = out) || !sums || !across)
        return false;
    float lights[256];
    for (int i = 0; is_srgb && i < 256; i++)
        lights[i] = (float)(255 * txb_srgb_to_linear((uint8_t)i));
    for (int x = 0; x < half->width; x++)
        across[x] = compute_taps(x, image.width);

    for (int y = 0; y < half->height; y++) {
        blend_rows(sums, image, compute_taps(y, image.height), is_srgb ? lights : nullptr);
        for (int x = 0; x < half->width; x++, out += 4)
            blend_texel(out, sums, &across[x], is_srgb);
    }
    return true;
}
