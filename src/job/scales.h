/* The option --scale: a job runs once for each factor, and names its outputs after that factor. */
#ifndef TXB_JOB_SCALES_H
#define TXB_JOB_SCALES_H

#include "job/job.h"

txb_option_parser txb_parse_scales;

/* Returns `path` with a suffix such as "@2x" before its extension, or unchanged if `scale` is 1.
 * Returns NULL if `path` is NULL or memory runs out. */
const char *txb_get_scaled_name(txb_env *env, const char *path, float scale);

/* Calls `run` for each factor, with the style's scale and the outputs' names set in the config. */
bool txb_run_each_scale(texbake_job *job, bool (*run)(texbake_job *job));

#endif
