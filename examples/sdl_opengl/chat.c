#include "chat.h"

#include <stdio.h>
#include <string.h>

constexpr int FIELD_HEIGHT = 60;
constexpr int GAP = 10;
constexpr int MAX_LINES_PER_MESSAGE = 3;

void chat_init(chat *window, texbake_context *context, const texbake_style *style, texbake_rect box)
{
    *window = (chat){.style = *style, .box = box};
    window->box.height -= FIELD_HEIGHT + GAP;
    window->style.markup = true;
    window->style.direction = TEXBAKE_DIRECTION_LTR;
    window->style.width = (int)box.width;
    window->style.max_lines = MAX_LINES_PER_MESSAGE;
    window->style.overflow = TEXBAKE_OVERFLOW_ELLIPSIS;
    texbake_rect field_box = {box.x, box.y + box.height - FIELD_HEIGHT, box.width, FIELD_HEIGHT};
    input_field_init(&window->field, context, style, field_box);
}

void chat_deinit(chat *window)
{
    input_field_deinit(&window->field);
}

void chat_add_message(chat *window, const char *sender, const void *bytes, size_t size)
{
    const texbake_sanitize_options options = {.escape_markup = true};
    char name[48];
    char body[400];
    texbake_sanitize_text(sender, strlen(sender), &options, name, sizeof name);
    texbake_sanitize_text(bytes, size, &options, body, sizeof body);
    memmove(window->messages + 1, window->messages,
            sizeof window->messages - sizeof *window->messages);
    /* U+2068 and U+2069 isolate each part, so that right-to-left text cannot reorder the other. */
    (void)snprintf(window->messages[0], CHAT_MESSAGE_BYTES,
                   "[color=gold]\u2068%s\u2069:[/color] \u2068%s\u2069", name, body);
}

void chat_handle_event(chat *window, const SDL_Event *event)
{
    input_field *field = &window->field;
    if (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_RETURN) {
        input_field_handle_event(field, event);
    } else if (field->length) {
        chat_add_message(window, "You", field->text, field->length);
        input_field_clear(field);
    }
}

/* A message fails to lay out if the atlas is full or a font cannot draw it. It is then skipped. */
void chat_draw(const chat *window, texbake_live *live, const GLuint *pages)
{
    float y = window->box.y + window->box.height;
    for (int i = 0; i < CHAT_MESSAGE_COUNT && *window->messages[i] && y > window->box.y; i++) {
        const char *message = window->messages[i];
        texbake_quad quads[CHAT_MESSAGE_BYTES];
        texbake_live_text text;
        if (texbake_live_lay_out(live, message, strlen(message), &window->style, quads,
                                 SDL_arraysize(quads), &text) != TEXBAKE_OK)
            continue;
        upload_changes(live, pages);
        y -= text.height;
        /* Stacked marks may reach outside the text's box, and must not cover another message. */
        float top = SDL_max(y, window->box.y);
        set_clip_box(&(texbake_rect){window->box.x, top, window->box.width, y + text.height - top});
        draw_quads(quads, SDL_min(text.quad_count, SDL_arraysize(quads)), pages, window->box.x, y);
    }
    set_clip_box(nullptr);
    input_field_draw(&window->field, live, pages);
}
