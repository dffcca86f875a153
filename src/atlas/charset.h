/* Which characters go into an atlas. */
#ifndef TXB_ATLAS_CHARSET_H
#define TXB_ATLAS_CHARSET_H

#include <texbake/atlas.h>

#include "base/array.h"
#include "base/slice.h"

constexpr int TXB_BOX_CODE = 0; /* stands for the missing-glyph box */
constexpr int TXB_FIRST_PRIVATE = 0xE000;
constexpr int TXB_LAST_PRIVATE = 0xF8FF;

typedef struct txb_charset_entry {
    uint32_t code;
    const char *icon; /* NULL for a character */
} txb_charset_entry;

typedef TXB_ARRAY(uint32_t) txb_code_points;

/* Each array is sorted, and in scratch memory. */
typedef struct txb_charset {
    TXB_ARRAY(txb_charset_entry) members; /* the box, the space, and the rest */
    txb_code_points missing, omitted;     /* as in texbake_atlas */
} txb_charset;

bool txb_charset_build(txb_env *env, const texbake_style *style,
                       const texbake_atlas_options *options, txb_charset *set);

/* Reads a number up to 0x10FFFF. It is hexadecimal after "U+" or "0x", or if `is_hex`. */
bool txb_parse_code_point(txb_slice text, bool is_hex, uint32_t *code_point);

#endif
