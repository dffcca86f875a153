/* The span builder: keeps the stack of open tags, and appends styled characters to a txb_text. */
#ifndef TXB_LAYOUT_MARKUP_BUILDER_H
#define TXB_LAYOUT_MARKUP_BUILDER_H

#include "layout/markup_property.h"

typedef struct txb_markup_scope {
    txb_tag tag; /* that opened it; all zero for the outermost scope */
    txb_markup_state state;
    uint32_t style_index;      /* in the text's span_styles; UINT32_MAX until it is needed */
    uint32_t small_caps_index; /* the same, at the size of small capitals */
    size_t first_character;
    size_t list_depth; /* the index of the innermost list's scope; 0 outside lists */
    size_t item_count; /* of a list */
} txb_markup_scope;

typedef struct txb_markup_builder {
    txb_markup_context context;
    txb_text *text;
    TXB_ARRAY(txb_markup_scope) scopes; /* the outermost first */
    txb_tag closed_block;  /* if `end` is not 0, the next character must start a paragraph */
    txb_tag position_tag;  /* if `end` is not 0, a tag that moved the pen to a position */
    bool skips_line_break; /* a list has just opened */
} txb_markup_builder;

bool txb_markup_builder_init(txb_markup_builder *builder, txb_markup_context context,
                             txb_text *text);

/* Appends the source's bytes from `start` to `end` as text. They must be valid UTF-8. */
bool txb_markup_add_text(txb_markup_builder *builder, size_t start, size_t end);

/* Appends the character or icon that a void or image tag stands for. `content` is the text that an
 * image tag encloses. */
bool txb_markup_add_void_tag(txb_markup_builder *builder, const txb_tag *tag, txb_slice content);

bool txb_markup_open_tag(txb_markup_builder *builder, const txb_tag *tag);
bool txb_markup_close_tag(txb_markup_builder *builder, const txb_tag *tag);

/* Call it at the end of the source, which closes the tags that are still open. */
bool txb_markup_builder_finish(const txb_markup_builder *builder);

#endif
