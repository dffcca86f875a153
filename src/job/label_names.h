/* File names for keys, which are safe and distinct on Linux, macOS and Windows alike. */
#ifndef TXB_JOB_LABEL_NAMES_H
#define TXB_JOB_LABEL_NAMES_H

#include "job/config.h"

/* The file that lists the labels, in the output directory. */
#define TXB_LABEL_INDEX_NAME "index.json"

/* Sets `file` to LOCALE/NAME.EXTENSION in the labels of one locale. */
bool txb_assign_label_names(txb_env *env, texbake_label *labels, size_t count,
                            const char *extension);

#endif
