/* The boundaries of grapheme clusters, words and lines. */
#include <stdio.h>
#include <string.h>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/utf16.h>

#include "base/math.h"
#include "base/slice.h"
#include "unicode/icu.h"
#include "unicode/unicode.h"

static bool *find_boundaries(txb_env *env, UBreakIterator *iterator, const uint32_t *code_points,
                             size_t count)
{
    int32_t length = 0;
    const UChar *units = txb_icu_convert_to_utf16(env, code_points, count, &length);
    bool *starts = txb_scratch_allocate(env, count, sizeof *starts);
    if (!units || !starts)
        return nullptr;
    UErrorCode error = U_ZERO_ERROR;
    ubrk_setText(iterator, units, length, &error);
    if (!txb_icu_check_status(env, error, "find breaks"))
        return nullptr;
    int32_t boundary = 0;
    int32_t unit = 0;
    for (size_t i = 0; i < count; unit += U16_LENGTH(code_points[i]), i++) {
        starts[i] = unit == boundary;
        if (starts[i])
            boundary = ubrk_next(iterator);
    }
    return starts;
}

bool *txb_unicode_find_grapheme_starts(txb_unicode *unicode, const uint32_t *code_points,
                                       size_t count)
{
    UErrorCode error = U_ZERO_ERROR;
    if (!unicode->graphemes)
        unicode->graphemes = ubrk_open(UBRK_CHARACTER, "root", nullptr, 0, &error);
    if (!txb_icu_check_status(unicode->env, error, "find grapheme clusters"))
        return nullptr;
    return find_boundaries(unicode->env, unicode->graphemes, code_points, count);
}

/* A missing dictionary is not an error here, because a player's input must stay editable. ICU then
 * takes each run of that script as one word. */
bool *txb_unicode_find_word_boundaries(txb_unicode *unicode, const uint32_t *code_points,
                                       size_t count)
{
    UErrorCode error = U_ZERO_ERROR;
    if (!unicode->words)
        unicode->words = ubrk_open(UBRK_WORD, "root", nullptr, 0, &error);
    return txb_icu_check_status(unicode->env, error, "find words")
               ? find_boundaries(unicode->env, unicode->words, code_points, count)
               : nullptr;
}

/* Japanese and Chinese have rules of their own, which ICU replaces with the general ones if it
 * must. */
static bool has_rules_for(const UBreakIterator *lines, const char *locale)
{
    UErrorCode error = U_ZERO_ERROR;
    char language[ULOC_LANG_CAPACITY] = "";
    uloc_getLanguage(locale, language, sizeof language - 1, &error);
    if (strcmp(language, "ja") != 0 && strcmp(language, "zh") != 0)
        return true;
    const char *valid_locale = ubrk_getLocaleByType(lines, ULOC_VALID_LOCALE, &error);
    return valid_locale && strncmp(valid_locale, language, 2) == 0;
}

static bool has_keep_all_keyword(const char *locale)
{
    UErrorCode error = U_ZERO_ERROR;
    char value[16] = "";
    uloc_getKeywordValue(locale, "lw", value, sizeof value - 1, &error);
    return txb_slice_is(txb_slice_of(value), "keepall");
}

static bool open_line_iterator(txb_unicode *unicode, const char *language)
{
    UErrorCode error = U_ZERO_ERROR;
    char locale[ULOC_FULLNAME_CAPACITY] = "";
    uloc_canonicalize(language, locale, sizeof locale - 1, &error);
    UBreakIterator *lines = ubrk_open(UBRK_LINE, locale, nullptr, 0, &error);
    if (U_SUCCESS(error) && !has_rules_for(lines, locale))
        error = U_MISSING_RESOURCE_ERROR;
    char operation[2 * TXB_LANGUAGE_BYTES];
    (void)snprintf(operation, sizeof operation, "wrap text in the language '%s'", language);
    if (!txb_icu_check_status(unicode->env, error, operation)) {
        ubrk_close(lines);
        return false;
    }
    ubrk_close(unicode->lines);
    unicode->lines = lines;
    unicode->line_language_keeps_words = has_keep_all_keyword(locale);
    unicode->checked_dictionaries = 0;
    (void)snprintf(unicode->line_language, sizeof unicode->line_language, "%s", language);
    return true;
}

constexpr int SAMPLE_LENGTH = 4;

/* A script that may be wrapped by dictionary, and a word of it that a line can start with. */
typedef struct dictionary {
    uint32_t first, last;
    uint32_t sample[SAMPLE_LENGTH];
    const char *operation;
} dictionary;

static const dictionary dictionaries[] = {
    {0x0E00, 0x0E7F, {0x0E20, 0x0E32, 0x0E29, 0x0E32}, "wrap Thai"},
    {0x0E80, 0x0EFF, {0x0E9E, 0x0EB2, 0x0EAA, 0x0EB2}, "wrap Lao"},
    {0x1000, 0x109F, {0x1018, 0x102C, 0x101E, 0x102C}, "wrap Burmese"},
    {0x1780, 0x17FF, {0x1797, 0x17B6, 0x179F, 0x17B6}, "wrap Khmer"},
    {0x3040, 0x309F, {0x65E5, 0x672C, 0x8A9E, 0x3092}, "wrap Japanese by phrase"},
};

static bool check_dictionary(txb_unicode *unicode, const dictionary *candidate)
{
    uint32_t code_points[3 * SAMPLE_LENGTH];
    for (size_t i = 0; i < TXB_COUNT(code_points); i++)
        code_points[i] = candidate->sample[i % SAMPLE_LENGTH];
    const bool *starts =
        find_boundaries(unicode->env, unicode->lines, code_points, TXB_COUNT(code_points));
    return starts && (starts[SAMPLE_LENGTH] ||
                      txb_icu_fail_with_missing_data(unicode->env, candidate->operation));
}

static bool check_dictionaries(txb_unicode *unicode, const uint32_t *code_points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < TXB_COUNT(dictionaries) && code_points[i] >= dictionaries[j].first;
             j++) {
            if (code_points[i] > dictionaries[j].last || unicode->checked_dictionaries & 1U << j)
                continue;
            if (!check_dictionary(unicode, &dictionaries[j]))
                return false;
            unicode->checked_dictionaries |= 1U << j;
        }
    }
    return true;
}

/* A letter, mark or number, except of a script such as Thai that has no spaces between words. */
static bool is_word_part(uint32_t code_point)
{
    return U_GET_GC_MASK((UChar32)code_point) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK) &&
           u_getIntPropertyValue((UChar32)code_point, UCHAR_LINE_BREAK) != U_LB_COMPLEX_CONTEXT;
}

bool *txb_unicode_find_line_starts(txb_unicode *unicode, const uint32_t *code_points, size_t count,
                                   const char *language, texbake_word_break word_break)
{
    language = language && *language ? language : "root";
    bool is_open =
        strcmp(language, unicode->line_language) == 0 || open_line_iterator(unicode, language);
    if (!is_open || !check_dictionaries(unicode, code_points, count))
        return nullptr;
    bool *starts = find_boundaries(unicode->env, unicode->lines, code_points, count);
    bool keeps_words =
        word_break == TEXBAKE_WORD_BREAK_KEEP_ALL || unicode->line_language_keeps_words;
    for (size_t i = 1; starts && keeps_words && i < count; i++)
        starts[i] =
            starts[i] && !(is_word_part(code_points[i - 1]) && is_word_part(code_points[i]));
    return starts;
}
