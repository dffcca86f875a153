#include "base/arena.h"

#include "base/math.h"
#include "base/memory.h"

/* AddressSanitizer sees a block as one allocation, so tell it which parts are in use. */
#ifdef TXB_SANITIZE_ADDRESS
#include <sanitizer/asan_interface.h>
constexpr int GUARD_BYTES = 16;
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
constexpr int GUARD_BYTES = 0;
#endif

constexpr int ALIGNMENT = 16;
constexpr int MIN_BLOCK_SIZE = 16 << 10;

struct txb_block {
    txb_block *next;
    size_t capacity;
    alignas(max_align_t) uint8_t bytes[];
};

static size_t get_footprint(size_t size)
{
    return txb_round_up(size + GUARD_BYTES, ALIGNMENT);
}

/* Blocks grow with the arena, which keeps the chain short. */
static size_t new_block_size(const txb_arena *arena, size_t size)
{
    size_t usual = TXB_MAX((size_t)MIN_BLOCK_SIZE, txb_round_up(arena->held / 4, ALIGNMENT));
    return TXB_MAX(sizeof(txb_block) + get_footprint(size), usual);
}

static bool fits_on_top(const txb_arena *arena, size_t size)
{
    return arena->top.block && arena->top.block->capacity - arena->top.used >= get_footprint(size);
}

static bool move_to_free_block(txb_arena *arena, const texbake_allocator *allocator, size_t size)
{
    txb_block **link = arena->top.block ? &arena->top.block->next : &arena->first;
    while (*link && (*link)->capacity < get_footprint(size))
        link = &(*link)->next;
    if (!*link) {
        size_t block_size = new_block_size(arena, size);
        txb_block *block = txb_allocate(allocator, block_size);
        if (!block)
            return false;
        block->next = nullptr;
        block->capacity = block_size - sizeof *block;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->capacity);
        arena->held += block_size;
        *link = block;
    }
    arena->top = (txb_mark){*link, 0};
    return true;
}

void *txb_arena_allocate(txb_arena *arena, const texbake_allocator *allocator, size_t size)
{
    if (size > SIZE_MAX / 2)
        return nullptr;
    if (!fits_on_top(arena, size) && !move_to_free_block(arena, allocator, size))
        return nullptr;
    uint8_t *bytes = arena->top.block->bytes + arena->top.used;
    arena->top.used += get_footprint(size);
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return bytes;
}

size_t txb_arena_get_allocation_cost(const txb_arena *arena, size_t size)
{
    return fits_on_top(arena, size) ? 0 : new_block_size(arena, size);
}

void txb_arena_poison_since(const txb_arena *arena, txb_mark mark)
{
    txb_block *block = mark.block ? mark.block : arena->first;
    for (size_t start = mark.used; arena->top.block; block = block->next, start = 0) {
        bool is_top = block == arena->top.block;
        ASAN_POISON_MEMORY_REGION(block->bytes + start,
                                  (is_top ? arena->top.used : block->capacity) - start);
        if (is_top)
            return;
    }
}

void txb_arena_reset(txb_arena *arena, const texbake_allocator *allocator, size_t keep)
{
    txb_arena_rewind(arena, (txb_mark){});
    if (arena->held <= keep)
        return;
    arena->held = 0;
    for (txb_block **link = &arena->first; *link;) {
        txb_block *block = *link;
        size_t block_size = sizeof *block + block->capacity;
        if (arena->held + block_size <= keep) {
            arena->held += block_size;
            link = &block->next;
        } else {
            *link = block->next;
            ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->capacity);
            txb_release(allocator, block);
        }
    }
}
