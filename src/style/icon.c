#include "style/icon.h"

#include <string.h>

#include "base/memory.h"

static void remove_icon(txb_env *env, txb_icon **link)
{
    txb_icon *icon = *link;
    *link = icon->next;
    txb_release(&env->allocator, icon);
}

bool txb_icons_add(txb_env *env, txb_icons *icons, const char *name, const uint8_t *pixels,
                   int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    size_t name_size = strlen(name) + 1;
    txb_icon *icon =
        txb_heap_allocate(env, sizeof *icon + count * sizeof *icon->pixels + name_size);
    if (!icon)
        return false;
    *icon = (txb_icon){icons->first, ++icons->last_serial, width, height, nullptr, true};
    icon->name = memcpy(icon->pixels + count, name, name_size);
    for (size_t i = 0; i < count; i++, pixels += 4) {
        icon->is_opaque &= pixels[3] == 255;
        icon->pixels[i] =
            txb_premultiply((texbake_color){pixels[0], pixels[1], pixels[2], pixels[3]});
    }
    icons->first = icon;

    txb_icon **link = &icon->next;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (*link)
        remove_icon(env, link);
    return true;
}

const txb_icon *txb_icons_find(const txb_icons *icons, txb_slice name)
{
    for (const txb_icon *icon = icons->first; icon; icon = icon->next) {
        if (strlen(icon->name) == name.length && memcmp(icon->name, name.text, name.length) == 0)
            return icon;
    }
    return nullptr;
}

void txb_icons_deinit(txb_env *env, txb_icons *icons)
{
    while (icons->first)
        remove_icon(env, &icons->first);
}
