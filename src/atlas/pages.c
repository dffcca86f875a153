#include "atlas/pages.h"

#include "base/map.h"
#include "render/glyph_layers.h"

constexpr int BAND_ROWS = 128;

/* The distinct sprites, each with its slot. */
typedef struct sprite_set {
    const txb_sprite **sprites;
    txb_pack_rect *slots;
    size_t count, entry_count;
    const txb_part_list *parts;
    int padding;
    bool is_opaque; /* the texels between sprites */
    texbake_atlas *atlas;
} sprite_set;

static size_t count_sprites(const txb_baked_glyph_images *entries, const sprite_set *set)
{
    size_t count = 0;
    for (size_t glyph = 0; glyph < set->entry_count; glyph++) {
        for (size_t part = 0; part < set->parts->count; part++)
            count += entries[glyph].sprites[part] != nullptr;
    }
    return count;
}

/* Sprites that are the same share a slot. `slots` counts them from 1. */
static bool assign_slot(txb_env *env, sprite_set *set, txb_map *slots, txb_sprite *sprite)
{
    txb_slice key = txb_sprite_get_key(sprite);
    size_t number = set->count + 1;
    if (!txb_map_add(env, slots, txb_hash(key.text, key.length), &number))
        return false;
    sprite->slot = number - 1;
    set->count = TXB_MAX(set->count, number);
    set->sprites[sprite->slot] = sprite;
    set->slots[sprite->slot] = (txb_pack_rect){.width = sprite->width + 2 * set->padding,
                                               .height = sprite->height + 2 * set->padding};
    return true;
}

static bool collect_sprites(txb_env *env, const txb_baked_glyph_images *entries,
                            size_t sprite_count, sprite_set *set)
{
    txb_map slots = {};
    set->sprites = txb_scratch_allocate(env, sprite_count, sizeof(txb_sprite *));
    set->slots = txb_scratch_allocate(env, sprite_count, sizeof *set->slots);
    if (!set->sprites || !set->slots)
        return false;
    size_t part_count = set->parts->count;
    for (size_t i = 0; i < set->entry_count * part_count; i++) {
        txb_sprite *sprite = entries[i / part_count].sprites[i % part_count];
        if (sprite && !assign_slot(env, set, &slots, sprite))
            return false;
    }
    return true;
}

static bool is_white(const sprite_set *set)
{
    const txb_pixel white = {255, 255, 255, 255};
    for (size_t i = 0; i < set->count; i++) {
        if (memcmp(&set->sprites[i]->tint, &white, sizeof white) != 0)
            return false;
    }
    return !txb_is_distance_field(set->atlas->type);
}

static bool list_images(txb_env *env, const txb_baked_glyph_images *entries, size_t sprite_count,
                        const sprite_set *set)
{
    texbake_atlas *atlas = set->atlas;
    if (!(atlas->images = txb_heap_allocate(env, sprite_count * sizeof *atlas->images)))
        return false;
    size_t part_count = set->parts->count;
    for (size_t i = 0; i < set->entry_count * part_count; i++) {
        const txb_sprite *sprite = entries[i / part_count].sprites[i % part_count];
        if (!sprite)
            continue;
        const txb_pack_rect *slot = &set->slots[sprite->slot];
        atlas->images[atlas->image_count++] = (texbake_atlas_image){
            .glyph = i / part_count,
            .part = set->parts->items[i % part_count].part,
            .layer_index = set->parts->items[i % part_count].layer_index,
            .page = slot->page,
            .x = slot->x,
            .y = slot->y,
            .width = slot->width,
            .height = slot->height,
            .left = entries[i / part_count].x + sprite->left - set->padding,
            .top = entries[i / part_count].y + sprite->top - set->padding,
        };
    }
    return true;
}

static bool allocate_pages(txb_env *env, txb_pack_result packed, texbake_atlas *atlas)
{
    if (packed.page_count > TEXBAKE_MAX_PAGES)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "the atlas needs %d pages, past the limit of %d; allow larger ones",
                        packed.page_count, TEXBAKE_MAX_PAGES);
    atlas->pages = txb_heap_allocate(env, (size_t)packed.page_count * sizeof *atlas->pages);
    while (atlas->pages && atlas->page_count < (size_t)packed.page_count) {
        uint8_t *pixels = txb_heap_allocate(env, 4 * (size_t)packed.width * (size_t)packed.height);
        if (!pixels)
            return false;
        atlas->pages[atlas->page_count++] = (texbake_image){.pixels = pixels,
                                                            .width = packed.width,
                                                            .height = packed.height,
                                                            .type = atlas->type,
                                                            .allocator = env->allocator};
    }
    return atlas->pages;
}

static void clear_rows(const texbake_image *page, int top, int bottom, bool is_opaque)
{
    size_t size = 4 * (size_t)page->width * (size_t)(bottom - top);
    uint8_t *rows = memset(page->pixels + 4 * (size_t)page->width * (size_t)top, 0, size);
    for (size_t i = 3; is_opaque && i < size; i += 4)
        rows[i] = 255;
}

static size_t count_bands_per_page(const texbake_atlas *atlas)
{
    return ((size_t)atlas->pages->height + BAND_ROWS - 1) / BAND_ROWS;
}

static bool fill_band(txb_worker *worker, void *shared, size_t index)
{
    const sprite_set *set = shared;
    int page_index = (int)(index / count_bands_per_page(set->atlas));
    const texbake_image *page = &set->atlas->pages[page_index];
    int top = (int)(index % count_bands_per_page(set->atlas)) * BAND_ROWS;
    int bottom = TXB_MIN(top + BAND_ROWS, page->height);
    clear_rows(page, top, bottom, set->is_opaque);
    for (size_t i = 0; i < set->count; i++) {
        const txb_pack_rect *slot = &set->slots[i];
        if (slot->page != page_index || slot->y >= bottom || slot->y + slot->height <= top)
            continue;
        const txb_sprite *sprite = set->sprites[i];
        size_t width = (size_t)sprite->width;
        int first = slot->y + set->padding;
        for (int y = TXB_MAX(first, top); y < TXB_MIN(first + sprite->height, bottom); y++) {
            uint8_t *out = page->pixels + 4 * ((ptrdiff_t)y * page->width + slot->x + set->padding);
            const uint8_t *row =
                sprite->pixels + (size_t)(y - first) * width * (size_t)sprite->channels;
            txb_write_tinted_row(&worker->env, out, row, sprite->channels, width, sprite->tint);
        }
    }
    return true;
}

bool txb_atlas_mixes_color_and_fields(const texbake_atlas *atlas)
{
    for (size_t i = 0; i < atlas->glyph_count + atlas->shape_count; i++) {
        if (atlas->glyphs[i].is_color)
            return txb_is_distance_field(atlas->type);
    }
    return false;
}

bool txb_pages_create(txb_worker_pool *pool, const txb_baked_glyph_images *entries,
                      const txb_part_list *parts, txb_pack_options options, int padding,
                      texbake_atlas *atlas)
{
    txb_env *env = pool->env;
    sprite_set set = {.entry_count = atlas->glyph_count + atlas->shape_count,
                      .parts = parts,
                      .padding = padding,
                      .atlas = atlas};
    size_t sprite_count = count_sprites(entries, &set);
    txb_pack_result packed;
    if (!collect_sprites(env, entries, sprite_count, &set) ||
        !txb_pack(env, options, set.slots, set.count, &packed))
        return false;
    atlas->is_white = is_white(&set);
    /* An MSDF page is opaque throughout, since some engines premultiply whatever they load. But
     * filtering would blend opaque texels into the edges of a colour glyph. */
    set.is_opaque = atlas->type == TEXBAKE_TYPE_MSDF && !txb_atlas_mixes_color_and_fields(atlas);
    return list_images(env, entries, sprite_count, &set) && allocate_pages(env, packed, atlas) &&
           txb_worker_pool_run(pool, "pages", fill_band, &set,
                               atlas->page_count * count_bands_per_page(atlas));
}
