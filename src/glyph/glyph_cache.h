/* Glyph images on demand, through a cache. */
#ifndef TXB_GLYPH_GLYPH_CACHE_H
#define TXB_GLYPH_GLYPH_CACHE_H

#include <string.h>

#include "base/cache.h"
#include "glyph/image.h"
#include "glyph/source.h"
#include "style/layer_stack.h"

typedef struct txb_glyph_cache {
    txb_env *env;
    txb_cache cache;
} txb_glyph_cache;

typedef struct txb_glyph_request {
    const txb_glyph_source *source;
    uint32_t id;
    unsigned subpixel_offset; /* 0 if the scaled font is on whole pixels */
    txb_dilation dilation;    /* zero for the glyph itself; otherwise the image holds depths */
} txb_glyph_request;

static inline txb_hash128 txb_glyph_get_cache_key(txb_glyph_request request)
{
    uint32_t radius_bits = 0;
    memcpy(&radius_bits, &request.dilation.radius, sizeof radius_bits);
    uint64_t dilation_bits = radius_bits ? radius_bits | (uint64_t)request.dilation.join << 32 : 0;
    return (txb_hash128){request.source->key.low ^ dilation_bits,
                         request.source->key.high + (uint64_t)request.id * TXB_SUBPIXEL_COUNT +
                             request.subpixel_offset};
}

/* Draws the image in scratch memory, and offers it to the cache. */
const txb_glyph_image *txb_glyph_cache_draw(txb_glyph_cache *glyphs, txb_glyph_request request);

/* A box that holds the glyph at any subpixel offset and no dilation, found without drawing it. It
 * may be a few pixels too large, or for a picture as large as its clear margin. */
bool txb_glyph_cache_get_bounds(txb_glyph_cache *glyphs, const txb_glyph_source *source,
                                uint32_t id, txb_box *box);

/* The image is valid until the next request. It may be in scratch memory, so a caller that goes
 * through many glyphs rewinds after each. */
static inline const txb_glyph_image *txb_glyph_cache_get(txb_glyph_cache *glyphs,
                                                         txb_glyph_request request)
{
    const txb_glyph_image *image = txb_cache_find(&glyphs->cache, txb_glyph_get_cache_key(request));
    return image ? image : txb_glyph_cache_draw(glyphs, request);
}

#endif
