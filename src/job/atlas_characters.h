/* Reads the characters of an atlas from --chars, --chars-file, --charset and --charset-file. */
#ifndef TXB_JOB_ATLAS_CHARACTERS_H
#define TXB_JOB_ATLAS_CHARACTERS_H

#include "job/job.h"

/* Sets `characters` and `charsets` of `options`, in scratch memory. */
bool txb_job_read_characters(texbake_job *job, texbake_atlas_options *options);

#endif
