/* The rich text tags of Unity's TextMeshPro. */
#include "layout/markup_syntax.h"

#include "base/color.h"

/* TextMeshPro's names differ from CSS's only as listed here. */
static bool parse_color(txb_slice text, texbake_color *color)
{
    static const char *const css_values[] = {"#00ff00", "#ff8000", "#a020f0", "#ffeb04"};
    size_t rank = txb_slice_find_keyword(text, "green|orange|purple|yellow");
    return txb_color_parse(rank ? txb_slice_of(css_values[rank - 1]) : text, color);
}

static const txb_attribute_type sprite_attributes[] = {
    {"name|index", TXB_PROPERTY_ICON},
    {},
};
static const txb_attribute_type mark_attributes[] = {{"color", TXB_PROPERTY_FOREGROUND}, {}};
static const txb_attribute_type margin_attributes[] = {
    {"left", TXB_PROPERTY_MARGIN_LEFT},
    {"right", TXB_PROPERTY_MARGIN_RIGHT},
    {},
};

static const txb_tag_type tags[] = {
    {"b", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "bold"},
    {"i", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "italic"},
    {"u", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "underline"},
    {"s|strikethrough", TXB_TAG_SPAN, TXB_PROPERTY_EMPHASIS, .fixed_value = "strike"},
    {"color", TXB_TAG_SPAN, .property = TXB_PROPERTY_COLOR},
    {"alpha", TXB_TAG_SPAN, .property = TXB_PROPERTY_ALPHA},
    {"mark", TXB_TAG_SPAN, TXB_PROPERTY_FOREGROUND, .attributes = mark_attributes},
    {"font", TXB_TAG_SPAN, .property = TXB_PROPERTY_FONT},
    {"font-weight", TXB_TAG_SPAN, .property = TXB_PROPERTY_WEIGHT},
    {"size", TXB_TAG_SPAN, .property = TXB_PROPERTY_SIZE},
    {"sup", TXB_TAG_SPAN, TXB_PROPERTY_SCRIPT_POSITION, .fixed_value = "super"},
    {"sub", TXB_TAG_SPAN, TXB_PROPERTY_SCRIPT_POSITION, .fixed_value = "sub"},
    {"ruby", TXB_TAG_SPAN, .property = TXB_PROPERTY_RUBY},
    {"voffset", TXB_TAG_SPAN, .property = TXB_PROPERTY_BASELINE_SHIFT},
    {"cspace", TXB_TAG_SPAN, .property = TXB_PROPERTY_LETTER_SPACING},
    {"uppercase|allcaps", TXB_TAG_SPAN, TXB_PROPERTY_LETTER_CASE, .fixed_value = "upper"},
    {"lowercase", TXB_TAG_SPAN, TXB_PROPERTY_LETTER_CASE, .fixed_value = "lower"},
    {"smallcaps", TXB_TAG_SPAN, TXB_PROPERTY_LETTER_CASE, .fixed_value = "small-caps"},
    {"nobr", TXB_TAG_SPAN, TXB_PROPERTY_NO_BREAK, .fixed_value = ""},
    {"noparse", TXB_TAG_VERBATIM, .fixed_value = ""},

    {"align", TXB_TAG_SPAN, .property = TXB_PROPERTY_ALIGN},
    {"line-height", TXB_TAG_SPAN, .property = TXB_PROPERTY_LINE_HEIGHT},
    {"indent", TXB_TAG_SPAN, .property = TXB_PROPERTY_INDENT},
    {"line-indent", TXB_TAG_SPAN, .property = TXB_PROPERTY_FIRST_LINE_INDENT},
    {"margin", TXB_TAG_SPAN, TXB_PROPERTY_MARGINS, .attributes = margin_attributes},
    {"margin-left", TXB_TAG_SPAN, .property = TXB_PROPERTY_MARGIN_LEFT},
    {"margin-right", TXB_TAG_SPAN, .property = TXB_PROPERTY_MARGIN_RIGHT},

    {"sprite", TXB_TAG_VOID, TXB_PROPERTY_ICON, .attributes = sprite_attributes},
    {"space", TXB_TAG_VOID, .property = TXB_PROPERTY_SPACE},
    {"pos", TXB_TAG_VOID, .property = TXB_PROPERTY_POSITION},
    {"br", TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, .fixed_value = "2028"},
    {"nbsp", TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, .fixed_value = "A0"},
    {"shy", TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, .fixed_value = "AD"},
    {"zwsp", TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, .fixed_value = "200B"},
    {"zwj", TXB_TAG_VOID, TXB_PROPERTY_CODE_POINT, .fixed_value = "200D"},

    {"a|link|action", .kind = TXB_TAG_IGNORED},
    {"mspace|rotate|scale|width|page|cr|style|gradient|material", .kind = TXB_TAG_UNSUPPORTED},
    {},
};

const txb_markup_syntax txb_textmeshpro_syntax = {
    .opening_bracket = '<',
    .closing_bracket = '>',
    .allows_overlap = true,
    .bare_color_tag = "color",
    .tags = tags,
    .parse_color = parse_color,
};
