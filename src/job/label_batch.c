#include "job/label_batch.h"

#include <string.h>

#include "job/messages.h"
#include "job/outputs.h"
#include "job/string_check.h"
#include "platform/file_path.h"

bool txb_label_batch_init(txb_label_batch *batch)
{
    txb_env *env = &batch->job->env;
    const txb_string_set *set = &batch->set;
    size_t total = 0;
    for (size_t i = 0; i < set->locale_count; i++)
        total += set->locales[i].count;
    batch->labels = txb_scratch_allocate(env, total, sizeof *batch->labels);
    batch->sources = txb_scratch_allocate(env, total, sizeof *batch->sources);
    if (!batch->labels || !batch->sources)
        return false;
    for (size_t i = 0; i < set->locale_count; i++) {
        const txb_table_locale *locale = &set->locales[i];
        for (size_t j = 0; j < locale->count; j++, batch->label_count++) {
            const txb_table_string *string = &locale->strings[j];
            batch->labels[batch->label_count] =
                (texbake_label){.locale = locale->name,
                                .key = string->key,
                                .direction = batch->job->config.style.direction};
            batch->sources[batch->label_count] = (txb_label_source){string, i};
        }
    }
    return true;
}

bool txb_label_batch_run(txb_label_batch *batch, txb_job_task *task, void *shared,
                         size_t task_count)
{
    texbake_job *job = batch->job;
    if (txb_job_run_tasks(job, "labels", task, shared, task_count))
        return true;
    /* A valid table is laid out only once. An invalid one is laid out again, to list every error.
     */
    if (strcmp(job->env.code, TXB_STRING_ERRORS_CODE) == 0)
        (void)txb_check_strings(job, &batch->set, batch->styles);
    return false;
}

bool txb_label_get_style(const txb_label_batch *batch, txb_job_worker *worker, size_t index,
                         texbake_style *style)
{
    if (worker->context == batch->job->context)
        worker->styles = batch->styles;
    if (!worker->styles && !(worker->styles = txb_open_locale_styles(&worker->storage, batch->job,
                                                                     worker->context, &batch->set)))
        return txb_copy_failure(&worker->env, &worker->storage);
    txb_label_source source = batch->sources[index];
    *style = txb_get_string_style(&worker->styles[source.locale_index], source.string);
    style->power_of_two &= !batch->job->config.sheet; /* there it applies to the pages */
    return true;
}

bool txb_label_check(const txb_label_batch *batch, txb_job_worker *worker, size_t index,
                     texbake_status status)
{
    const txb_table_string *string = batch->sources[index].string;
    const texbake_label *label = &batch->labels[index];
    if (status == TEXBAKE_OK &&
        txb_string_passes_checks(&batch->job->config, string, &label->metrics))
        return true;
    const char *name =
        txb_describe_string(&worker->env, string->file, string->line, string->key, label->locale);
    return name &&
           TXB_FAIL_CODE(&worker->env, status == TEXBAKE_OK ? TEXBAKE_ERROR_TEXT : status,
                         TXB_STRING_ERRORS_CODE, "%s: %s", name, texbake_error(worker->context));
}

bool txb_label_add_output(txb_env *env, texbake_job *job, const char *name,
                          texbake_output_role role, texbake_buffer *contents)
{
    const char *path = txb_path_join(env, job->config.output, name);
    if (!path)
        texbake_buffer_free(contents);
    return path && txb_job_add_output(env, job, path, role, contents);
}

bool txb_label_add_image(const txb_label_batch *batch, txb_job_worker *worker, const char *name,
                         const texbake_image *image)
{
    texbake_buffer file;
    return txb_check_status(
               &worker->env, worker->context,
               texbake_encode_image(worker->context, image, &batch->job->config.image, &file)) &&
           txb_label_add_output(&worker->env, batch->job, name, TEXBAKE_OUTPUT_IMAGE, &file);
}
