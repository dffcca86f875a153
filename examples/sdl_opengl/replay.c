#include "replay.h"

#include <string.h>

static bool skip_prefix(const char **text, const char *prefix)
{
    bool has_prefix = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

static bool parse_key(const char *text, SDL_Event *event)
{
    event->type = SDL_KEYDOWN;
    event->key.keysym.mod = skip_prefix(&text, "Ctrl+") ? KMOD_LCTRL : 0;
    event->key.keysym.mod |= skip_prefix(&text, "Shift+") ? KMOD_LSHIFT : 0;
    event->key.keysym.sym = SDL_GetKeyFromName(text);
    return event->key.keysym.sym != SDLK_UNKNOWN;
}

static bool parse_mouse(const char *text, SDL_Event *event)
{
    if (skip_prefix(&text, "drag:")) {
        event->type = SDL_MOUSEMOTION;
        return SDL_sscanf(text, "%d,%d", &event->motion.x, &event->motion.y) == 2;
    }
    event->type = SDL_MOUSEBUTTONDOWN;
    event->button.button = SDL_BUTTON_LEFT;
    event->button.clicks = skip_prefix(&text, "double-") ? 2 : 1;
    return SDL_sscanf(text, "click:%d,%d", &event->button.x, &event->button.y) == 2;
}

bool replay_action(chat *window, const char *action)
{
    SDL_Event event;
    SDL_zero(event);
    if (skip_prefix(&action, "receive:")) {
        chat_add_message(window, "Guest", action, strlen(action));
    } else if (skip_prefix(&action, "type:")) {
        event.type = SDL_TEXTINPUT;
        for (size_t length;
             (length = SDL_utf8strlcpy(event.text.text, action, sizeof event.text.text));
             action += length)
            chat_handle_event(window, &event);
    } else if (skip_prefix(&action, "key:") ? parse_key(action, &event)
                                            : parse_mouse(action, &event)) {
        chat_handle_event(window, &event);
    } else {
        return false;
    }
    return true;
}
