#include "baked/atlas.h"

#include <stdckdint.h>
#include <string.h>

#include "base/memory.h"

void *txb_baked_allocate(texbake_baked *atlas, size_t count, size_t item_size)
{
    size_t size = 0;
    if (ckd_mul(&size, count, item_size) || ckd_add(&size, size, sizeof(txb_baked_block)))
        return nullptr;
    txb_baked_block *block = txb_allocate(&atlas->allocator, size);
    if (!block)
        return nullptr;
    block->next = atlas->blocks;
    atlas->blocks = block;
    return block + 1;
}

void texbake_baked_free(texbake_baked *atlas)
{
    if (!atlas)
        return;
    texbake_allocator allocator = atlas->allocator;
    while (atlas->blocks) {
        txb_baked_block *block = atlas->blocks;
        atlas->blocks = block->next;
        txb_release(&allocator, block);
    }
    txb_release(&allocator, atlas);
}

/* Glyphs and pairs both begin with the code point that they are sorted by. */
static int compare_code_points(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

const txb_baked_glyph *txb_baked_find(const texbake_baked *atlas, uint32_t code)
{
    return bsearch(&code, atlas->glyphs, atlas->glyph_count, sizeof *atlas->glyphs,
                   compare_code_points);
}

float txb_baked_kerning(const txb_baked_glyph *first, uint32_t second)
{
    if (!first->pair_count)
        return 0;
    const txb_baked_pair *pair =
        bsearch(&second, first->pairs, first->pair_count, sizeof *pair, compare_code_points);
    return pair ? pair->amount : 0;
}

int txb_baked_compare_icons(const void *a, const void *b)
{
    return strcmp(((const txb_baked_icon *)a)->name, ((const txb_baked_icon *)b)->name);
}

const texbake_baked_info *texbake_baked_describe(const texbake_baked *atlas)
{
    return &atlas->info;
}

bool texbake_baked_has(const texbake_baked *atlas, uint32_t code_point)
{
    return code_point && code_point <= TXB_BAKED_MAX_CODE_POINT &&
           txb_baked_find(atlas, code_point);
}

uint32_t texbake_baked_icon(const texbake_baked *atlas, const char *name)
{
    if (!atlas->icon_count)
        return 0;
    txb_baked_icon key = {name ? name : "", 0};
    const txb_baked_icon *icon =
        bsearch(&key, atlas->icons, atlas->icon_count, sizeof key, txb_baked_compare_icons);
    return icon ? icon->code : 0;
}

int txb_baked_compare_strings(const void *a, const void *b)
{
    const texbake_baked_string *first = a;
    const texbake_baked_string *second = b;
    int order = first->locale == second->locale ? 0 : strcmp(first->locale, second->locale);
    return order ? order : strcmp(first->key, second->key);
}

const texbake_baked_string *texbake_baked_find_string(const texbake_baked *atlas,
                                                      const char *locale, const char *key)
{
    texbake_baked_string requested = {.locale = locale, .key = key};
    if (!locale || !key || !atlas->string_count)
        return nullptr;
    return bsearch(&requested, atlas->strings, atlas->string_count, sizeof requested,
                   txb_baked_compare_strings);
}
