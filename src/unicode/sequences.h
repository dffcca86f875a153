/* Sequences of code points that cannot be drawn as each would be alone. */
#ifndef TXB_UNICODE_SEQUENCES_H
#define TXB_UNICODE_SEQUENCES_H

#include <stdint.h>

#include "base/slice.h"

/* A base with its marks, an emoji sequence, conjoining jamo, or two letters that join. */
typedef struct txb_sequence {
    txb_slice text;
    uint32_t composed; /* the one code point that NFC makes of it; 0 if it needs shaping */
} txb_sequence;

/* Finds the first sequence in `rest`, which is valid UTF-8, and advances `rest` past it. Returns
 * false if there is none. */
bool txb_find_next_sequence(txb_slice *rest, txb_sequence *sequence);

#endif
