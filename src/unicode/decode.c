/* Converts the bytes of a text file to UTF-8. */
#include <string.h>

#include <unicode/ucnv.h>

#include "base/math.h"
#include "base/slice.h"
#include "base/source_location.h"
#include "unicode/icu.h"
#include "unicode/unicode.h"

/* Stops at the first byte that is not valid, with `error` set. */
static bool append_converted_text(txb_env *env, UConverter *from, UConverter *utf8, txb_slice bytes,
                                  txb_string *text, UErrorCode *error)
{
    UChar pivot[1024];
    UChar *pivot_source = pivot;
    UChar *pivot_target = pivot;
    const char *end = bytes.text + bytes.length;
    size_t min_capacity = bytes.length + 8;
    do {
        if (!TXB_RESERVE(env, text, min_capacity))
            return false;
        char *next = text->items + text->count;
        *error = U_ZERO_ERROR;
        ucnv_convertEx(utf8, from, &next, text->items + text->capacity - 1, &bytes.text, end, pivot,
                       &pivot_source, &pivot_target, pivot + TXB_COUNT(pivot), false, true, error);
        text->count = (size_t)(next - text->items);
    } while (*error == U_BUFFER_OVERFLOW_ERROR);
    text->items[text->count] = '\0';
    /* An error leaves some text in the pivot, of which only the line endings matter now. */
    for (; pivot_source < pivot_target; pivot_source++) {
        if (*pivot_source == '\n' && !txb_append_text(env, text, "\n"))
            return false;
    }
    return true;
}

static bool convert_to_utf8(txb_env *env, UConverter *from, txb_slice bytes, txb_string *text)
{
    UErrorCode error = U_ZERO_ERROR;
    UConverter *utf8 = ucnv_open("UTF-8", &error);
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
    bool is_converted = txb_icu_check_status(env, error, "convert the text") &&
                        append_converted_text(env, from, utf8, bytes, text, &error);
    ucnv_close(utf8);
    if (!is_converted)
        return false;
    size_t length = strlen(text->items); /* no text has a zero, but UTF-16 read as UTF-8 does */
    if (length == text->count && U_SUCCESS(error))
        return true;
    error = U_ZERO_ERROR;
    size_t line = txb_get_source_location(text->items, length).line;
    (void)TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "invalid-encoding", "line %zu is not valid %s",
                        line, ucnv_getName(from, &error));
    env->line = line;
    return false;
}

static bool fail_with_unknown_encoding(txb_env *env, const char *encoding)
{
    UErrorCode error = U_ZERO_ERROR;
    ucnv_close(ucnv_open("windows-1252", &error));
    if (U_SUCCESS(error))
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "unknown encoding '%s'", encoding);
    const char *operation = txb_format(env, "read the encoding '%s'", encoding);
    return operation && txb_icu_fail_with_missing_data(env, operation);
}

/* These names mean Microsoft's code pages. ICU maps the numbered ones to IBM's, which differ. */
static const char *get_converter_name(const char *encoding)
{
    static const char *const aliases[][2] = {{"cp874", "windows-874"},
                                             {"cp949", "windows-949"},
                                             {"uhc", "windows-949"},
                                             {"cp950", "windows-950"}};
    for (size_t i = 0; i < TXB_COUNT(aliases); i++) {
        if (ucnv_compareNames(encoding, aliases[i][0]) == 0)
            return aliases[i][1];
    }
    return encoding;
}

bool txb_unicode_decode(txb_env *env, const char *bytes, size_t size, const char *encoding,
                        txb_string *text)
{
    UErrorCode error = U_ZERO_ERROR;
    int32_t signature_size = 0;
    const char *signature_encoding =
        ucnv_detectUnicodeSignature(bytes, (int32_t)size, &signature_size, &error);
    if (signature_encoding &&
        strcmp(signature_encoding, "UTF-7") != 0) /* whose signature is plain ASCII */
        encoding = signature_encoding;
    else
        signature_size = 0;
    encoding = encoding && *encoding ? encoding : "UTF-8";
    UConverter *converter = ucnv_open(get_converter_name(encoding), &error);
    if (!converter)
        return fail_with_unknown_encoding(env, encoding);
    *text = (txb_string){};
    bool converted = convert_to_utf8(
        env, converter, (txb_slice){bytes + signature_size, size - (size_t)signature_size}, text);
    ucnv_close(converter);
    return converted;
}
