/* Whether text fits its box, and what to tell the user if it does not. */
#ifndef TXB_JOB_FIT_H
#define TXB_JOB_FIT_H

#include "job/config.h"

/* A split word does not fit, except under an ellipsis, which cuts words anyway. */
bool txb_overflows_box(const texbake_style *style, const texbake_metrics *metrics);

/* Says what is wrong and how to fix it, in scratch memory. `option_prefix` goes before the names
 * of the box's sides, which a table's row may have given. */
const char *txb_describe_overflow(txb_env *env, const texbake_style *style, const char *text,
                                  const texbake_layout *layout, const char *option_prefix);

#endif
