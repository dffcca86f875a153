#include <stdlib.h>

#include <SDL_ttf.h>

#include "renderer.h"

typedef struct state {
    span_style style;
    TTF_Font *fill, *outline; /* two fonts, because changing the outline empties the glyph cache */
} state;

static void close_state(void *opened)
{
    TTF_CloseFont(((state *)opened)->fill);
    TTF_CloseFont(((state *)opened)->outline);
    TTF_Quit();
    free(opened);
}

static void *open_state(const span_style *style)
{
    state *opened = TTF_Init() == 0 ? malloc(sizeof *opened) : nullptr;
    if (!opened)
        return nullptr;
    *opened = (state){*style, TTF_OpenFont(style->font_path, style->size),
                      TTF_OpenFont(style->font_path, style->size)};
    if (!opened->fill || !opened->outline) {
        close_state(opened);
        return nullptr;
    }
    TTF_SetFontOutline(opened->outline, style->outline);
    return opened;
}

/* Takes the fill. One rendering of the outline serves as the shadow too. */
static SDL_Surface *add_effects(const state *sdl, const char *text, SDL_Surface *fill)
{
    int offset = sdl->style.outline;
    SDL_Surface *outline = TTF_RenderUTF8_Blended(sdl->outline, text, (SDL_Color){0, 0, 0, 255});
    SDL_Surface *title =
        outline ? SDL_CreateRGBSurfaceWithFormat(0, outline->w + offset, outline->h + offset, 32,
                                                 outline->format->format)
                : nullptr;
    SDL_BlitSurface(outline, nullptr, title, &(SDL_Rect){offset, offset, 0, 0});
    SDL_BlitSurface(outline, nullptr, title, nullptr);
    SDL_BlitSurface(fill, nullptr, title, &(SDL_Rect){offset, offset, 0, 0});
    SDL_FreeSurface(outline);
    SDL_FreeSurface(fill);
    return title;
}

static int draw(void *opened, const char *text)
{
    const state *sdl = opened;
    const SDL_Color white = {255, 255, 255, 255};
    Uint32 wrap_width = (Uint32)sdl->style.wrap_width;
    SDL_Surface *surface = wrap_width
                               ? TTF_RenderUTF8_Blended_Wrapped(sdl->fill, text, white, wrap_width)
                               : TTF_RenderUTF8_Blended(sdl->fill, text, white);
    if (sdl->style.outline)
        surface = add_effects(sdl, text, surface);
    int width = surface ? surface->w : 0;
    SDL_FreeSurface(surface);
    return width;
}

const renderer with_sdl = {"SDL2_ttf", open_state, draw, close_state, nullptr};
