/* What plain and shaped atlases share. */
#ifndef TXB_JOB_ATLAS_H
#define TXB_JOB_ATLAS_H

#include "job/job.h"

/* Bakes the job's characters with the strings of any locales. The atlas starts all zero, and is the
 * caller's to free even after a failure. */
bool txb_job_bake_atlas(texbake_job *job, const texbake_style *style,
                        const texbake_source_locale *locales, size_t locale_count,
                        texbake_atlas *atlas);

/* Adds the pages and descriptors to the job's outputs, and frees each page's pixels. With --check
 * it adds nothing, but fails if a descriptor cannot be encoded. */
bool txb_job_add_atlas_outputs(texbake_job *job, const texbake_style *style, texbake_atlas *atlas);

#endif
