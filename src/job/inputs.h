/* Gets a job's inputs from its host, and opens them. */
#ifndef TXB_JOB_INPUTS_H
#define TXB_JOB_INPUTS_H

#include "job/job.h"

/* Returns a file of at most `max_size` bytes or a directory, valid until the job's next call; or
 * NULL on failure. The host is asked only once for each name. Not for worker threads. */
const txb_job_input *txb_job_get_input(texbake_job *job, const char *name, size_t max_size);

/* The same, but a directory is a failure. */
const txb_file *txb_job_read_file(texbake_job *job, const char *name, size_t max_size);

/* Reads a text file of at most `max_size` bytes as UTF-8, by the job's --encoding. */
bool txb_job_read_text(texbake_job *job, const char *name, size_t max_size, texbake_buffer *text);

/* Names an input as the `file` of the recorded failure, and returns false. */
bool txb_job_blame_input(texbake_job *job, const char *name);

/* Adds what to do to a recorded failure to decode text, and returns false. */
bool txb_suggest_encoding(txb_env *env);

/* Opens a font input or a built-in font. A worker thread may open only what the job's own thread
 * has opened before. */
bool txb_job_open_font(txb_env *env, texbake_job *job, texbake_context *context,
                       txb_job_font requested, texbake_font **font);

/* Opens all fonts and icons in the same way, and gives the job's style with those fonts. */
bool txb_job_open_style(txb_env *env, texbake_job *job, texbake_context *context,
                        texbake_style *style);

#endif
