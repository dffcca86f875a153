/* The modes of a job, each in a file of its own. */
#ifndef TXB_JOB_MODES_H
#define TXB_JOB_MODES_H

#include "job/job.h"

bool txb_run_texture(texbake_job *job);
bool txb_run_labels(texbake_job *job);
bool txb_run_atlas(texbake_job *job);
bool txb_run_shaped_atlas(texbake_job *job);
bool txb_run_info(texbake_job *job);

#endif
