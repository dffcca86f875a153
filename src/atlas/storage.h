/* The memory that a shaped atlas's locales point to, which is freed all at once. */
#ifndef TXB_ATLAS_STORAGE_H
#define TXB_ATLAS_STORAGE_H

#include <texbake/atlas.h>

#include "base/env.h"
#include "base/slice.h"

struct texbake_atlas_storage {
    txb_env env;
};

/* Returns zeroed memory in the storage, or NULL with the failure recorded in `env`. */
void *txb_atlas_allocate(txb_env *env, texbake_atlas *atlas, size_t count, size_t item_size);

/* Returns a zero-terminated copy in the storage. */
const char *txb_atlas_store_string(txb_env *env, texbake_atlas *atlas, txb_slice text);

#endif
