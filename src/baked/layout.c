/* Layout takes two passes. The first finds the box and counts each layer's quads, so the second
 * can align each line and write each quad directly at its index in drawing order. */
#include <float.h>
#include <string.h>

#include "baked/line.h"
#include "baked/message.h"
#include "base/math.h"
#include "style/distance_field.h"

constexpr int MAX_COORDINATE = 1 << 28; /* keeps what is rounded within an integer's range */

/* The string whose placeholders are being filled. */
typedef struct value_scope {
    txb_baked_arguments arguments;
    int depth;        /* 0 unless the string is itself a value */
    uint32_t cluster; /* in that case, of the outermost placeholder */
} value_scope;

/* Lengths are in the atlas's pixels, and are scaled only on the way out. */
typedef struct layout {
    txb_baked_text text;
    const texbake_baked_string *string; /* to draw instead of the text, or NULL */
    txb_baked_arguments arguments;
    double scale, wrap_width, line_height, baseline;
    double align_factor; /* the share of the spare width that is left of a line */
    texbake_color color;

    double advance;
    size_t line_count, missing_count;
    size_t cursors[TXB_BAKED_LAYERS]; /* where each layer's next quad goes */

    double box_width, box_height; /* along the lines, and across them */
    texbake_quad *quads;
    size_t capacity; /* 0 in the first pass */
} layout;

texbake_baked_style texbake_baked_style_default(void)
{
    return (texbake_baked_style){.scale = 1, .color = {255, 255, 255, 255}};
}

static bool is_set(float value)
{
    return value > 0 && value <= FLT_MAX;
}

static double unscale(float length, double scale, double default_length)
{
    return is_set(length) ? TXB_MIN(length / scale, MAX_COORDINATE) : default_length;
}

static double snap_to_pixel(double length)
{
    return (double)txb_ceil(length - TXB_BAKED_FIT_TOLERANCE);
}

static layout init_layout(txb_baked_text text, texbake_baked_style style)
{
    const texbake_baked_info *info = &text.atlas->info;
    layout state = {.text = text, .scale = is_set(style.scale) ? style.scale : 1};
    state.wrap_width = unscale(style.width, state.scale, 0);
    state.line_height = unscale(style.line_height, state.scale, info->line_height);
    /* Height that the style adds or takes is shared above and below. */
    state.baseline = info->baseline + (state.line_height - info->line_height) / 2;
    state.color = style.color;
    if (style.align == TEXBAKE_ALIGN_CENTER)
        state.align_factor = 0.5;
    else if (style.align == TEXBAKE_ALIGN_RIGHT || style.align == TEXBAKE_ALIGN_END)
        state.align_factor = 1;
    return state;
}

/* Coverage is sharp only on whole pixels, while a distance field may stand anywhere. */
static double snap_position(const layout *state, double position)
{
    bool is_field = txb_is_distance_field(state->text.atlas->info.type);
    return is_field ? position : (double)txb_round(position);
}

static bool is_vertical(const layout *state)
{
    return state->text.atlas->info.writing_mode == TEXBAKE_WRITING_MODE_VERTICAL_RL;
}

static texbake_quad make_quad(const layout *state, const txb_baked_character *character,
                              const txb_baked_image *image, double left, double baseline)
{
    const texbake_baked_page *page = &state->text.atlas->info.pages[image->page];
    double along = snap_position(state, left + character->x);
    double across = snap_position(state, baseline);
    double x = (is_vertical(state) ? state->box_height - across : along) + image->left;
    double y = (is_vertical(state) ? along : across) + image->top;
    texbake_quad_kind kind =
        txb_get_quad_kind(state->text.atlas->info.type, image->layer, character->glyph->is_color);
    bool is_letter = image->layer == TEXBAKE_LAYER_FILL && kind != TEXBAKE_QUAD_COLOR;
    return (texbake_quad){
        .x = (float)(x * state->scale),
        .y = (float)(y * state->scale),
        .width = (float)(image->width * state->scale),
        .height = (float)(image->height * state->scale),
        .u0 = (float)image->x / (float)page->width,
        .v0 = (float)image->y / (float)page->height,
        .u1 = (float)(image->x + image->width) / (float)page->width,
        .v1 = (float)(image->y + image->height) / (float)page->height,
        .color = is_letter ? state->color : (texbake_color){255, 255, 255, state->color.a},
        .layer = image->layer,
        .layer_index = image->layer_index,
        .page = image->page,
        .cluster = character->offset,
        .kind = kind,
    };
}

static void place_character(layout *state, const txb_baked_character *character, double left,
                            double baseline)
{
    state->missing_count += character->is_missing;
    for (size_t i = 0; character->glyph && i < character->glyph->image_count; i++) {
        const txb_baked_image *image = &character->glyph->images[i];
        size_t index = state->cursors[image->layer_index]++;
        if (index < state->capacity)
            state->quads[index] = make_quad(state, character, image, left, baseline);
    }
}

static void place_line(layout *state, size_t start, txb_baked_line line)
{
    double spare = TXB_MAX(state->box_width - snap_to_pixel(line.width), 0);
    double left = (double)txb_floor(spare * state->align_factor);
    double baseline = (double)state->line_count * state->line_height + state->baseline;
    for (txb_baked_pen pen = {.offset = start}; pen.offset < line.end;) {
        txb_baked_character character = txb_baked_step(&state->text, &pen);
        place_character(state, &character, left, baseline);
    }
}

static void place_text(layout *state)
{
    for (size_t start = 0; start <= state->text.length; state->line_count++) {
        txb_baked_line line = txb_baked_find_line(&state->text, start, state->wrap_width);
        place_line(state, start, line);
        state->advance = TXB_MAX(state->advance, line.width);
        start = line.next;
    }
}

/* Returns the width of the text's first line. */
static double place_text_value(layout *state, const char *bytes, uint32_t cluster, double x,
                               double baseline)
{
    txb_baked_text text = {state->text.atlas, bytes, strlen(bytes)};
    txb_baked_line line = txb_baked_find_line(&text, 0, 0);
    for (txb_baked_pen pen = {}; pen.offset < line.end;) {
        txb_baked_character character = txb_baked_step(&text, &pen);
        character.offset = cluster;
        place_character(state, &character, x, baseline);
    }
    return line.width;
}

static double place_run(layout *state, const value_scope *scope, const txb_baked_run *line,
                        double shift, double baseline);

/* NOLINTBEGIN(misc-no-recursion): bounded by TEXBAKE_BAKED_MAX_VALUE_DEPTH */
/* Draws a string's lines side by side, without its box. Returns their width. */
static double place_string_value(layout *state, const value_scope *scope,
                                 const texbake_baked_string *string, double x, double baseline)
{
    const texbake_baked *atlas = state->text.atlas;
    string = txb_baked_select_variant(atlas, string, scope->arguments, &state->missing_count);
    double width = 0;
    for (size_t i = 0; i < string->line_count; i++) {
        const txb_baked_run *line =
            &string->lines[string->right_to_left ? string->line_count - 1 - i : i];
        width += i ? atlas->space->advance : 0;
        width += line->width +
                 place_run(state, scope, line, snap_position(state, x + width) - line->x, baseline);
    }
    return width;
}

/* Returns the width of the value. */
static double place_value(layout *state, const value_scope *scope,
                          const txb_baked_placeholder *placeholder, double x, double baseline)
{
    const texbake_baked_value *value = txb_baked_find_value(scope->arguments, placeholder->name);
    uint32_t cluster = scope->depth ? scope->cluster : placeholder->cluster;
    char buffer[TXB_BAKED_NUMBER_BYTES];
    const char *text =
        value ? txb_baked_get_value_text(value, placeholder->offset, buffer) : nullptr;
    if (text)
        return place_text_value(state, text, cluster, x, baseline);
    if (!value || !value->string || scope->depth == TEXBAKE_BAKED_MAX_VALUE_DEPTH) {
        state->missing_count++;
        return 0;
    }
    value_scope inner = {{value->values, value->value_count}, scope->depth + 1, cluster};
    return place_string_value(state, &inner, value->string, x, baseline);
}

/* Returns how much wider the line is with its values than as it was baked. */
static double place_run(layout *state, const value_scope *scope, const txb_baked_run *line,
                        double shift, double baseline)
{
    double excess = 0;
    for (size_t i = 0, next = 0; i <= line->placement_count; i++) {
        for (; next < line->placeholder_count && line->placeholders[next].run_index <= i; next++) {
            const txb_baked_placeholder *placeholder = &line->placeholders[next];
            double width =
                place_value(state, scope, placeholder, placeholder->x + shift + excess, baseline);
            /* In whole pixels, so that joined letters move together. */
            excess += (double)txb_round(width - placeholder->width);
        }
        if (i == line->placement_count)
            break;
        const txb_baked_placement *placement = &line->placements[i];
        txb_baked_character shape = {.offset = scope->depth ? scope->cluster : placement->cluster,
                                     .glyph = &state->text.atlas->shapes[placement->shape_index],
                                     .x = placement->x};
        place_character(state, &shape, shift + excess, baseline + placement->y);
    }
    return excess;
}
/* NOLINTEND(misc-no-recursion) */

static void place_aligned_run(layout *state, const txb_baked_run *line)
{
    value_scope scope = {.arguments = state->arguments};
    double excess = 0;
    if (line->placeholder_count) {
        layout measurement = {.text = state->text};
        excess = place_run(&measurement, &scope, line, 0, 0);
    }
    state->advance = TXB_MAX(state->advance, line->width + excess);
    place_run(state, &scope, line, -(double)txb_round(excess * line->align_factor), line->baseline);
}

static void place_lines(layout *state)
{
    state->line_count = 0;
    state->missing_count = 0;
    if (!state->string)
        place_text(state);
    for (; state->string && state->line_count < state->string->line_count; state->line_count++)
        place_aligned_run(state, &state->string->lines[state->line_count]);
}

/* Turns each layer's count into the index of its first quad, and returns the total. */
static size_t reserve_layers(layout *state)
{
    size_t total = 0;
    for (size_t layer = 0; layer < TXB_BAKED_LAYERS; layer++) {
        size_t count = state->cursors[layer];
        state->cursors[layer] = total;
        total += count;
    }
    return total;
}

static texbake_baked_metrics run_layout(layout state, texbake_quad *quads, size_t capacity)
{
    place_lines(&state);
    state.box_width = TXB_MAX(state.wrap_width, snap_to_pixel(state.advance));
    state.box_height = state.string && is_vertical(&state)
                           ? state.string->width
                           : (double)state.line_count * state.line_height;
    size_t quad_count = reserve_layers(&state);
    if (quads && capacity) {
        state.quads = quads;
        state.capacity = capacity;
        place_lines(&state);
    }
    return (texbake_baked_metrics){
        .width = (float)((is_vertical(&state) ? state.box_height : state.box_width) * state.scale),
        .height = (float)((is_vertical(&state) ? state.box_width : state.box_height) * state.scale),
        .advance = (float)(state.advance * state.scale),
        .baseline = (float)(snap_position(&state, state.baseline) * state.scale),
        .line_count = state.line_count,
        .quad_count = quad_count,
        .missing_count = state.missing_count,
    };
}

texbake_baked_metrics texbake_baked_lay_out(const texbake_baked *atlas, const char *text,
                                            size_t length, const texbake_baked_style *style,
                                            texbake_quad *quads, size_t capacity)
{
    layout state = init_layout((txb_baked_text){atlas, text, text ? length : 0},
                               style ? *style : texbake_baked_style_default());
    return run_layout(state, quads, capacity);
}

texbake_baked_metrics
texbake_baked_lay_out_string(const texbake_baked *atlas, const texbake_baked_string *string,
                             const texbake_baked_value *values, size_t value_count,
                             const texbake_baked_style *style, texbake_quad *quads, size_t capacity)
{
    if (!string)
        return (texbake_baked_metrics){};
    layout state = init_layout((txb_baked_text){.atlas = atlas},
                               style ? *style : texbake_baked_style_default());
    size_t missing_selector_count = 0;
    state.arguments = (txb_baked_arguments){values, value_count};
    state.string = string =
        txb_baked_select_variant(atlas, string, state.arguments, &missing_selector_count);
    texbake_baked_metrics metrics = run_layout(state, quads, capacity);
    metrics.missing_count += missing_selector_count;
    metrics.width = (float)(string->width * state.scale);
    metrics.height = (float)(string->height * state.scale);
    metrics.baseline = string->line_count ? (float)(string->lines->baseline * state.scale) : 0;
    return metrics;
}

texbake_baked_metrics texbake_baked_measure(const texbake_baked *atlas, const char *text,
                                            size_t length, const texbake_baked_style *style)
{
    return texbake_baked_lay_out(atlas, text, length, style, nullptr, 0);
}
