#include "font/freetype_memory.h"

#include <string.h>

#include "base/math.h"
#include "base/memory.h"

/* FreeType 2.12 crashes if it gets no memory for a TrueType interpreter, a CFF outline or a BDF
 * font's hash table. So malloc() stands in when the hooks refuse a block that may be one of those.
 * The call fails all the same, and the loan ends when the face is closed or opened again. */
constexpr int LARGEST_LOAN = 1 << 20;

typedef union header {
    bool is_lent;
    max_align_t alignment;
} header;

static void *allocate(FT_Memory hooks, long requested)
{
    txb_freetype_memory *memory = hooks->user;
    size_t size = (size_t)requested;
    /* No font within the limit needs such a block, but a packed table or picture may ask. */
    if (size > TEXBAKE_MAX_FILE_BYTES) {
        memory->allocation_error = TEXBAKE_ERROR_LIMIT;
        return nullptr;
    }
    header *block = txb_allocate(memory->allocator, sizeof *block + size);
    bool is_lent = !block;
    if (!block) {
        memory->allocation_error = TEXBAKE_ERROR_MEMORY;
        if (size > LARGEST_LOAN || !(block = malloc(sizeof *block + size)))
            return nullptr;
    }
    block->is_lent = is_lent;
    return block + 1;
}

static void release(FT_Memory hooks, void *bytes)
{
    const txb_freetype_memory *memory = hooks->user;
    if (!bytes)
        return;
    header *block = (header *)bytes - 1;
    if (block->is_lent)
        free(block);
    else
        txb_release(memory->allocator, block);
}

static void *reallocate(FT_Memory hooks, long old_size, long size, void *bytes)
{
    void *moved = allocate(hooks, size);
    if (moved) {
        memcpy(moved, bytes, (size_t)TXB_MIN(old_size, size));
        release(hooks, bytes);
    }
    return moved;
}

void txb_freetype_memory_init(txb_freetype_memory *memory, const texbake_allocator *allocator)
{
    *memory = (txb_freetype_memory){.hooks = {memory, allocate, release, reallocate},
                                    .allocator = allocator};
}
