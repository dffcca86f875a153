/* Each texel is taken whole from the field whose
 * shape is nearer. Along the seam between the two, the channels of adjacent texels are unrelated,
 * so error correction runs there. */
#include "sdf/merge.h"

#include <string.h>

#include "sdf/patch_kernels.h"
#include "sdf/shape.h"

/* Contiguous copies, which let the kernels run over all rows in one loop. */
enum { SOURCE, DESTINATION, MERGED, CORRECTED, OWNERS, SUSPECTS, PLANE_COUNT };

static txb_sdf get_plane(txb_sdf field, uint32_t *texels)
{
    field.stride = 4 * (size_t)txb_box_width(field.box);
    field.texels = (uint8_t *)texels;
    return field;
}

/* Appends the corrections that planes[MERGED] needs. `shape` has its size and range. */
static bool find_corrections(txb_env *env, txb_sdf_merger *merger, txb_sdf shape,
                             uint32_t *const planes[PLANE_COUNT])
{
    const txb_patch_kernels *kernels = TXB_BEST_BUILD(env, txb_patch_kernels);
    size_t width = (size_t)txb_box_width(shape.box);
    size_t count = width * (size_t)txb_box_height(shape.box);
    size_t patch_count = count > width ? count - width - 1 : 0;
    const txb_sdf operands[] = {get_plane(shape, planes[DESTINATION]),
                                get_plane(shape, planes[SOURCE])};
    txb_sdf corrected = get_plane(shape, planes[CORRECTED]);
    memcpy(corrected.texels, planes[MERGED], 4 * count);
    kernels->find_suspect_patches(corrected.texels, corrected.stride, patch_count,
                                  planes[SUSPECTS]);
    kernels->filter_seam_patches(planes[OWNERS], width, patch_count, planes[SUSPECTS]);
    txb_mark mark = env->scratch.top;
    if (!txb_msdf_correct_seams(env, operands, planes[SUSPECTS], &corrected))
        return false;
    txb_arena_rewind(&env->scratch, mark);
    for (uint32_t i = 0; i < count; i++) {
        if (planes[CORRECTED][i] != planes[MERGED][i] &&
            !TXB_PUSH(env, &merger->corrections, (txb_texel_correction){i, planes[CORRECTED][i]}))
            return false;
    }
    return TXB_PUSH(env, &merger->corrections, (txb_texel_correction){.index = UINT32_MAX});
}

bool txb_sdf_merge(txb_env *env, txb_sdf_merger *merger, txb_sdf destination, txb_sdf source)
{
    size_t width = (size_t)txb_box_width(source.box);
    int height = txb_box_height(source.box);
    if (source.type == TEXBAKE_TYPE_SDF) {
        for (int y = 0; y < height; y++) {
            uint8_t *restrict row = txb_sdf_get_texel(&destination, 0, y);
            const uint8_t *restrict source_row = txb_sdf_get_texel(&source, 0, y);
            for (size_t x = 0; x < width; x++)
                row[x] = TXB_MAX(row[x], source_row[x]);
        }
        return true;
    }

    size_t count = width * (size_t)height;
    if (!TXB_RESERVE(env, &merger->buffer, PLANE_COUNT * count))
        return false;
    uint32_t *planes[PLANE_COUNT];
    for (size_t i = 0; i < PLANE_COUNT; i++)
        planes[i] = merger->buffer.items + i * count;
    txb_sdf copies[] = {get_plane(source, planes[DESTINATION]), get_plane(source, planes[SOURCE])};
    txb_sdf merged = get_plane(source, planes[MERGED]);
    txb_sdf_copy_texels(&copies[0], &destination);
    txb_sdf_copy_texels(&copies[1], &source);
    TXB_BEST_BUILD(env, txb_patch_kernels)
        ->select_nearer_texels(copies[0].texels, copies[1].texels, count, merged.texels,
                               planes[OWNERS]);

    txb_hash128 hash = txb_hash(planes[DESTINATION], 4 * count);
    const uint64_t key[] = {hash.low, hash.high, (uintptr_t)source.texels, width};
    size_t start = merger->corrections.count + 1;
    if (!txb_map_add(env, &merger->start_by_operands, txb_hash(key, sizeof key), &start) ||
        (start > merger->corrections.count && !find_corrections(env, merger, source, planes)))
        return false;
    for (const txb_texel_correction *correction = &merger->corrections.items[start - 1];
         correction->index != UINT32_MAX; correction++)
        planes[MERGED][correction->index] = correction->texel;
    txb_sdf_copy_texels(&destination, &merged);
    return true;
}
