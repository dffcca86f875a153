/* The images of one glyph of an atlas, a part at a time. */
#ifndef TXB_ATLAS_SPRITE_H
#define TXB_ATLAS_SPRITE_H

#include <string.h>

#include "atlas/charset.h"
#include "atlas/worker_pool.h"
#include "render/glyph_instances.h"

constexpr int TXB_PART_COUNT = TXB_MAX_STACK_LAYERS + 2; /* at most; two parts merge layers */

/* One image that each glyph may have. */
typedef struct txb_atlas_part {
    texbake_part part;
    txb_layer_set layers;
    size_t source;   /* the first part that has the same pixels; often its own index */
    int layer_index; /* as in texbake_atlas_image */
} txb_atlas_part;

/* What a bake draws of each glyph. All workers read it. */
typedef struct txb_part_list {
    const txb_style *style;
    txb_layer_set layers; /* all that some glyph may show */
    bool is_estimate;     /* only `estimated_ink` is computed, and nothing is drawn */
    size_t count;
    txb_atlas_part items[TXB_PART_COUNT];
} txb_part_list;

/* Most sprites are one colour, and wait for their page as coverage alone. The fields from `width`
 * on, with the pixels, say whether two sprites are the same. */
typedef struct txb_sprite {
    int left, top;
    size_t slot; /* set when it is packed */
    int width, height;
    int channels; /* 1, to be multiplied by `tint`, or 4 */
    txb_pixel tint;
    uint8_t pixels[]; /* with no gap between rows */
} txb_sprite;

static inline txb_slice txb_sprite_get_key(const txb_sprite *sprite)
{
    size_t size = (size_t)sprite->width * (size_t)sprite->height * (size_t)sprite->channels;
    return (txb_slice){(const char *)sprite + offsetof(txb_sprite, width),
                       offsetof(txb_sprite, pixels) - offsetof(txb_sprite, width) + size};
}

static inline bool txb_sprite_equals(const txb_sprite *a, const txb_sprite *b)
{
    txb_slice first = txb_sprite_get_key(a);
    txb_slice second = txb_sprite_get_key(b);
    return first.length == second.length && memcmp(first.text, second.text, first.length) == 0;
}

typedef struct txb_baked_glyph_images {
    texbake_atlas_glyph glyph;
    txb_sprite *sprites[TXB_PART_COUNT]; /* by the index of the part; NULL if it has no ink */
    int x, y;                            /* moves the sprites, which entries may share */
    txb_box estimated_ink;               /* of the glyph without its layers */
} txb_baked_glyph_images;

/* Lays out a character alone, and draws it. The sprites are among the worker's results. */
bool txb_draw_charset_entry(txb_worker *worker, txb_charset_entry character,
                            const txb_part_list *parts, txb_baked_glyph_images *entry);

/* Sets only the sprites or `estimated_ink`, from instances whose (0, 0) is the glyph's origin. */
bool txb_draw_glyph_sprites(txb_worker *worker, txb_instance_list *glyph,
                            const txb_part_list *parts, txb_baked_glyph_images *entry);

#endif
