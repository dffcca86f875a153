/* Files that are generated a chunk at a time, because they are too large to hold whole. */
#ifndef TXB_BASE_CHUNKS_H
#define TXB_BASE_CHUNKS_H

#include "base/env.h"
#include "base/hash.h"
#include "base/slice.h"

/* Receives the next part of a file. Returns false after recording a failure. */
typedef bool txb_chunk_writer(void *user, txb_slice chunk);

/* `generate` passes the whole file to `write`, and may be called more than once. */
typedef struct txb_chunk_source {
    bool (*generate)(txb_env *env, const void *data, txb_chunk_writer *write, void *user);
    const void *data;
} txb_chunk_source;

static inline bool txb_generate_slice(txb_env *env, const void *slice, txb_chunk_writer *write,
                                      void *user)
{
    (void)env;
    return write(user, *(const txb_slice *)slice);
}

/* A source of one chunk. It borrows `slice`. */
static inline txb_chunk_source txb_get_slice_source(const txb_slice *slice)
{
    return (txb_chunk_source){txb_generate_slice, slice};
}

/* The txb_hash() of the whole file. */
bool txb_hash_chunks(txb_env *env, txb_chunk_source source, txb_hash128 *hash);

#endif
