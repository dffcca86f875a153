#ifndef TXB_API_CONTEXT_H
#define TXB_API_CONTEXT_H

#include <texbake/texbake.h>

#include "base/check.h"
#include "glyph/glyph_cache.h"
#include "layout/layout.h"

struct texbake_context {
    txb_env env;
    size_t scratch_budget;
    txb_fonts fonts;
    txb_glyph_cache glyphs;
    txb_cache display_lists;
    txb_layout_engine engine;
};

/* Every public call that can fail starts with this. It is false for a NULL context. */
bool txb_call_begin(texbake_context *context);

/* And returns this, which gives back the call's scratch memory. */
texbake_status txb_call_end(texbake_context *context, bool succeeded);

/* Records a failure unless the pointer is set. */
#define TXB_REQUIRE(context, pointer) TXB_CHECK_POINTER(&(context)->env, pointer)

/* Copies scratch bytes into a buffer that the caller owns, and follows them with a zero. */
bool txb_copy_to_buffer(texbake_context *context, txb_slice bytes, texbake_buffer *buffer);

#endif
