/* A live atlas fills with glyphs as the game runs, and gives quads that draw text from it.
 * It is tied to no graphics API. In each frame:
 *
 *     texbake_live_begin_frame(), texbake_live_lay_out() for each text,
 *     texbake_live_next_upload() until it is false, and then draw the quads.
 *
 * An atlas uses its context's fonts, caches and error message, and so its thread too. */
#ifndef TEXBAKE_LIVE_H
#define TEXBAKE_LIVE_H

#include <texbake/layout.h>
#include <texbake/quad.h>

typedef struct texbake_live texbake_live;

enum { TEXBAKE_MAX_LIVE_PAGES = 64 };

/* The pages are the budget: the atlas takes all of its memory when it is created. */
typedef struct texbake_live_options {
    int page_size;  /* the side of each square RGBA8 texture, from 16; 1024 by default */
    int page_count; /* 1 by default */
    /* For how many frames a quad stays valid, its own included. 2 by default, which suits a GPU
     * that draws one frame while the game prepares the next. */
    int frames_in_flight;
} texbake_live_options;

TEXBAKE_API texbake_live_options texbake_live_options_default(void);

/* Takes NULL for the default options. On failure `*live` is NULL. */
TEXBAKE_API texbake_status texbake_live_create(texbake_context *context,
                                               const texbake_live_options *options,
                                               texbake_live **live);

/* The only call that works after the context is gone. Accepts NULL. */
TEXBAKE_API void texbake_live_destroy(texbake_live *live);

/* Lets glyphs that the last `frames_in_flight` frames, this new one included, have not used make
 * way for others. */
TEXBAKE_API void texbake_live_begin_frame(texbake_live *live);

/* Boxes are in the pixels of the quads. */
typedef struct texbake_live_text {
    size_t quad_count;       /* that the whole text needs */
    float width, height;     /* of the typographic box, whose top left corner is (0, 0) */
    texbake_rect image;      /* where the image of texbake_render() would lie; holds every quad */
    texbake_metrics metrics; /* of that image */
} texbake_live_text;

/* Writes the quads in drawing order: by layer, and by page within a layer. If `quad_count` is more
 * than `capacity`, only the first `capacity` are written. The style must have no background.
 *
 * If the glyphs do not fit beside those of the frames in flight, the status is TEXBAKE_ERROR_LIMIT,
 * and all earlier quads stay valid. On failure `*result` is all zero.
 * For text and a style that are cached, this allocates nothing. */
TEXBAKE_API texbake_status texbake_live_lay_out(texbake_live *live, const char *text, size_t length,
                                                const texbake_style *style, texbake_quad *quads,
                                                size_t capacity, texbake_live_text *result);

/* Adds the text's glyphs at every fraction of a pixel, so that other text of the same glyphs and
 * style has none to draw or upload. They count as used in this frame. */
TEXBAKE_API texbake_status texbake_live_warm(texbake_live *live, const char *text, size_t length,
                                             const texbake_style *style);

/* A rectangle of a page to copy to its texture. No quad of an earlier frame in flight reads it. */
typedef struct texbake_live_upload {
    int page;
    int x, y, width, height;
    const uint8_t *pixels; /* as from texbake_render(); valid until the next lay-out or warming */
    ptrdiff_t stride;      /* in bytes: 4 * page_size */
} texbake_live_upload;

/* Takes the next rectangle that has changed, and is false if there is none. Textures need no
 * clearing first, as each glyph comes with a clear border. */
TEXBAKE_API bool texbake_live_next_upload(texbake_live *live, texbake_live_upload *upload);

/* Makes every glyph an upload again, for a game that has lost its textures. */
TEXBAKE_API void texbake_live_upload_again(texbake_live *live);

#endif
