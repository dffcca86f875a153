/* Shaping ignores a feature that the font lacks, and so would hide a misspelled one. */
#ifndef TXB_JOB_FEATURE_CHECK_H
#define TXB_JOB_FEATURE_CHECK_H

#include "job/job.h"

/* Adds a note for each feature that the job enables and none of its fonts has. */
bool txb_note_unknown_features(texbake_job *job);

#endif
