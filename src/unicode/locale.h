/* Locale tags, as BCP 47, POSIX, tables and file names spell them. */
#ifndef TXB_UNICODE_LOCALE_H
#define TXB_UNICODE_LOCALE_H

#include "base/env.h"
#include "base/slice.h"

/* Whether the text has the form of a tag, such as pt_BR, en-x-pirate or sr@latin. */
bool txb_locale_is_valid(txb_slice text);

/* Stricter, for text that may be something else: "de" passes, "ui" and "my-game" do not. */
bool txb_locale_is_known(txb_slice text);

/* The tag for an English name such as "German" or "Chinese (Simplified)", or an empty slice. */
txb_slice txb_locale_find_by_name(txb_slice name);

/* The BCP 47 spelling of a valid tag, in scratch memory: pt-BR for pt_br, sr-Latn for sr@latin, and
 * ja for the country code jp. */
const char *txb_locale_canonicalize(txb_env *env, txb_slice text);

typedef enum txb_locale_match_kind {
    TXB_LOCALE_MATCH_EXACT,
    TXB_LOCALE_MATCH_PREFIX, /* as the range pt matches pt-BR */
    TXB_LOCALE_MATCH_ANY,    /* the range is NULL */
    TXB_LOCALE_MATCH_NONE
} txb_locale_match_kind;

/* Compares a range, in any spelling, with a canonical tag. Closer matches compare less. */
txb_locale_match_kind txb_locale_match(const char *range, const char *tag);

/* The tag whose strings can stand in for those of a canonical tag, as pt for pt-BR. Returns an
 * empty slice if there is none, or if it would be in another script, as zh is for zh-TW. */
txb_slice txb_locale_get_parent(txb_slice tag);

/* Whether the first subtag is a language's name or a country's code, such as jp, and so no code of
 * a language. */
bool txb_locale_has_invalid_language(const char *tag);

/* A language's code that tables also use for a country whose language has another script. */
typedef struct txb_ambiguous_code {
    const char *language, *language_name;       /* such as tw and Twi */
    const char *likely_tag;                     /* such as zh-TW */
    uint32_t first_code_point, last_code_point; /* of the main block of the country's script */
} txb_ambiguous_code;

extern const txb_ambiguous_code txb_ambiguous_codes[]; /* ends with a NULL language */

/* Whether UTF-8 text has a character of the country's script. */
bool txb_locale_text_has_script(const char *text, const txb_ambiguous_code *code);

#endif
