/* What the files that call ICU share. `operation` completes a message such as "ICU could not". */
#ifndef TXB_UNICODE_ICU_H
#define TXB_UNICODE_ICU_H

#include <unicode/utypes.h>

#include "base/env.h"

/* A game may link a part of ICU's data. ICU rarely reports missing data, so wherever that would
 * change a result, the caller first makes a query whose result is known. Returns false. */
bool txb_icu_fail_with_missing_data(txb_env *env, const char *operation);

bool txb_icu_check_status(txb_env *env, UErrorCode error, const char *operation);

/* Returns an array in scratch memory, and sets `length` to its number of code units. */
UChar *txb_icu_convert_to_utf16(txb_env *env, const uint32_t *code_points, size_t count,
                                int32_t *length);

#endif
