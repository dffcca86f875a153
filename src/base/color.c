#include "base/color.h"

static const struct {
    char name[12];
    texbake_color color;
} named_colors[] = {
    {"aqua", {0, 255, 255, 255}},    {"black", {0, 0, 0, 255}},
    {"blue", {0, 0, 255, 255}},      {"brown", {165, 42, 42, 255}},
    {"cyan", {0, 255, 255, 255}},    {"fuchsia", {255, 0, 255, 255}},
    {"gold", {255, 215, 0, 255}},    {"gray", {128, 128, 128, 255}},
    {"green", {0, 128, 0, 255}},     {"grey", {128, 128, 128, 255}},
    {"lime", {0, 255, 0, 255}},      {"magenta", {255, 0, 255, 255}},
    {"maroon", {128, 0, 0, 255}},    {"navy", {0, 0, 128, 255}},
    {"olive", {128, 128, 0, 255}},   {"orange", {255, 165, 0, 255}},
    {"pink", {255, 192, 203, 255}},  {"purple", {128, 0, 128, 255}},
    {"red", {255, 0, 0, 255}},       {"silver", {192, 192, 192, 255}},
    {"teal", {0, 128, 128, 255}},    {"transparent", {0, 0, 0, 0}},
    {"white", {255, 255, 255, 255}}, {"yellow", {255, 255, 0, 255}},
};

static bool parse_hex(txb_slice digits, texbake_color *color)
{
    if (digits.length != 3 && digits.length != 4 && digits.length != 6 && digits.length != 8)
        return false;
    size_t per_channel = digits.length <= 4 ? 1 : 2;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < digits.length; i += per_channel) {
        int high = txb_hex_digit(digits.text[i]);
        int low = txb_hex_digit(digits.text[i + per_channel - 1]);
        if (high < 0 || low < 0)
            return false;
        channels[i / per_channel] = (uint8_t)(high * 16 + low);
    }
    *color = (texbake_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool txb_color_parse(txb_slice text, texbake_color *color)
{
    for (size_t i = 0; i < TXB_COUNT(named_colors); i++) {
        if (txb_slice_is(text, named_colors[i].name)) {
            *color = named_colors[i].color;
            return true;
        }
    }
    size_t prefix = text.length && text.text[0] == '#';
    return parse_hex((txb_slice){text.text + prefix, text.length - prefix}, color);
}
