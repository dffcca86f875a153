#include "unicode/unicode.h"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>

#include "unicode/icu.h"

void txb_unicode_deinit(txb_unicode *unicode)
{
    ubidi_close(unicode->bidi);
    ubrk_close(unicode->graphemes);
    ubrk_close(unicode->words);
    ubrk_close(unicode->lines);
}

static unsigned get_cluster_flags(UChar32 code_point)
{
    constexpr int VIRAMA_CLASS = 9;
    switch (u_getIntPropertyValue(code_point, UCHAR_GRAPHEME_CLUSTER_BREAK)) {
    case U_GCB_EXTEND:
        return TXB_CHAR_GRAPHEME_EXTEND |
               (u_getCombiningClass(code_point) == VIRAMA_CLASS ? TXB_CHAR_GRAPHEME_PREPEND : 0);
    case U_GCB_SPACING_MARK:
    case U_GCB_REGIONAL_INDICATOR:
    case U_GCB_V:
    case U_GCB_T:
        return TXB_CHAR_GRAPHEME_EXTEND;
    case U_GCB_ZWJ:
        return TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_GRAPHEME_PREPEND;
    case U_GCB_PREPEND:
    case U_GCB_L:
        return TXB_CHAR_GRAPHEME_PREPEND;
    default:
        return 0;
    }
}

static unsigned get_bidi_flags(UChar32 code_point)
{
    switch (u_charDirection(code_point)) {
    case U_RIGHT_TO_LEFT:
    case U_RIGHT_TO_LEFT_ARABIC:
    case U_ARABIC_NUMBER:
    case U_RIGHT_TO_LEFT_EMBEDDING:
    case U_RIGHT_TO_LEFT_OVERRIDE:
    case U_RIGHT_TO_LEFT_ISOLATE:
        return TXB_CHAR_BIDI;
    default:
        return 0;
    }
}

static unsigned get_category_flags(UChar32 code_point)
{
    if ((code_point >= '\n' && code_point <= '\r') || code_point == 0x85 || code_point == 0x2028 ||
        code_point == 0x2029)
        return TXB_CHAR_NEWLINE;
    switch (u_charType(code_point)) {
    case U_CONTROL_CHAR:
        return code_point == '\t' ? TXB_CHAR_SPACE : TXB_CHAR_CONTROL;
    case U_SPACE_SEPARATOR:
        return u_isWhitespace(code_point) ? TXB_CHAR_SPACE : 0;
    case U_START_PUNCTUATION:
    case U_INITIAL_PUNCTUATION:
        return TXB_CHAR_OPENS;
    case U_END_PUNCTUATION:
    case U_FINAL_PUNCTUATION:
        return code_point == 0x2019 ? 0 : TXB_CHAR_CLOSES; /* that one is mostly an apostrophe */
    case U_OTHER_LETTER:
        return 0; /* the Hangul fillers are ignorable, but fonts draw them */
    default:
        return (u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)
                    ? TXB_CHAR_DEFAULT_IGNORABLE
                    : 0) |
               (u_hasBinaryProperty(code_point, UCHAR_EMOJI) ? TXB_CHAR_EMOJI : 0) |
               (u_hasBinaryProperty(code_point, UCHAR_EMOJI_PRESENTATION)
                    ? TXB_CHAR_EMOJI_PRESENTATION
                    : 0);
    }
}

txb_properties txb_unicode_look_up(uint32_t code_point)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN)
        script = HB_SCRIPT_COMMON;
    UChar32 c = (UChar32)code_point;
    unsigned flags = get_cluster_flags(c) | get_bidi_flags(c) | get_category_flags(c);
    return (txb_properties){(code_point + 1) << TXB_CHAR_FLAG_BITS | flags, script};
}

bool txb_unicode_check_properties(txb_unicode *unicode)
{
    constexpr int GRINNING_FACE = 0x1F600;
    if (!unicode->has_emoji_data)
        unicode->has_emoji_data = u_hasBinaryProperty(GRINNING_FACE, UCHAR_EMOJI);
    return unicode->has_emoji_data ||
           txb_icu_fail_with_missing_data(unicode->env, "recognise emoji");
}

txb_vertical_orientation txb_unicode_get_vertical_orientation(uint32_t code_point)
{
    switch (u_getIntPropertyValue((UChar32)code_point, UCHAR_VERTICAL_ORIENTATION)) {
    case U_VO_ROTATED:
        return TXB_VERTICAL_ROTATED;
    case U_VO_TRANSFORMED_ROTATED:
        return TXB_VERTICAL_UPRIGHT_IF_TRANSFORMED;
    default:
        return TXB_VERTICAL_UPRIGHT;
    }
}

bool txb_unicode_check_vertical_orientation(txb_env *env)
{
    constexpr int HIRAGANA_A = 0x3042;
    return txb_unicode_get_vertical_orientation(HIRAGANA_A) == TXB_VERTICAL_UPRIGHT ||
           txb_icu_fail_with_missing_data(env, "set vertical text");
}

bool txb_unicode_find_direction(txb_env *env, const char *language, bool *is_right_to_left)
{
    const char *const dhivehi = "dv"; /* not in ICU's built-in table of languages */
    *is_right_to_left = uloc_isRightToLeft(language);
    return uloc_isRightToLeft(dhivehi) ||
           txb_icu_fail_with_missing_data(env, "tell a language's direction");
}

texbake_version txb_unicode_get_version(void)
{
    UVersionInfo version;
    u_getVersion(version);
    return (texbake_version){version[0], version[1], version[2]};
}
