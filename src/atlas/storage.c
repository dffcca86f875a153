#include "atlas/storage.h"

#include <string.h>

void *txb_atlas_allocate(txb_env *env, texbake_atlas *atlas, size_t count, size_t item_size)
{
    void *memory = txb_scratch_allocate_zeroed(&atlas->storage->env, count, item_size);
    if (!memory)
        (void)TXB_FAIL_MEMORY(env);
    return memory;
}

const char *txb_atlas_store_string(txb_env *env, texbake_atlas *atlas, txb_slice text)
{
    char *copy = txb_atlas_allocate(env, atlas, text.length + 1, 1);
    return copy && text.length ? memcpy(copy, text.text, text.length) : copy;
}
