#include "base/css.h"

#include <math.h>
#include <string.h>

#include "base/math.h"

constexpr double DEGREES_PER_RADIAN = 57.29577951308232;

static txb_slice trim_white_space(txb_slice text)
{
    while (text.length && txb_is_one_of(text.text[0], TXB_CSS_WHITE_SPACE))
        text = (txb_slice){text.text + 1, text.length - 1};
    while (text.length && txb_is_one_of(text.text[text.length - 1], TXB_CSS_WHITE_SPACE))
        text.length--;
    return text;
}

txb_slice txb_split_css_list(txb_slice *rest, const char *separators)
{
    txb_slice text = trim_white_space(*rest);
    size_t length = 0;
    size_t depth = 0;
    for (char quote = 0; length < text.length; length++) {
        char c = text.text[length];
        if (quote)
            quote = c == quote ? '\0' : quote;
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '(')
            depth++;
        else if (c == ')' && depth)
            depth--;
        else if (!depth && txb_is_one_of(c, separators))
            break;
    }
    size_t consumed = length + (length < text.length);
    *rest = (txb_slice){text.text + consumed, text.length - consumed};
    return trim_white_space((txb_slice){text.text, length});
}

bool txb_parse_css_function(txb_slice text, txb_slice *name, txb_slice *arguments)
{
    const char *open = memchr(text.text, '(', text.length);
    if (!open || text.text[text.length - 1] != ')')
        return false;
    *name = (txb_slice){text.text, (size_t)(open - text.text)};
    *arguments = trim_white_space((txb_slice){open + 1, text.length - name->length - 2});
    return true;
}

bool txb_remove_css_unit(txb_slice *text, const char *unit)
{
    size_t length = strlen(unit);
    if (text->length < length ||
        !txb_slice_is((txb_slice){text->text + text->length - length, length}, unit))
        return false;
    text->length -= length;
    return true;
}

bool txb_parse_css_angle(txb_slice text, double *degrees)
{
    static const struct {
        char name[5];
        double degrees;
    } units[] = {{"deg", 1}, {"grad", 0.9}, {"rad", DEGREES_PER_RADIAN}, {"turn", 360}, {"", 1}};
    size_t unit = 0;
    while (unit + 1 < TXB_COUNT(units) && !txb_remove_css_unit(&text, units[unit].name))
        unit++;
    if (!txb_slice_to_number(text, degrees))
        return false;
    *degrees *= units[unit].degrees;
    return true;
}

float txb_narrow_css_number(double number)
{
    return (float)TXB_CLAMP(number, -1e9, 1e9);
}

txb_direction txb_get_direction(double degrees)
{
    double radians = degrees / DEGREES_PER_RADIAN;
    txb_direction direction = {sin(radians), -cos(radians)};
    if (fmod(degrees, 90) == 0)
        return (txb_direction){(double)txb_round(direction.x), (double)txb_round(direction.y)};
    return direction;
}
