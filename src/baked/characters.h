/* The few Unicode properties that layout needs: a small part of the line-breaking classes. */
#ifndef TXB_BAKED_CHARACTERS_H
#define TXB_BAKED_CHARACTERS_H

#include <stdint.h>

typedef enum txb_baked_class {
    TXB_BAKED_LETTER, /* and anything else that has no class here */
    TXB_BAKED_DIGIT,
    TXB_BAKED_HYPHEN,
    TXB_BAKED_IDEOGRAPH,        /* a line may break on either side */
    TXB_BAKED_OPEN_PUNCTUATION, /* a line does not wrap after it */
    TXB_BAKED_WIDE_OPEN_PUNCTUATION,
    TXB_BAKED_CLOSE_PUNCTUATION, /* nor before this */
    TXB_BAKED_WIDE_CLOSE_PUNCTUATION,
    TXB_BAKED_GLUE, /* a space that never breaks */
    TXB_BAKED_SPACE,
    /* From here on, a character has no glyph. */
    TXB_BAKED_ZERO_WIDTH_SPACE,
    TXB_BAKED_INVISIBLE, /* as if it were not there */
    TXB_BAKED_NEWLINE
} txb_baked_class;

txb_baked_class txb_baked_classify(uint32_t code);

#endif
