/* Finds places for rectangles on as few and as small pages as it can. */
#ifndef TXB_ATLAS_PACK_H
#define TXB_ATLAS_PACK_H

#include "base/env.h"

typedef struct txb_pack_rect {
    int width, height;
    int page, x, y; /* the result */
} txb_pack_rect;

typedef struct txb_pack_options {
    int max_size;
    int spacing;
    int block; /* a power of two; each slot starts on such a square, and shares none */
    bool power_of_two;
} txb_pack_options;

typedef struct txb_pack_result {
    int width, height; /* of every page */
    int page_count;    /* at least 1 */
} txb_pack_result;

/* The longest side that a slot may have. It is below 1 if the options leave no room. */
int txb_pack_get_max_side(txb_pack_options options);

/* No slot may be empty, or longer than txb_pack_get_max_side(). */
bool txb_pack(txb_env *env, txb_pack_options options, txb_pack_rect *slots, size_t count,
              txb_pack_result *packing);

#endif
