/* FreeType's memory, from the hooks. FreeType does not report every failure, so this notes them. */
#ifndef TXB_FONT_FREETYPE_MEMORY_H
#define TXB_FONT_FREETYPE_MEMORY_H

#include <ft2build.h>
#include FT_SYSTEM_H

#include <texbake/common.h>

typedef struct txb_freetype_memory {
    struct FT_MemoryRec_ hooks;
    const texbake_allocator *allocator;
    texbake_status
        allocation_error; /* why a block was last refused; whoever reports that clears it */
} txb_freetype_memory;

void txb_freetype_memory_init(txb_freetype_memory *memory, const texbake_allocator *allocator);

#endif
