/* Appends characters to a txb_text. Both text.c and the markup builder fill a text through it. */
#ifndef TXB_LAYOUT_TEXT_APPEND_H
#define TXB_LAYOUT_TEXT_APPEND_H

#include "layout/text.h"

/* Decodes the bytes of `source` from `start` to `end`. CRLF becomes one character. */
bool txb_text_append_source(txb_text *text, const char *source, size_t start, size_t end,
                            uint32_t style_index);

/* Appends one character that stands for the source bytes from `start` to `end`. */
bool txb_text_append_code_point(txb_text *text, uint32_t code_point, size_t start, size_t end,
                                uint32_t style_index);

#endif
