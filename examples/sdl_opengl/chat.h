/* A chat log with an input field below it, both drawn from a live atlas. */
#ifndef CHAT_H
#define CHAT_H

#include "input_field.h"

constexpr int CHAT_MESSAGE_COUNT = 6;
constexpr int CHAT_MESSAGE_BYTES = 512;

typedef struct chat {
    texbake_style style;
    texbake_rect box;                                      /* of the log, in the window */
    char messages[CHAT_MESSAGE_COUNT][CHAT_MESSAGE_BYTES]; /* markup; the newest is first */
    input_field field;
} chat;

/* `box` is the area of the log and the field together. */
void chat_init(chat *window, texbake_context *context, const texbake_style *style,
               texbake_rect box);
void chat_deinit(chat *window);

/* `sender` and `bytes` may hold anything, as they come from the network. */
void chat_add_message(chat *window, const char *sender, const void *bytes, size_t size);

void chat_handle_event(chat *window, const SDL_Event *event);
void chat_draw(const chat *window, texbake_live *live, const GLuint *pages);

#endif
