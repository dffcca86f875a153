/* The BBCode of Godot 4's RichTextLabel. */
#include "layout/markup_syntax.h"

#include "base/color.h"

/* Godot's names are those of X11, which differ from CSS's only as listed here. It ignores letter
 * case and separators, so DARK_RED is darkred. */
static bool parse_color(txb_slice text, texbake_color *color)
{
    static const struct {
        const char *name, *css_value;
    } differences[] = {
        {"gray", "#bebebe"},     {"green", "#00ff00"},
        {"maroon", "#b03060"},   {"purple", "#a020f0"},
        {"webgray", "gray"},     {"webgreen", "green"},
        {"webmaroon", "maroon"}, {"webpurple", "purple"},
        {"navyblue", "navy"},    {"lightgoldenrod", "lightgoldenrodyellow"},
    };
    if (text.length && text.text[0] == '#')
        return txb_color_parse(text, color);
    char letters[32];
    txb_slice name = {letters, 0};
    for (size_t i = 0; i < text.length && name.length < sizeof letters; i++) {
        if (!txb_is_one_of(text.text[i], " -_'."))
            letters[name.length++] = text.text[i];
    }
    for (size_t i = 0; i < TXB_COUNT(differences); i++) {
        if (txb_slice_is(name, differences[i].name))
            return txb_color_parse(txb_slice_of(differences[i].css_value), color);
    }
    return txb_color_parse(text, color) || txb_color_parse(name, color);
}

static const txb_attribute_type font_attributes[] = {
    {"name|n", TXB_PROPERTY_FONT},
    {"size|s", TXB_PROPERTY_SIZE},
    {"glyph_spacing|gl", TXB_PROPERTY_LETTER_SPACING},
    {"opentype_features|otf", TXB_PROPERTY_FEATURES},
    {},
};
static const txb_attribute_type paragraph_attributes[] = {
    {"align", TXB_PROPERTY_ALIGN},
    {"direction|dir", TXB_PROPERTY_DIRECTION},
    {"language|lang", TXB_PROPERTY_LANGUAGE},
    {},
};
static const txb_attribute_type image_attributes[] = {
    {"width", TXB_PROPERTY_ICON_WIDTH},
    {"height", TXB_PROPERTY_ICON_HEIGHT},
    {"tooltip|alt", TXB_PROPERTY_NONE},
    {},
};
static const txb_attribute_type bullet_attributes[] = {{"bullet", TXB_PROPERTY_BULLET}, {}};
static const txb_attribute_type numbering_attributes[] = {{"type", TXB_PROPERTY_NUMBERING}, {}};

#define CHARACTER(name, hex) {name, TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, hex, nullptr}

static const txb_tag_type tags[] = {
    {"b", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "bold"},
    {"i", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "italic"},
    {"u", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "underline"},
    {"s", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "strike"},
    {"color", TXB_TAG_SPAN, .property = TXB_PROPERTY_COLOR},
    {"bgcolor", TXB_TAG_SPAN, .property = TXB_PROPERTY_BACKGROUND},
    {"fgcolor", TXB_TAG_SPAN, .property = TXB_PROPERTY_FOREGROUND},
    {"outline_color", TXB_TAG_SPAN, .property = TXB_PROPERTY_OUTLINE_COLOR},
    {"outline_size", TXB_TAG_SPAN, .property = TXB_PROPERTY_OUTLINE_SIZE},
    {"font", TXB_TAG_SPAN, TXB_PROPERTY_FONT, .attributes = font_attributes},
    {"font_size", TXB_TAG_SPAN, .property = TXB_PROPERTY_SIZE},
    {"sup", TXB_TAG_SPAN, TXB_PROPERTY_SCRIPT_POSITION, .fixed_value = "super"},
    {"sub", TXB_TAG_SPAN, TXB_PROPERTY_SCRIPT_POSITION, .fixed_value = "sub"},
    {"ruby", TXB_TAG_SPAN, .property = TXB_PROPERTY_RUBY},
    {"img", TXB_TAG_IMAGE, TXB_PROPERTY_ICON_SIZE, .attributes = image_attributes},
    {"code", TXB_TAG_SPAN, TXB_PROPERTY_MONOSPACE_FONT, .fixed_value = ""},
    {"opentype_features|otf", TXB_TAG_SPAN, .property = TXB_PROPERTY_FEATURES},
    {"lang", TXB_TAG_SPAN, .property = TXB_PROPERTY_LANGUAGE},

    {"p", TXB_TAG_BLOCK, TXB_PROPERTY_NONE, "", paragraph_attributes},
    {"left", TXB_TAG_BLOCK, TXB_PROPERTY_ALIGN, .fixed_value = "left"},
    {"center", TXB_TAG_BLOCK, TXB_PROPERTY_ALIGN, .fixed_value = "center"},
    {"right", TXB_TAG_BLOCK, TXB_PROPERTY_ALIGN, .fixed_value = "right"},
    {"fill", TXB_TAG_BLOCK, TXB_PROPERTY_ALIGN, .fixed_value = "fill"},
    {"indent", TXB_TAG_BLOCK, TXB_PROPERTY_INDENT_LEVEL, .fixed_value = ""},
    {"ul", TXB_TAG_LIST, TXB_PROPERTY_BULLET, "\xE2\x80\xA2" /* U+2022 */, bullet_attributes},
    {"ol", TXB_TAG_LIST, TXB_PROPERTY_NUMBERING, "1", numbering_attributes},

    {"char", TXB_TAG_VOID, .property = TXB_PROPERTY_CODE_POINT},
    CHARACTER("lb", "5B"),
    CHARACTER("rb", "5D"),
    CHARACTER("br", "2028"),
    CHARACTER("shy", "AD"),
    CHARACTER("alm", "61C"),
    CHARACTER("zwnj", "200C"),
    CHARACTER("zwj", "200D"),
    CHARACTER("lrm", "200E"),
    CHARACTER("rlm", "200F"),
    CHARACTER("lre", "202A"),
    CHARACTER("rle", "202B"),
    CHARACTER("pdf", "202C"),
    CHARACTER("lro", "202D"),
    CHARACTER("rlo", "202E"),
    CHARACTER("wj", "2060"),
    CHARACTER("lri", "2066"),
    CHARACTER("rli", "2067"),
    CHARACTER("fsi", "2068"),
    CHARACTER("pdi", "2069"),

    {"url|hint|wave|tornado|shake|fade|rainbow|pulse", .kind = TXB_TAG_IGNORED},
    {"table|cell|dropcap|hr|rt", .kind = TXB_TAG_UNSUPPORTED},
    {},
};

const txb_markup_syntax txb_bbcode_syntax = {
    .opening_bracket = '[',
    .closing_bracket = ']',
    .is_case_sensitive = true,
    .tags = tags,
    .parse_color = parse_color,
};
