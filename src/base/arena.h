/* A bump allocator. Blocks are kept for reuse, so work that repeats allocates nothing.
 * An all-zero arena is empty. */
#ifndef TXB_BASE_ARENA_H
#define TXB_BASE_ARENA_H

#include <texbake/common.h>

typedef struct txb_block txb_block;

typedef struct txb_mark {
    txb_block *block;
    size_t used;
} txb_mark;

typedef struct txb_arena {
    txb_block *first;
    txb_mark top; /* copy it to rewind to later */
    size_t held;  /* bytes in all blocks */
} txb_arena;

/* Returns uninitialised memory aligned as by malloc, or NULL. */
void *txb_arena_allocate(txb_arena *arena, const texbake_allocator *allocator, size_t size);

/* The most that taking `size` bytes can add to `held`. */
size_t txb_arena_get_allocation_cost(const txb_arena *arena, size_t size);

/* Makes AddressSanitizer report any use of what was taken since `mark` was the top. */
void txb_arena_poison_since(const txb_arena *arena, txb_mark mark);

/* Gives back all that was taken since `mark` was the top. */
static inline void txb_arena_rewind(txb_arena *arena, txb_mark mark)
{
#ifdef TXB_SANITIZE_ADDRESS
    txb_arena_poison_since(arena, mark);
#endif
    arena->top = mark;
}

/* Gives back everything, and frees blocks until at most `keep` bytes are held. */
void txb_arena_reset(txb_arena *arena, const texbake_allocator *allocator, size_t keep);

#endif
