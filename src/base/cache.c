#include "base/cache.h"

#include <string.h>

#include "base/memory.h"

constexpr int MIN_SLOT_COUNT = 128;

static size_t get_generation_size(const txb_generation *generation)
{
    return generation->slot_count * sizeof *generation->slots + generation->values.held;
}

static void free_generation(txb_generation *generation, const texbake_allocator *allocator)
{
    txb_release(allocator, generation->slots);
    txb_arena_reset(&generation->values, allocator, 0);
    *generation = (txb_generation){};
}

/* The table stays at most half full, which keeps probes short. */
static size_t get_next_slot_count(const txb_generation *generation)
{
    if (2 * generation->value_count < generation->slot_count)
        return generation->slot_count;
    return generation->slot_count ? 2 * generation->slot_count : MIN_SLOT_COUNT;
}

static bool has_room(const txb_cache *cache, const txb_generation *generation, size_t size)
{
    size_t table = get_next_slot_count(generation) * sizeof *generation->slots;
    size_t values =
        generation->values.held + txb_arena_get_allocation_cost(&generation->values, size);
    return table + values <= cache->budget / 2;
}

static bool resize_table(txb_generation *generation, const texbake_allocator *allocator,
                         size_t slot_count)
{
    txb_generation resized = *generation;
    resized.slot_count = slot_count;
    resized.slots = txb_allocate(allocator, slot_count * sizeof *resized.slots);
    if (!resized.slots)
        return false;
    memset(resized.slots, 0, slot_count * sizeof *resized.slots);
    for (size_t i = 0; i < generation->slot_count; i++) {
        if (generation->slots[i].value)
            *txb_generation_probe(&resized, generation->slots[i].key) = generation->slots[i];
    }
    txb_release(allocator, generation->slots);
    *generation = resized;
    return true;
}

static void add_young(txb_cache *cache, txb_hash128 key, const void *value, size_t size)
{
    txb_generation *young = &cache->young;
    size_t slot_count = get_next_slot_count(young);
    if (slot_count != young->slot_count && !resize_table(young, cache->allocator, slot_count))
        return;
    void *copy = txb_arena_allocate(&young->values, cache->allocator, size);
    if (!copy)
        return;
    txb_cache_slot *slot = txb_generation_probe(young, key);
    young->value_count += !slot->value;
    *slot = (txb_cache_slot){key, memcpy(copy, value, size), size};
}

const void *txb_cache_find_old(txb_cache *cache, txb_hash128 key)
{
    if (!cache->old.slots)
        return nullptr;
    const txb_cache_slot *slot = txb_generation_probe(&cache->old, key);
    if (slot->value && has_room(cache, &cache->young, slot->size))
        add_young(cache, key, slot->value, slot->size);
    return slot->value;
}

void txb_cache_store(txb_cache *cache, txb_hash128 key, const void *value, size_t size)
{
    if (!has_room(cache, &cache->young, size)) {
        const txb_generation empty = {};
        if (!has_room(cache, &empty, size))
            return;
        free_generation(&cache->old, cache->allocator);
        cache->old = cache->young;
        cache->young = empty;
    }
    add_young(cache, key, value, size);
}

void txb_cache_clear(txb_cache *cache)
{
    free_generation(&cache->young, cache->allocator);
    free_generation(&cache->old, cache->allocator);
}

size_t txb_cache_bytes(const txb_cache *cache)
{
    return get_generation_size(&cache->young) + get_generation_size(&cache->old);
}
