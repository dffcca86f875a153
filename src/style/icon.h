/* The icons of a context. They are here because layout treats one like a glyph. */
#ifndef TXB_STYLE_ICON_H
#define TXB_STYLE_ICON_H

#include "base/color.h"
#include "base/env.h"

typedef struct txb_icon {
    struct txb_icon *next;
    uint64_t serial; /* never reused */
    int width, height;
    const char *name;
    bool is_opaque;
    txb_pixel pixels[];
} txb_icon;

/* All zero is empty. */
typedef struct txb_icons {
    txb_icon *first;
    uint64_t last_serial;
} txb_icons;

/* Copies straight RGBA8 pixels, replacing any icon of that name. */
bool txb_icons_add(txb_env *env, txb_icons *icons, const char *name, const uint8_t *pixels,
                   int width, int height);

/* NULL, with no failure recorded, if there is none of that name. */
const txb_icon *txb_icons_find(const txb_icons *icons, txb_slice name);

void txb_icons_deinit(txb_env *env, txb_icons *icons);

#endif
