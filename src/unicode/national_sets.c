/* Each standard is a range of codes within a Windows code page, the converter that a cut copy of
 * ICU's data is most likely to have. */
#include "unicode/national_sets.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>

constexpr int MAX_RANGE_COUNT = 5;

typedef struct national_standard {
    const char *converter;
    uint8_t min_trail_byte;
    uint16_t code_ranges[MAX_RANGE_COUNT][2]; /* inclusive; omits what the code page adds */
    /* Code points that the standard's own mapping has where the code page's differs. Text comes
     * with either. */
    const UChar *alternatives;
} national_standard;

/* clang-format off */
static const national_standard standards[] = {
    [TXB_NATIONAL_SET_GB2312] = {"windows-936", 0xA1,
        {{0xA1A1, 0xA1FE}, {0xA2B1, 0xA6D8}, {0xA7A1, 0xA8BA}, {0xA8C5, 0xA9FE}, {0xB0A1, 0xF7FE}},
        u"\u2015\u30FB"},
    [TXB_NATIONAL_SET_BIG5] = {"windows-950", 0x40,
        {{0xA140, 0xA3BF}, {0xA440, 0xC67E}, {0xC940, 0xF9D5}},
        u"\u00A2\u00A3\u00A5\u2022\u203E\u223C\u2609\u2641\uFF64"},
    [TXB_NATIONAL_SET_JIS_X_0208] = {"windows-31j", 0x40,
        {{0x8140, 0x84BE}, {0x889F, 0xEAA4}},
        u"\u00A2\u00A3\u00AC\u2014\u2016\u2212\u301C"},
    [TXB_NATIONAL_SET_KS_X_1001] = {"windows-949", 0xA1, {{0xA1A1, 0xFDFE}}, u""},
};
/* clang-format on */

static void add_decoded(UConverter *converter, unsigned code, hb_set_t *code_points)
{
    const char bytes[] = {(char)(code >> 8), (char)code};
    UChar text[3];
    UErrorCode error = U_ZERO_ERROR;
    int32_t length = ucnv_toUChars(converter, text, 3, bytes, sizeof bytes, &error);
    if (U_SUCCESS(error) && length == 1 && u_charType(*text) != U_PRIVATE_USE_CHAR)
        hb_set_add(code_points, *text);
}

bool txb_add_national_set(txb_env *env, txb_national_set set, hb_set_t *code_points)
{
    const national_standard *standard = &standards[set];
    UErrorCode error = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(standard->converter, &error);
    if (error == U_MEMORY_ALLOCATION_ERROR)
        return TXB_FAIL_MEMORY(env);
    if (!converter)
        return TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                        "the character set needs the converter %s, which ICU's data lacks",
                        standard->converter);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
    for (size_t i = 0; i < MAX_RANGE_COUNT; i++) {
        const uint16_t *range = standard->code_ranges[i];
        for (unsigned code = range[0]; code <= range[1]; code++) {
            if ((code & 0xFF) >= standard->min_trail_byte)
                add_decoded(converter, code, code_points);
        }
    }
    ucnv_close(converter);
    for (const UChar *next = standard->alternatives; *next; next++)
        hb_set_add(code_points, *next);
    return true;
}
