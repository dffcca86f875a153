/* Checks of a caller's arguments. Each records a failure that names the argument. */
#ifndef TXB_BASE_CHECK_H
#define TXB_BASE_CHECK_H

#include "base/env.h"

#define TXB_CHECK_POINTER(env, pointer) \
    ((pointer) != nullptr || TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, #pointer " is NULL"))

/* Fails with TEXBAKE_ERROR_LIMIT if value > max, and with TEXBAKE_ERROR_ARGUMENT if value < min or
 * value is NaN. */
static inline bool txb_check_range(txb_env *env, const char *name, double value, double min,
                                   double max)
{
    return (value >= min && value <= max) ||
           TXB_FAIL(env, value > max ? TEXBAKE_ERROR_LIMIT : TEXBAKE_ERROR_ARGUMENT,
                    "%s is %.7g, and must be from %.7g to %.7g", name, value, min, max);
}

/* For an enum or a set of flags. */
static inline bool txb_check_choice(txb_env *env, const char *name, unsigned value, unsigned last)
{
    return value <= last || TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                                     "%s is %d, and must be from 0 to %u", name, (int)value, last);
}

/* The same checks, with the expression as the name. */
#define TXB_CHECK_RANGE(env, value, min, max) txb_check_range(env, #value, value, min, max)
#define TXB_CHECK_CHOICE(env, value, last) txb_check_choice(env, #value, (unsigned)(value), last)

#endif
