/* Icons: named pictures, such as gamepad buttons, that sit in a line of text like a word.
 * Place one with a span's `icon`, or with [img]NAME[/img] in markup. The context keeps a copy,
 * and adding a name again replaces its picture. */
#ifndef TEXBAKE_ICON_H
#define TEXBAKE_ICON_H

#include <texbake/context.h>

/* From a PNG file. The path is UTF-8. */
TEXBAKE_API texbake_status texbake_icon_add_file(texbake_context *context, const char *name,
                                                 const char *path);

/* From the bytes of a PNG file. */
TEXBAKE_API texbake_status texbake_icon_add_memory(texbake_context *context, const char *name,
                                                   const void *bytes, size_t size);

/* From RGBA8 pixels with straight alpha, top row first, with no gap between rows. */
TEXBAKE_API texbake_status texbake_icon_add_pixels(texbake_context *context, const char *name,
                                                   const uint8_t *pixels, int width, int height);

#endif
