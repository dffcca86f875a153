/* The cache in front of the shaper. Its result equals HarfBuzz's in every field: a run for which
 * that cannot be proved is passed to the shaper. */
#ifndef TXB_SHAPING_CACHE_SHAPE_CACHE_H
#define TXB_SHAPING_CACHE_SHAPE_CACHE_H

#include "base/cache.h"
#include "shaping/shaper.h"

constexpr int TXB_MAX_SHAPE_CACHE_CONFIG_COUNT = 32;

typedef struct txb_shape_cache {
    txb_shaper shaper;
    struct txb_shape_cache_config *configs[TXB_MAX_SHAPE_CACHE_CONFIG_COUNT];
    uint32_t next_config_serial;
    txb_cache entries; /* of both the pair cache and the word cache */
} txb_shape_cache;

/* `budget` limits the memory of `entries`, in bytes. A budget of 0 disables the cache. */
void txb_shape_cache_init(txb_shape_cache *cache, txb_env *env, size_t budget);
void txb_shape_cache_deinit(txb_shape_cache *cache);

/* Gives the same result as txb_shape(). */
bool txb_shape_cached(txb_shape_cache *cache, const txb_shape_request *request, txb_shaped *shaped);

#endif
