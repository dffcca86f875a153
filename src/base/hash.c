#include "base/hash.h"

#include <string.h>

/* Inlined, xxHash costs no library to load and exports no name. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/chunks.h"

txb_hash128 txb_hash(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (txb_hash128){hash.low64, hash.high64};
}

static bool hash_chunk(void *state, txb_slice chunk)
{
    (void)XXH3_128bits_update(state, chunk.text, chunk.length);
    return true;
}

bool txb_hash_chunks(txb_env *env, txb_chunk_source source, txb_hash128 *hash)
{
    XXH3_state_t state = {};
    (void)XXH3_128bits_reset(&state);
    bool is_hashed = source.generate(env, source.data, hash_chunk, &state);
    XXH128_hash_t digest = XXH3_128bits_digest(&state);
    *hash = (txb_hash128){digest.low64, digest.high64};
    return is_hashed;
}

txb_hash128 txb_hash_text(const char *text)
{
    return txb_hash(text, strlen(text));
}

int txb_hash128_compare(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(txb_hash128));
}
