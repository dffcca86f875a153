#include "input_field.h"

#include <string.h>

constexpr int PADDING = 4;

/* The window coordinates of the text's box, which is where quads are measured from. */
static SDL_FPoint get_text_origin(const input_field *field)
{
    return (SDL_FPoint){field->box.x + PADDING, field->box.y + PADDING - field->scroll_y};
}

/* A layout is measured from the corner of its image, in which the text's box is `metrics.box`. */
static texbake_rect convert_to_window(const input_field *field, texbake_rect box)
{
    SDL_FPoint origin = get_text_origin(field);
    box.x += origin.x - field->layout.metrics.box.x;
    box.y += origin.y - field->layout.metrics.box.y;
    return box;
}

static texbake_rect get_caret_box(const input_field *field)
{
    return convert_to_window(field, texbake_layout_get_caret(&field->layout, field->caret));
}

static texbake_text_range get_selected_range(const input_field *field)
{
    return (texbake_text_range){SDL_min(field->anchor, field->caret.offset),
                                SDL_max(field->anchor, field->caret.offset)};
}

/* Also scrolls to the caret, and tells the input method where it is. */
static void set_caret(input_field *field, texbake_position caret, bool extends_selection)
{
    field->caret = caret;
    field->anchor = extends_selection ? field->anchor : caret.offset;
    texbake_rect box = get_caret_box(field);
    float top = box.y - PADDING - field->box.y;
    float overflow = top + box.height + 2 * PADDING - field->box.height;
    field->scroll_y += top < 0 ? top : SDL_max(overflow, 0);
    box = get_caret_box(field);
    SDL_SetTextInputRect(&(SDL_Rect){(int)box.x, (int)box.y, 1, (int)box.height});
}

/* Inserts as much of `input` as fits. If the result cannot be laid out, nothing changes. */
static void replace_selection(input_field *field, const char *input)
{
    texbake_text_range range = get_selected_range(field);
    size_t tail_length = field->length - range.end;
    char text[INPUT_FIELD_BYTES];
    memcpy(text, field->text, range.start);
    size_t end =
        range.start + texbake_sanitize_text(input, strlen(input), nullptr, text + range.start,
                                            sizeof text - range.start - tail_length);
    memcpy(text + end, field->text + range.end, tail_length);
    texbake_layout layout;
    if (texbake_lay_out_with_words(field->context, text, end + tail_length, &field->style,
                                   &layout) != TEXBAKE_OK)
        return;
    texbake_layout_free(&field->layout);
    field->layout = layout;
    field->length = end + tail_length;
    memcpy(field->text, text, field->length);
    field->scroll_y = SDL_min(
        field->scroll_y, SDL_max(layout.metrics.box.height + 2 * PADDING - field->box.height, 0));
    set_caret(field, (texbake_position){end, .affinity = TEXBAKE_AFFINITY_UPSTREAM}, false);
}

static void select_range(input_field *field, texbake_text_range range)
{
    field->anchor = range.start;
    set_caret(field, (texbake_position){range.end, .affinity = TEXBAKE_AFFINITY_UPSTREAM}, true);
}

void input_field_init(input_field *field, texbake_context *context, const texbake_style *style,
                      texbake_rect box)
{
    *field = (input_field){.context = context, .style = *style, .box = box};
    field->style.width = (int)box.width - 2 * PADDING;
    input_field_clear(field);
}

void input_field_deinit(input_field *field)
{
    texbake_layout_free(&field->layout);
}

void input_field_clear(input_field *field)
{
    select_range(field, (texbake_text_range){0, field->length});
    replace_selection(field, "");
}

static void move_caret(input_field *field, texbake_motion motion, bool extends_selection)
{
    set_caret(field, texbake_layout_move_position(&field->layout, field->caret, motion),
              extends_selection);
}

static void delete_text(input_field *field, texbake_motion motion)
{
    if (field->anchor == field->caret.offset)
        move_caret(field, motion, true);
    replace_selection(field, "");
}

/* The next word is to the left in a right-to-left paragraph. */
static texbake_motion get_word_motion(const input_field *field, bool is_leftwards)
{
    bool is_right_to_left = field->layout.line_count && field->layout.lines->right_to_left;
    return is_leftwards == is_right_to_left ? TEXBAKE_MOTION_NEXT_WORD
                                            : TEXBAKE_MOTION_PREVIOUS_WORD;
}

static void handle_control_key(input_field *field, SDL_Keycode key, bool has_shift)
{
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        move_caret(field, get_word_motion(field, key == SDLK_LEFT), has_shift);
    } else if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
        delete_text(field,
                    key == SDLK_DELETE ? TEXBAKE_MOTION_NEXT_WORD : TEXBAKE_MOTION_PREVIOUS_WORD);
    } else if (key == SDLK_a) {
        select_range(field, (texbake_text_range){0, field->length});
    } else if (key == SDLK_v) {
        char *clipboard = SDL_GetClipboardText();
        replace_selection(field, clipboard ? clipboard : "");
        SDL_free(clipboard);
    }
}

static void handle_key(input_field *field, SDL_Keycode key, bool has_shift)
{
    static const struct {
        SDL_Keycode key;
        texbake_motion motion;
    } bindings[] = {
        {SDLK_LEFT, TEXBAKE_MOTION_LEFT},       {SDLK_RIGHT, TEXBAKE_MOTION_RIGHT},
        {SDLK_UP, TEXBAKE_MOTION_UP},           {SDLK_DOWN, TEXBAKE_MOTION_DOWN},
        {SDLK_HOME, TEXBAKE_MOTION_LINE_START}, {SDLK_END, TEXBAKE_MOTION_LINE_END},
    };
    for (size_t i = 0; i < SDL_arraysize(bindings); i++) {
        if (key == bindings[i].key)
            move_caret(field, bindings[i].motion, has_shift);
    }
    if (key == SDLK_BACKSPACE || key == SDLK_DELETE)
        delete_text(field, key == SDLK_DELETE ? TEXBAKE_MOTION_NEXT_CLUSTER
                                              : TEXBAKE_MOTION_PREVIOUS_CLUSTER);
}

static texbake_position find_position(const input_field *field, int x, int y)
{
    texbake_rect origin = convert_to_window(field, (texbake_rect){});
    return texbake_layout_find_position(&field->layout, (float)x - origin.x, (float)y - origin.y);
}

static void handle_click(input_field *field, const SDL_MouseButtonEvent *click)
{
    float x = (float)click->x - field->box.x;
    float y = (float)click->y - field->box.y;
    if (x < 0 || y < 0 || x >= field->box.width || y >= field->box.height)
        return;
    texbake_position position = find_position(field, click->x, click->y);
    field->is_dragging = click->clicks == 1;
    if (field->is_dragging)
        set_caret(field, position, SDL_GetModState() & KMOD_SHIFT);
    else
        select_range(field, texbake_layout_find_word(&field->layout, position));
}

void input_field_handle_event(input_field *field, const SDL_Event *event)
{
    if (event->type == SDL_TEXTINPUT) {
        replace_selection(field, event->text.text);
    } else if (event->type == SDL_KEYDOWN) {
        SDL_Keysym key = event->key.keysym;
        (key.mod & KMOD_CTRL ? handle_control_key : handle_key)(field, key.sym,
                                                                key.mod & KMOD_SHIFT);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        handle_click(field, &event->button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        field->is_dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && field->is_dragging) {
        set_caret(field, find_position(field, event->motion.x, event->motion.y), true);
    }
}

void input_field_draw(const input_field *field, texbake_live *live, const GLuint *pages)
{
    set_clip_box(&field->box);
    fill_box(field->box, (texbake_color){20, 20, 40, 255});
    texbake_rect boxes[INPUT_FIELD_BYTES];
    size_t box_count = texbake_layout_get_selection(
        &field->layout, field->anchor, field->caret.offset, boxes, SDL_arraysize(boxes));
    for (size_t i = 0; i < SDL_min(box_count, SDL_arraysize(boxes)); i++)
        fill_box(convert_to_window(field, boxes[i]), (texbake_color){0, 90, 200, 255});

    texbake_quad quads[INPUT_FIELD_BYTES];
    texbake_live_text text; /* has no quads after a failure */
    texbake_live_lay_out(live, field->text, field->length, &field->style, quads,
                         SDL_arraysize(quads), &text);
    upload_changes(live, pages);
    SDL_FPoint origin = get_text_origin(field);
    draw_quads(quads, SDL_min(text.quad_count, SDL_arraysize(quads)), pages, origin.x, origin.y);

    texbake_rect caret = get_caret_box(field);
    fill_box((texbake_rect){SDL_floorf(caret.x + 0.5F) - 1, caret.y, 2, caret.height},
             (texbake_color){0, 255, 0, 255});
    set_clip_box(nullptr);
}
