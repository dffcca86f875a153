#ifndef TXB_API_STYLE_H
#define TXB_API_STYLE_H

#include "api/context.h"
#include "style/style.h"

/* Checks a text's pointer and length. */
bool txb_check_text(texbake_context *context, const char *text, size_t length);

/* Checks a call's text, and resolves its style. */
bool txb_resolve_arguments(texbake_context *context, const char *text, size_t length,
                           const texbake_style *style, txb_style *resolved);

#endif
