#ifndef TXB_BASE_BASE64_H
#define TXB_BASE_BASE64_H

#include "base/array.h"
#include "base/slice.h"

bool txb_append_base64(txb_env *env, txb_string *text, txb_slice bytes);

#endif
