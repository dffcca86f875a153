#include "unicode/icu.h"

#include <unicode/utf16.h>

bool txb_icu_fail_with_missing_data(txb_env *env, const char *operation)
{
    return TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                    "ICU's data in this program lacks what it takes to %s", operation);
}

bool txb_icu_check_status(txb_env *env, UErrorCode error, const char *operation)
{
    if (error == U_MEMORY_ALLOCATION_ERROR)
        return TXB_FAIL_MEMORY(env);
    if (error == U_MISSING_RESOURCE_ERROR || error == U_FILE_ACCESS_ERROR)
        return txb_icu_fail_with_missing_data(env, operation);
    return U_SUCCESS(error) || TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED, "ICU could not %s: %s",
                                        operation, u_errorName(error));
}

UChar *txb_icu_convert_to_utf16(txb_env *env, const uint32_t *code_points, size_t count,
                                int32_t *length)
{
    UChar *units = txb_scratch_allocate(env, 2 * count, sizeof *units);
    *length = 0;
    for (size_t i = 0; units && i < count; i++)
        U16_APPEND_UNSAFE(units, *length, code_points[i]);
    return units;
}
