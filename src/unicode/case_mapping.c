#include "unicode/case_mapping.h"

#include <unicode/ustring.h>

size_t txb_map_case(uint32_t code_point, bool to_upper, const char *language,
                    uint32_t mapping[TXB_MAX_CASE_MAPPING_LENGTH])
{
    constexpr int CAPACITY = 2 * TXB_MAX_CASE_MAPPING_LENGTH;
    UChar source[CAPACITY];
    UChar target[CAPACITY];
    int32_t length = 0;
    UErrorCode error = U_ZERO_ERROR;
    u_strFromUTF32(source, CAPACITY, &length, (const UChar32 *)&code_point, 1, &error);
    /* A NULL locale would select the process's default. */
    length = (to_upper ? u_strToUpper : u_strToLower)(target, CAPACITY, source, length,
                                                      language ? language : "", &error);
    u_strToUTF32((UChar32 *)mapping, TXB_MAX_CASE_MAPPING_LENGTH, &length, target, length, &error);
    if (U_SUCCESS(error) && length > 0)
        return (size_t)length;
    mapping[0] = code_point;
    return 1;
}
