/* Numbers by value, in scratch memory. A value is known by its 128-bit hash, so it must have no
 * padding. All zero is empty. */
#ifndef TXB_BASE_MAP_H
#define TXB_BASE_MAP_H

#include "base/env.h"
#include "base/hash.h"

typedef struct txb_map_slot {
    txb_hash128 key;
    size_t number; /* 0 in a free slot */
} txb_map_slot;

typedef struct txb_map {
    txb_map_slot *slots;
    size_t slot_count; /* 0 or a power of two */
    size_t count;
} txb_map;

/* 0 for a key that has none. */
size_t txb_map_get(const txb_map *map, txb_hash128 key);

/* A key that is new takes `*number`, which must not be 0. One that is known sets it. */
bool txb_map_add(txb_env *env, txb_map *map, txb_hash128 key, size_t *number);

#endif
