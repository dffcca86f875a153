/* A map from keys to bytes that never holds more memory than its budget.
 *
 * Values go into the young generation. When that has used half the budget, the old one is freed
 * whole and the young one takes its place. A value found in the old generation is copied to the
 * young, so what is in use survives, and a hit costs no bookkeeping. */
#ifndef TXB_BASE_CACHE_H
#define TXB_BASE_CACHE_H

#include "base/arena.h"
#include "base/hash.h"

typedef struct txb_cache_slot {
    txb_hash128 key;
    void *value; /* NULL in a free slot */
    size_t size;
} txb_cache_slot;

typedef struct txb_generation {
    txb_cache_slot *slots;
    size_t slot_count; /* 0 or a power of two */
    size_t value_count;
    txb_arena values;
} txb_generation;

/* Set `allocator` and `budget`, and zero the rest. */
typedef struct txb_cache {
    const texbake_allocator *allocator;
    size_t budget;
    txb_generation young, old;
} txb_cache;

/* The slot that holds the key, or the free one where it belongs. */
static inline txb_cache_slot *txb_generation_probe(const txb_generation *generation,
                                                   txb_hash128 key)
{
    uint64_t mixed = key.low * 0x9E3779B97F4A7C15U ^ key.high;
    size_t index = (size_t)((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 32);
    for (;; index++) {
        txb_cache_slot *slot = &generation->slots[index & (generation->slot_count - 1)];
        if (!slot->value || txb_hash128_equals(slot->key, key))
            return slot;
    }
}

const void *txb_cache_find_old(txb_cache *cache, txb_hash128 key);

/* Returns NULL for a miss. A value stays where it is until the next store or clear. */
static inline const void *txb_cache_find(txb_cache *cache, txb_hash128 key)
{
    const void *value =
        cache->young.slots ? txb_generation_probe(&cache->young, key)->value : nullptr;
    return value ? value : txb_cache_find_old(cache, key);
}

/* Stores a copy, unless it is too large or memory has run out: a cache may always forget. */
void txb_cache_store(txb_cache *cache, txb_hash128 key, const void *value, size_t size);

void txb_cache_clear(txb_cache *cache);
size_t txb_cache_bytes(const txb_cache *cache);

#endif
