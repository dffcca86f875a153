/* A text field that wraps and scrolls, with a caret and a selection. */
#ifndef INPUT_FIELD_H
#define INPUT_FIELD_H

#include <SDL.h>
#include <texbake/input.h>

#include "draw.h"

constexpr int INPUT_FIELD_BYTES = 256;

typedef struct input_field {
    texbake_context *context;
    texbake_style style;
    texbake_rect box; /* in the window */
    char text[INPUT_FIELD_BYTES];
    size_t length;
    texbake_layout layout;
    texbake_position caret;
    size_t anchor; /* the offset of the selection's other end */
    float scroll_y;
    bool is_dragging;
} input_field;

void input_field_init(input_field *field, texbake_context *context, const texbake_style *style,
                      texbake_rect box);
void input_field_deinit(input_field *field);
void input_field_clear(input_field *field);
void input_field_handle_event(input_field *field, const SDL_Event *event);
void input_field_draw(const input_field *field, texbake_live *live, const GLuint *pages);

#endif
