/* A markup syntax is data: its brackets, and a table that maps each tag to the properties that it
 * sets. One tokenizer and one span builder serve every syntax. */
#ifndef TXB_LAYOUT_MARKUP_SYNTAX_H
#define TXB_LAYOUT_MARKUP_SYNTAX_H

#include <texbake/style.h>

#include "base/slice.h"

typedef enum txb_tag_kind {
    TXB_TAG_SPAN,       /* styles the text up to its closing tag */
    TXB_TAG_BLOCK,      /* a span that starts and ends a paragraph */
    TXB_TAG_LIST,       /* a block with a marker before each paragraph */
    TXB_TAG_VOID,       /* stands for one character, and has no closing tag */
    TXB_TAG_IMAGE,      /* encloses the name of an icon */
    TXB_TAG_VERBATIM,   /* encloses text in which tags are not read */
    TXB_TAG_IGNORED,    /* only animates or links; takes any value and attributes */
    TXB_TAG_UNSUPPORTED /* is standard, but cannot be drawn */
} txb_tag_kind;

/* markup_property.c gives each its value syntax and its effect. */
typedef enum txb_markup_property {
    TXB_PROPERTY_NONE, /* any value is ignored */
    TXB_PROPERTY_EMPHASIS,
    TXB_PROPERTY_WEIGHT,
    TXB_PROPERTY_COLOR,
    TXB_PROPERTY_ALPHA,
    TXB_PROPERTY_BACKGROUND,
    TXB_PROPERTY_FOREGROUND,
    TXB_PROPERTY_OUTLINE_COLOR,
    TXB_PROPERTY_OUTLINE_SIZE,
    TXB_PROPERTY_FONT,
    TXB_PROPERTY_MONOSPACE_FONT,
    TXB_PROPERTY_SIZE,
    TXB_PROPERTY_SCRIPT_POSITION,
    TXB_PROPERTY_BASELINE_SHIFT,
    TXB_PROPERTY_RUBY,
    TXB_PROPERTY_LETTER_SPACING,
    TXB_PROPERTY_FEATURES,
    TXB_PROPERTY_LANGUAGE,
    TXB_PROPERTY_LETTER_CASE,
    TXB_PROPERTY_NO_BREAK,
    TXB_PROPERTY_ALIGN,
    TXB_PROPERTY_DIRECTION,
    TXB_PROPERTY_LINE_HEIGHT,
    TXB_PROPERTY_INDENT,
    TXB_PROPERTY_INDENT_LEVEL,
    TXB_PROPERTY_FIRST_LINE_INDENT,
    TXB_PROPERTY_MARGINS,
    TXB_PROPERTY_MARGIN_LEFT,
    TXB_PROPERTY_MARGIN_RIGHT,
    TXB_PROPERTY_BULLET,
    TXB_PROPERTY_NUMBERING,
    TXB_PROPERTY_CODE_POINT,
    TXB_PROPERTY_SPACE,
    TXB_PROPERTY_POSITION,
    TXB_PROPERTY_ICON,
    TXB_PROPERTY_ICON_SIZE,
    TXB_PROPERTY_ICON_WIDTH,
    TXB_PROPERTY_ICON_HEIGHT
} txb_markup_property;

typedef struct txb_attribute_type {
    const char *names; /* synonyms, separated by | */
    txb_markup_property property;
} txb_attribute_type;

typedef struct txb_tag_type {
    const char *names; /* synonyms, separated by | */
    txb_tag_kind kind;
    txb_markup_property property;
    const char *fixed_value;              /* of `property`; if NULL, the tag gives the value */
    const txb_attribute_type *attributes; /* ends with a zeroed item; may be NULL */
} txb_tag_type;

typedef struct txb_markup_syntax {
    char opening_bracket, closing_bracket;
    bool is_case_sensitive;
    bool allows_overlap;        /* tags close in any order, and a stray closing tag is ignored */
    const char *bare_color_tag; /* the tag that a bare #RRGGBB stands for; may be NULL */
    const txb_tag_type *tags;   /* ends with a zeroed item */
    bool (*parse_color)(txb_slice text, texbake_color *color);
} txb_markup_syntax;

extern const txb_markup_syntax txb_bbcode_syntax;
extern const txb_markup_syntax txb_textmeshpro_syntax;

static inline const txb_markup_syntax *txb_get_markup_syntax(texbake_markup_syntax syntax)
{
    return syntax == TEXBAKE_MARKUP_TMP ? &txb_textmeshpro_syntax : &txb_bbcode_syntax;
}

#endif
