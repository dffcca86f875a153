/* Calls into the user's memory hooks. */
#ifndef TXB_BASE_MEMORY_H
#define TXB_BASE_MEMORY_H

#include <stdlib.h>

#include <texbake/common.h>

static inline void *txb_allocate(const texbake_allocator *allocator, size_t size)
{
    size = size ? size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

static inline void txb_release(const texbake_allocator *allocator, void *block)
{
    if (!allocator->release)
        free(block);
    else if (block)
        allocator->release(allocator->user, block);
}

#endif
