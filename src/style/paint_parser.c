/* Reads CSS's colours, linear and radial gradients, and url(). A gradient has no colour hints or
 * explicit radii, and its stops are all in percent or all in pixels. */
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/color.h"
#include "base/css.h"
#include "style/layer_parser.h"

typedef TXB_ARRAY(texbake_color_stop) stop_list;

static txb_slice take_word(txb_slice *rest)
{
    return txb_split_css_list(rest, TXB_CSS_WHITE_SPACE);
}

/* Reads "to SIDE" or "to SIDE SIDE", after the "to". */
static bool parse_sides(txb_slice rest, texbake_paint *paint)
{
    int x = 0;
    int y = 0;
    while (rest.length) {
        size_t side = txb_slice_find_keyword(take_word(&rest), "top|bottom|left|right");
        int *axis = side > 2 ? &x : &y;
        if (!side || *axis)
            return false;
        *axis = side % 2 ? -1 : 1;
    }
    paint->angle = x ? (float)(x * (90 + 45 * y)) : (float)(90 + 90 * y);
    paint->angle_in_unit_box = x && y;
    return x || y;
}

static bool parse_linear_geometry(txb_slice text, texbake_paint *paint)
{
    double degrees = 0;
    if (!txb_parse_css_angle(text, &degrees))
        return txb_slice_is(take_word(&text), "to") && parse_sides(text, paint);
    paint->angle = (float)fmod(degrees, 360);
    return true;
}

static bool parse_coordinate(txb_slice word, const char *keywords, float *fraction)
{
    double percent = 0;
    size_t number = txb_slice_find_keyword(word, keywords);
    if (number)
        percent = 50 * (double)(number - 1);
    else if (!txb_slice_is(word, "0") &&
             (!txb_remove_css_unit(&word, "%") || !txb_slice_to_number(word, &percent)))
        return false;
    *fraction = txb_narrow_css_number(percent / 100);
    return true;
}

static bool parse_center(txb_slice rest, texbake_paint *paint)
{
    txb_slice first = take_word(&rest);
    txb_slice second = rest.length ? take_word(&rest) : txb_slice_of("center");
    bool is_swapped =
        txb_slice_find_keyword(first, "top|bottom") || txb_slice_find_keyword(second, "left|right");
    return !rest.length &&
           parse_coordinate(is_swapped ? second : first, "left|center|right", &paint->center_x) &&
           parse_coordinate(is_swapped ? first : second, "top|center|bottom", &paint->center_y);
}

static bool parse_radial_geometry(txb_slice rest, texbake_paint *paint)
{
    do {
        txb_slice word = take_word(&rest);
        size_t size = txb_slice_find_keyword(
            word, "farthest-corner|farthest-side|closest-corner|closest-side");
        if (size)
            paint->size = (texbake_radial_size)(size - 1);
        else if (txb_slice_find_keyword(word, "circle|ellipse"))
            paint->is_circle = txb_slice_is(word, "circle");
        else
            return txb_slice_is(word, "at") && parse_center(rest, paint);
    } while (rest.length);
    return true;
}

/* Reads "COLOR", "COLOR POSITION" or "COLOR POSITION POSITION". A missing position is NaN. */
static bool parse_stop(txb_env *env, txb_slice text, stop_list *stops, bool *has_percent,
                       texbake_paint *paint)
{
    static const char expected[] = "a colour stop such as 'gold', 'gold 45%' or 'gold 0 8px'";
    txb_slice rest = text;
    texbake_color_stop stop = {.position = NAN};
    if (!txb_color_parse(take_word(&rest), &stop.color))
        return TXB_FAIL_SYNTAX(env, expected, text);
    if (!rest.length)
        return TXB_PUSH(env, stops, stop);
    for (int count = 0; rest.length; count++) {
        txb_slice word = take_word(&rest);
        bool is_percent = txb_remove_css_unit(&word, "%");
        bool is_pixels = !is_percent && txb_remove_css_unit(&word, "px");
        double number = 0;
        if (count == 2 || !txb_slice_to_number(word, &number) ||
            (!is_percent && !is_pixels && number != 0))
            return TXB_FAIL_SYNTAX(env, expected, text);
        *has_percent |= is_percent && number != 0;
        paint->stops_in_pixels |= is_pixels && number != 0;
        stop.position = txb_narrow_css_number(is_percent ? number / 100 : number);
        if (!TXB_PUSH(env, stops, stop))
            return false;
    }
    return true;
}

/* As in CSS, no stop precedes an earlier one, and those with no position are spaced evenly. */
static void fix_up_positions(texbake_color_stop *stops, size_t count)
{
    stops[0].position = isnan(stops[0].position) ? 0 : stops[0].position;
    stops[count - 1].position = isnan(stops[count - 1].position) ? 1 : stops[count - 1].position;
    for (size_t previous = 0, next = 1; next < count; next++) {
        if (isnan(stops[next].position))
            continue;
        double start = stops[previous].position;
        double length = fmax(stops[next].position - start, 0);
        for (size_t i = previous + 1; i <= next; i++)
            stops[i].position =
                (float)(start + length * (double)(i - previous) / (double)(next - previous));
        previous = next;
    }
}

static bool parse_gradient(txb_env *env, txb_slice arguments, texbake_paint *paint)
{
    bool is_linear = paint->kind == TEXBAKE_PAINT_LINEAR_GRADIENT;
    txb_slice rest = arguments;
    txb_slice first = txb_split_css_list(&rest, ",");
    if (!(is_linear ? parse_linear_geometry : parse_radial_geometry)(first, paint)) {
        txb_slice words = first;
        if (!txb_color_parse(take_word(&words), &(texbake_color){}))
            return TXB_FAIL_SYNTAX(
                env,
                is_linear ? "a colour, or a direction such as '90deg' or 'to right'"
                          : "a colour, or a shape such as 'circle closest-side at 50% 0%'",
                first);
        rest = arguments;
    }
    stop_list stops = {};
    bool has_percent = false;
    while (rest.length) {
        if (!parse_stop(env, txb_split_css_list(&rest, ","), &stops, &has_percent, paint))
            return false;
    }
    if (stops.count < 2 || arguments.text[arguments.length - 1] == ',')
        return TXB_FAIL_SYNTAX(env, "two or more colour stops between commas", arguments);
    if (paint->stops_in_pixels && (has_percent || isnan(stops.items[stops.count - 1].position)))
        return TXB_FAIL_SYNTAX(
            env, "stops that are all in percent, or all in pixels up to the last", arguments);
    fix_up_positions(stops.items, stops.count);
    paint->stops = stops.items;
    paint->stop_count = stops.count;
    return true;
}

static bool parse_url(txb_env *env, txb_slice name, texbake_paint *paint)
{
    if (name.length >= 2 && txb_is_one_of(name.text[0], "'\"") &&
        name.text[name.length - 1] == name.text[0])
        name = (txb_slice){name.text + 1, name.length - 2};
    txb_string copy = {};
    if (!name.length)
        return TXB_FAIL_SYNTAX(env, "the name of a PNG file in url()", name);
    if (!txb_append(env, &copy, name.text, name.length))
        return false;
    *paint = (texbake_paint){.kind = TEXBAKE_PAINT_IMAGE, .image = copy.items};
    return true;
}

bool txb_parse_paint(txb_env *env, txb_slice text, texbake_paint *paint)
{
    *paint = (texbake_paint){.kind = TEXBAKE_PAINT_COLOR};
    if (txb_color_parse(text, &paint->color))
        return true;
    txb_slice name = {"", 0};
    txb_slice arguments = name;
    if (txb_parse_css_function(text, &name, &arguments) && txb_slice_is(name, "url"))
        return parse_url(env, arguments, paint);
    paint->repeats =
        txb_slice_find_keyword(name, "repeating-linear-gradient|repeating-radial-gradient");
    if (txb_slice_find_keyword(name, "linear-gradient|repeating-linear-gradient")) {
        paint->kind = TEXBAKE_PAINT_LINEAR_GRADIENT;
        paint->angle = 180;
    } else if (txb_slice_find_keyword(name, "radial-gradient|repeating-radial-gradient")) {
        paint->kind = TEXBAKE_PAINT_RADIAL_GRADIENT;
        paint->center_x = paint->center_y = 0.5F;
    } else {
        return TXB_FAIL_SYNTAX(
            env, "a colour, linear-gradient(), radial-gradient() or url() as the paint", text);
    }
    return parse_gradient(env, arguments, paint);
}
