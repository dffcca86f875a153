/* The images on a live atlas's pages: found by key, and evicted least recently used first. */
#ifndef TXB_LIVE_ATLAS_STORE_H
#define TXB_LIVE_ATLAS_STORE_H

#include <texbake/live.h>

#include "base/env.h"
#include "base/hash.h"
#include "live_atlas/shelves.h"

typedef struct txb_live_image {
    txb_hash128 key;
    struct txb_live_image *next_in_bucket;
    uint64_t frame; /* that last used it */
    txb_list_node by_age;
    txb_region *cell;
    txb_box box;    /* about the glyph's origin */
    int page, x, y; /* of its top left texel */
    bool is_white;  /* and so takes any colour from its quad */
    bool is_color_glyph;
    txb_list_node to_upload;
} txb_live_image;

typedef struct txb_live_store {
    texbake_live_options options;
    uint64_t frame;
    txb_shelves shelves;
    txb_live_image *images; /* one for each region; in use while that is a taken cell */
    txb_live_image **buckets;
    size_t bucket_count; /* a power of two */
    txb_list_node by_age, to_upload;
    uint8_t *pixels; /* page after page */
} txb_live_store;

/* Takes all the memory that it will use. The store must not move, and needs deinitializing even if
 * this fails.
 */
bool txb_live_store_init(txb_env *env, txb_live_store *store, texbake_live_options options);
void txb_live_store_deinit(const texbake_allocator *allocator, txb_live_store *store);

/* Counts the image as used in this frame. NULL for a miss. */
const txb_live_image *txb_live_store_find(txb_live_store *store, txb_hash128 key);

/* A clear image, used in this frame and waiting for upload. */
txb_live_image *txb_live_store_add(txb_env *env, txb_live_store *store, txb_hash128 key,
                                   txb_box box);

/* Returns the free region that its cell has become a part of. */
const txb_region *txb_live_store_remove(txb_live_store *store, txb_live_image *image);

static inline ptrdiff_t txb_live_store_stride(const txb_live_store *store)
{
    return 4 * (ptrdiff_t)store->options.page_size;
}

static inline uint8_t *txb_live_store_texel(const txb_live_store *store, int page, int x, int y)
{
    return store->pixels + (page * store->options.page_size + y) * txb_live_store_stride(store) +
           4 * x;
}

bool txb_live_store_next_upload(txb_live_store *store, texbake_live_upload *upload);
void txb_live_store_upload_again(txb_live_store *store);

#endif
