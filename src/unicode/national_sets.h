/* The national character standards of China, Japan and Korea, read from ICU's converters. */
#ifndef TXB_UNICODE_NATIONAL_SETS_H
#define TXB_UNICODE_NATIONAL_SETS_H

#include <hb.h>

#include "base/env.h"

typedef enum txb_national_set {
    TXB_NATIONAL_SET_NONE,
    TXB_NATIONAL_SET_GB2312,
    TXB_NATIONAL_SET_BIG5,
    TXB_NATIONAL_SET_JIS_X_0208,
    TXB_NATIONAL_SET_KS_X_1001
} txb_national_set;

/* Adds the standard's double-byte characters to `code_points`. Fails with
 * TEXBAKE_ERROR_UNSUPPORTED if ICU's data lacks the converter. */
bool txb_add_national_set(txb_env *env, txb_national_set set, hb_set_t *code_points);

#endif
