/* What labels in separate files and labels in sheets share. Each image goes to the host as soon as
 * it is drawn, so that no thread holds more than one. */
#ifndef TXB_JOB_LABEL_BATCH_H
#define TXB_JOB_LABEL_BATCH_H

#include "job/string_set.h"
#include "job/workers.h"

typedef struct txb_label_source {
    const txb_table_string *string;
    size_t locale_index;
} txb_label_source;

typedef struct txb_label_batch {
    texbake_job *job;
    txb_string_set set;
    const texbake_style *styles; /* by locale, open in the job's context */
    texbake_label *labels;       /* locale by locale */
    txb_label_source *sources;   /* one for each label */
    size_t label_count;
} txb_label_batch;

/* Lists the labels of `set`. Set `job`, `set` and `styles` first, and zero the rest. */
bool txb_label_batch_init(txb_label_batch *batch);

/* As txb_job_run_tasks(). If a string fails its checks, this adds a diagnostic for every such
 * string. */
bool txb_label_batch_run(txb_label_batch *batch, txb_job_task *task, void *shared,
                         size_t task_count);

/* The style of the label at `index`, with fonts that are open in the worker's context. */
bool txb_label_get_style(const txb_label_batch *batch, txb_job_worker *worker, size_t index,
                         texbake_style *style);

/* Takes the status of measuring or drawing a label, and fails if its string fails a check. */
bool txb_label_check(const txb_label_batch *batch, txb_job_worker *worker, size_t index,
                     texbake_status status);

/* These add an output whose `name` is relative to the output directory. The first frees `contents`.
 */
bool txb_label_add_output(txb_env *env, texbake_job *job, const char *name,
                          texbake_output_role role, texbake_buffer *contents);
bool txb_label_add_image(const txb_label_batch *batch, txb_job_worker *worker, const char *name,
                         const texbake_image *image);

#endif
