#include "atlas/glyph_profile.h"

/* Indices of the sprites. */
enum { FILL_PART, OUTLINE_PART, SHADOW_PART, PROFILE_PART_COUNT };

txb_part_list txb_select_profile_parts(const txb_part_list *parts)
{
    static const texbake_layer roles[] = {[FILL_PART] = TEXBAKE_LAYER_FILL,
                                          [OUTLINE_PART] = TEXBAKE_LAYER_OUTLINE,
                                          [SHADOW_PART] = TEXBAKE_LAYER_SHADOW};
    txb_part_list result = {.style = parts->style, .layers = parts->layers};
    for (size_t i = 0; i < PROFILE_PART_COUNT; i++) {
        txb_layer_set layers = parts->layers & txb_select_layers(&parts->style->stack, roles[i]);
        result.items[i] = (txb_atlas_part){(texbake_part)roles[i], layers, i, -1};
    }
    if (result.items[FILL_PART].layers != parts->layers)
        result.count = PROFILE_PART_COUNT;
    return result;
}

static txb_box get_sprite_box(const txb_sprite *sprite)
{
    return sprite ? txb_box_move((txb_box){0, 0, sprite->width, sprite->height}, sprite->left,
                                 sprite->top)
                  : (txb_box){};
}

static int get_alpha(const txb_sprite *sprite, int x, int y)
{
    size_t index = (size_t)(y - sprite->top) * (size_t)sprite->width + (size_t)(x - sprite->left);
    return sprite->pixels[(index + 1) * (size_t)sprite->channels - 1];
}

/* The first pixel of row `y`, left of `limit`, with at least `min_alpha`; or else TXB_NO_EDGE. */
static int find_left_edge(const txb_sprite *sprite, int y, int min_alpha, int limit)
{
    txb_box box = get_sprite_box(sprite);
    for (int x = box.left; y >= box.top && y < box.bottom && x < TXB_MIN(box.right, limit); x++) {
        if (get_alpha(sprite, x, y) >= min_alpha)
            return x;
    }
    return TXB_NO_EDGE;
}

/* Only the dense part of a shadow counts, and only where it extends left of its own glyph. */
static txb_profile_row measure_row(txb_sprite *const *sprites, int y)
{
    constexpr int MIN_SHADOW_ALPHA = 128;
    const txb_sprite *fill = sprites[FILL_PART];
    int outline_left = find_left_edge(sprites[OUTLINE_PART], y, 1, TXB_NO_EDGE);
    int shadow_left =
        find_left_edge(sprites[SHADOW_PART], y, MIN_SHADOW_ALPHA, get_sprite_box(fill).left);
    txb_profile_row row = {TXB_NO_EDGE, -TXB_NO_EDGE, TXB_MIN(outline_left, shadow_left)};
    int left = find_left_edge(fill, y, 1, TXB_NO_EDGE);
    if (!fill || left == TXB_NO_EDGE)
        return row;
    int right = fill->left + fill->width - 1;
    while (!get_alpha(fill, right, y))
        right--;
    row.fill_left = (float)(left + 1) - (float)get_alpha(fill, left, y) / 255;
    row.fill_right = (float)right + (float)get_alpha(fill, right, y) / 255;
    return row;
}

bool txb_build_glyph_profile(txb_worker *worker, txb_mark mark, const txb_baked_glyph_images *glyph,
                             txb_glyph_profile *profile)
{
    txb_box box = {};
    for (size_t i = 0; i < PROFILE_PART_COUNT; i++)
        box = txb_box_union(box, get_sprite_box(glyph->sprites[i]));
    *profile = (txb_glyph_profile){.fill = get_sprite_box(glyph->sprites[FILL_PART]),
                                   .top = box.top,
                                   .row_count = txb_box_height(box)};
    size_t size = (size_t)profile->row_count * sizeof(txb_profile_row);
    txb_profile_row *rows = txb_scratch_allocate(&worker->env, size, 1);
    if (!rows)
        return false;
    for (int i = 0; i < profile->row_count; i++) {
        rows[i] = measure_row(glyph->sprites, box.top + i);
        if (rows[i].effect_left != TXB_NO_EDGE)
            profile->effects =
                txb_box_union(profile->effects, (txb_box){rows[i].effect_left, box.top + i,
                                                          box.right, box.top + i + 1});
    }
    txb_arena_rewind(&worker->results, mark);
    profile->rows = txb_worker_allocate_result(worker, size);
    return profile->rows && memcpy(profile->rows, rows, size);
}

/* The most by which a right edge of `first` passes a left edge of `second`, at equal x origins. */
static inline float get_max_overlap(const txb_glyph_profile *first, const txb_glyph_profile *second,
                                    int y, bool is_effect)
{
    int shift = first->top - (second->top + y);
    float overlap = -TXB_NO_EDGE;
    for (int i = TXB_MAX(-shift, 0); i < TXB_MIN(first->row_count, second->row_count - shift);
         i++) {
        const txb_profile_row *row = &second->rows[i + shift];
        float left = is_effect ? (float)row->effect_left : row->fill_left;
        overlap = TXB_MAX(overlap, first->rows[i].fill_right - left);
    }
    return overlap;
}

int txb_get_min_glyph_distance(const txb_glyph_profile *first, const txb_glyph_profile *second,
                               int y)
{
    return (int)txb_ceil(get_max_overlap(first, second, y, true));
}

bool txb_do_fills_touch(const txb_glyph_profile *first, const txb_glyph_profile *second, float x,
                        int y)
{
    constexpr float TOLERANCE = 0.25F; /* a thin stroke's coverage understates its length */
    return get_max_overlap(first, second, y, false) >= x - TOLERANCE;
}
