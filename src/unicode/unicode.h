/* The only interface to ICU. Text is passed as UTF-32. */
#ifndef TXB_UNICODE_UNICODE_H
#define TXB_UNICODE_UNICODE_H

#include <hb.h>

#include <texbake/style.h>

#include "base/array.h"

constexpr int TXB_CHAR_GRAPHEME_EXTEND = 1 << 0;   /* may continue a grapheme cluster */
constexpr int TXB_CHAR_GRAPHEME_PREPEND = 1 << 1;  /* may join the next character to its cluster */
constexpr int TXB_CHAR_BIDI = 1 << 2;              /* may make text right-to-left */
constexpr int TXB_CHAR_DEFAULT_IGNORABLE = 1 << 3; /* needs no glyph */
constexpr int TXB_CHAR_SPACE = 1 << 4;             /* has no width at the end of a wrapped line */
constexpr int TXB_CHAR_NEWLINE = 1 << 5;
constexpr int TXB_CHAR_CONTROL = 1 << 6;
constexpr int TXB_CHAR_EMOJI = 1 << 7;              /* has an emoji presentation */
constexpr int TXB_CHAR_EMOJI_PRESENTATION = 1 << 8; /* which is its default */
constexpr int TXB_CHAR_OPENS = 1 << 9;
constexpr int TXB_CHAR_CLOSES = 1 << 10;
constexpr int TXB_CHAR_FLAG_BITS = 11;

typedef struct txb_properties {
    uint32_t tagged_flags; /* the flags, below the code point plus one */
    hb_script_t script;    /* HB_SCRIPT_COMMON if it takes the script around it */
} txb_properties;

constexpr int TXB_PROPERTY_SLOTS = 4096;
constexpr int TXB_LANGUAGE_BYTES = 64;

/* Set `env` and zero the rest. ICU's objects are slow to open, so they open on first use. */
typedef struct txb_unicode {
    txb_env *env;
    struct UBiDi *bidi;
    struct UBreakIterator *graphemes;
    struct UBreakIterator *words;
    struct UBreakIterator *lines;
    char line_language[TXB_LANGUAGE_BYTES];
    bool line_language_keeps_words; /* it has the extension -u-lw-keepall */
    unsigned checked_dictionaries;  /* a bit for each that `lines` is known to have */
    bool has_emoji_data;
    txb_properties properties[TXB_PROPERTY_SLOTS];
} txb_unicode;

void txb_unicode_deinit(txb_unicode *unicode);

txb_properties txb_unicode_look_up(uint32_t code_point);

/* Fails if ICU's data lacks the emoji properties. */
bool txb_unicode_check_properties(txb_unicode *unicode);

static inline txb_properties txb_unicode_get_properties(txb_unicode *unicode, uint32_t code_point)
{
    txb_properties *slot = &unicode->properties[code_point % TXB_PROPERTY_SLOTS];
    if (slot->tagged_flags >> TXB_CHAR_FLAG_BITS != code_point + 1)
        *slot = txb_unicode_look_up(code_point);
    return *slot;
}

typedef enum txb_vertical_orientation {
    TXB_VERTICAL_ROTATED,
    TXB_VERTICAL_UPRIGHT,
    TXB_VERTICAL_UPRIGHT_IF_TRANSFORMED /* rotated unless the font has a vertical form of it */
} txb_vertical_orientation;

/* By UAX #50. The result is valid once txb_unicode_check_vertical_orientation() has succeeded. */
txb_vertical_orientation txb_unicode_get_vertical_orientation(uint32_t code_point);
bool txb_unicode_check_vertical_orientation(txb_env *env);

/* These return an array in scratch memory with an item for each character. */
uint8_t *txb_unicode_get_bidi_levels(txb_unicode *unicode, const uint32_t *code_points,
                                     size_t count, texbake_direction direction,
                                     uint8_t *paragraph_level);
bool *txb_unicode_find_grapheme_starts(txb_unicode *unicode, const uint32_t *code_points,
                                       size_t count);
bool *txb_unicode_find_word_boundaries(txb_unicode *unicode, const uint32_t *code_points,
                                       size_t count);
bool *txb_unicode_find_line_starts(txb_unicode *unicode, const uint32_t *code_points, size_t count,
                                   const char *language, texbake_word_break word_break);

/* Fills `order` with the indices of a line's runs, from left to right. */
void txb_unicode_get_visual_order(const uint8_t *levels, size_t count, int32_t *order);

/* Whether a BCP 47 language is written from right to left. */
bool txb_unicode_find_direction(txb_env *env, const char *language, bool *is_right_to_left);

/* See texbake_decode_text(). */
bool txb_unicode_decode(txb_env *env, const char *bytes, size_t size, const char *encoding,
                        txb_string *text);

texbake_version txb_unicode_get_version(void);

#endif
