/* The option --layer. */
#ifndef TXB_JOB_LAYER_OPTION_H
#define TXB_JOB_LAYER_OPTION_H

#include "job/option.h"

txb_option_parser txb_parse_layer_option;

/* Whether there is a fill layer, and each has its own paint, so that the text's colour is unused.
 */
bool txb_has_only_painted_fills(const txb_job_config *config);

#endif
