#include "base/map.h"

/* The slot that holds the key, or the free one where it belongs. */
static txb_map_slot *probe(const txb_map *map, txb_hash128 key)
{
    for (size_t index = (size_t)key.low;; index++) {
        txb_map_slot *slot = &map->slots[index & (map->slot_count - 1)];
        if (!slot->number || txb_hash128_equals(slot->key, key))
            return slot;
    }
}

static bool grow(txb_env *env, txb_map *map)
{
    txb_map old = *map;
    map->slot_count = old.slot_count ? 2 * old.slot_count : 16;
    map->slots = txb_scratch_allocate_zeroed(env, map->slot_count, sizeof *map->slots);
    for (size_t i = 0; map->slots && i < old.slot_count; i++) {
        if (old.slots[i].number)
            *probe(map, old.slots[i].key) = old.slots[i];
    }
    return map->slots;
}

size_t txb_map_get(const txb_map *map, txb_hash128 key)
{
    return map->slots ? probe(map, key)->number : 0;
}

bool txb_map_add(txb_env *env, txb_map *map, txb_hash128 key, size_t *number)
{
    if (4 * map->count >= 3 * map->slot_count && !grow(env, map))
        return false;
    txb_map_slot *slot = probe(map, key);
    if (!slot->number) {
        *slot = (txb_map_slot){key, *number};
        map->count++;
    }
    *number = slot->number;
    return true;
}
