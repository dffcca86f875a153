/* Text as layout sees it: code points, each with its source range and its span style. */
#ifndef TXB_LAYOUT_TEXT_H
#define TXB_LAYOUT_TEXT_H

#include <texbake/style.h>

#include "base/array.h"
#include "base/slice.h"
#include "style/icon.h"
#include "style/writing_mode.h"
#include "unicode/unicode.h"

constexpr int TXB_SOFT_HYPHEN = 0x00AD;
constexpr int TXB_ZERO_WIDTH_SPACE = 0x200B;
constexpr int TXB_HYPHEN = 0x2010;
constexpr int TXB_ELLIPSIS = 0x2026;
constexpr int TXB_ICON_CODE = 0xFFFC;

/* Flags of a txb_char besides those of its code point. A change in one of them ends a run. */
constexpr int TXB_CHAR_UPRIGHT = 1 << TXB_CHAR_FLAG_BITS;  /* in vertical text */
constexpr int TXB_CHAR_COMBINED = 2 << TXB_CHAR_FLAG_BITS; /* set across a column, in one em */
constexpr int TXB_CHAR_TABULAR = 4 << TXB_CHAR_FLAG_BITS;  /* a digit with the advance of all */
constexpr int TXB_CHAR_RUN_FLAGS = TXB_CHAR_UPRIGHT | TXB_CHAR_COMBINED | TXB_CHAR_TABULAR;

/* A range of the source that layout replaces with an empty box. Bidi and wrapping keep it whole. */
typedef struct txb_inline_object {
    size_t start, end; /* bytes of the source */
    int width;         /* in pixels, at any size of text */
} txb_inline_object;

typedef enum txb_tab_kind {
    TXB_TAB_TO_NEXT_STOP,
    TXB_TAB_FIXED,      /* advances by `tab_length` */
    TXB_TAB_TO_POSITION /* advances to `tab_length` from the left margin */
} txb_tab_kind;

/* The part of a style that spans and markup can change. */
typedef struct txb_span_style {
    texbake_font *font; /* tried before the style's fonts; may be NULL */
    const txb_icon *icon;
    const txb_inline_object *inline_object;
    float icon_width, icon_height;   /* 0 to follow the text */
    const char *features, *language; /* may be NULL */
    float size;
    txb_slice ruby;       /* the reading of a base, which its address identifies; or NULL text */
    float baseline_shift; /* upwards */
    float letter_spacing;
    unsigned emphasis;
    txb_tab_kind tab_kind;
    float tab_length;

    /* A line takes these from its first character. */
    texbake_direction direction;
    float indent, first_line_indent; /* on the side where the line starts */
    float margin_left, margin_right;
    /* It takes these from its last character. */
    texbake_align align;
    float line_height, line_scale;

    bool is_unbreakable;
    bool is_list_marker; /* hangs into the indent */
    texbake_color color;
    bool has_color;                      /* otherwise the style's colour or gradient applies */
    bool has_outline_color, has_outline; /* otherwise the style's apply */
    texbake_color outline_color;
    float outline;                        /* its width */
    texbake_color background, foreground; /* of highlights; transparent for none */
} txb_span_style;

typedef struct txb_char {
    texbake_font *font; /* set by fallback.h */
    hb_script_t script;
    uint32_t start, end; /* bytes of the source; equal for a character that markup inserts */
    uint32_t span_style;
    uint32_t flags;
} txb_char;

typedef struct txb_text {
    txb_unicode *unicode;
    const texbake_style *style;
    const char *source;
    size_t source_length;
    uint32_t *code_points; /* apart from `chars`, as HarfBuzz requires */
    txb_char *chars;
    size_t count, capacity;
    unsigned all_flags;                    /* of every character together */
    TXB_ARRAY(txb_span_style) span_styles; /* the first is the style's own */
    size_t ruby_count;                     /* of tags and spans with a reading */
    bool has_inline_objects, has_highlights;
    const bool *grapheme_starts; /* NULL while every character is known to start one */
} txb_text;

/* Decodes the source and applies markup and spans. CRLF becomes one character, and a control
 * character becomes an invisible one. */
bool txb_text_read(txb_unicode *unicode, const txb_icons *icons, txb_slice source,
                   const texbake_style *style, txb_text *text);

/* The text keeps the pointer. An object that covers only markup is ignored. */
bool txb_text_add_inline_object(txb_text *text, const txb_inline_object *object);

/* Call this before txb_text_starts_grapheme(). Most text never needs either. */
bool txb_text_find_graphemes(txb_text *text);

static inline bool txb_text_starts_grapheme(const txb_text *text, size_t index)
{
    return !text->grapheme_starts || index == text->count || text->grapheme_starts[index];
}

static inline const txb_span_style *txb_text_get_span_style(const txb_text *text, size_t index)
{
    return &text->span_styles.items[text->chars[index].span_style];
}

/* Whether two characters are in the base of one reading. */
static inline bool txb_text_shares_ruby(const txb_text *text, size_t first, size_t second)
{
    const char *reading =
        text->ruby_count ? txb_text_get_span_style(text, first)->ruby.text : nullptr;
    return reading && reading == txb_text_get_span_style(text, second)->ruby.text;
}

#endif
