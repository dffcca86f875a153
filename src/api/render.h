#ifndef TXB_API_RENDER_H
#define TXB_API_RENDER_H

#include "api/context.h"
#include "render/display_list.h"

/* Resolves `style`, and finds the display list in the cache or builds it. The display list is valid
 * until the next one is requested, or the call ends. */
const txb_display_list *txb_find_display_list(texbake_context *context, const char *text,
                                              size_t length, const texbake_style *style,
                                              txb_style *resolved);

#endif
