/* Parses the values of tags and attributes, and applies them to the style of the enclosed text. */
#ifndef TXB_LAYOUT_MARKUP_PROPERTY_H
#define TXB_LAYOUT_MARKUP_PROPERTY_H

#include "layout/markup_tokenizer.h"
#include "layout/text.h"

typedef struct txb_markup_context {
    txb_env *env;
    const txb_markup_syntax *syntax;
    const texbake_style *style;
    const txb_icons *icons;
    txb_slice source;
} txb_markup_context;

typedef enum txb_letter_case {
    TXB_CASE_UNCHANGED,
    TXB_CASE_UPPER,
    TXB_CASE_LOWER,
    TXB_CASE_SMALL_CAPS
} txb_letter_case;

/* The combined effect of the open tags. */
typedef struct txb_markup_state {
    txb_span_style span_style;
    txb_letter_case letter_case;
    txb_slice bullet;    /* of the innermost list */
    char numbering;      /* of the innermost list: 1, a, A, i or I; 0 if it has a bullet */
    uint32_t code_point; /* that a void tag stands for */
} txb_markup_state;

/* Records TEXBAKE_ERROR_TEXT with the tag's position and source text, followed by `message`, and
 * returns false. `code` is for texbake_error_code(). */
bool txb_reject_tag(const txb_markup_context *context, const txb_tag *tag, const char *code,
                    const char *message);

/* Applies the value and the attributes of an opening tag. */
bool txb_apply_tag(const txb_markup_context *context, const txb_tag *tag, txb_markup_state *state);

/* Applies one value. Errors quote `tag`. */
bool txb_apply_property(const txb_markup_context *context, const txb_tag *tag,
                        txb_markup_property property, txb_slice value, txb_markup_state *state);

#endif
