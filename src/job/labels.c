#include "job/label_names.h"
#include "job/label_sheets.h"
#include "job/messages.h"
#include "job/modes.h"
#include "job/scales.h"
#include "job/string_check.h"

static bool add_label(txb_job_worker *worker, void *shared, size_t index)
{
    const txb_label_batch *batch = shared;
    const txb_table_string *string = batch->sources[index].string;
    texbake_label *label = &batch->labels[index];
    texbake_style style;
    if (!txb_label_get_style(batch, worker, index, &style))
        return false;
    texbake_image image;
    texbake_status status =
        texbake_render(worker->context, string->text, string->length, &style, &image);
    label->metrics = image.metrics;
    bool is_added = txb_label_check(batch, worker, index, status) &&
                    txb_label_add_image(batch, worker, label->file, &image);
    texbake_image_free(&image);
    return is_added;
}

static bool add_labels(txb_label_batch *batch)
{
    const txb_string_set *set = &batch->set;
    for (size_t i = 0, first = 0; i < set->locale_count; first += set->locales[i++].count) {
        if (!txb_assign_label_names(&batch->job->env, &batch->labels[first], set->locales[i].count,
                                    batch->job->config.label_format))
            return false;
    }
    for (size_t i = 0; i < batch->label_count; i++) {
        texbake_label *label = &batch->labels[i];
        if (!(label->file = txb_get_scaled_name(&batch->job->env, label->file,
                                                batch->job->config.style.scale)))
            return false;
    }
    return txb_label_batch_run(batch, add_label, batch, batch->label_count);
}

static bool add_index(const txb_label_batch *batch)
{
    texbake_job *job = batch->job;
    const char *name =
        txb_get_scaled_name(&job->env, TXB_LABEL_INDEX_NAME, job->config.style.scale);
    texbake_buffer json;
    return name &&
           txb_check_status(
               &job->env, job->context,
               texbake_encode_labels(job->context, batch->labels, batch->label_count, &json)) &&
           txb_label_add_output(&job->env, job, name, TEXBAKE_OUTPUT_DESCRIPTOR, &json);
}

/* Each label may have shrunk to a size of its own. */
static bool note_uneven_pixels(const txb_label_batch *batch)
{
    if (txb_config_get_origin(&batch->job->config, "locale-font"))
        return true;
    for (size_t i = 0; i < batch->label_count; i++) {
        if (txb_has_uneven_pixels(batch->styles, batch->labels[i].metrics.size))
            return txb_note_uneven_pixels(batch->job, batch->styles, batch->labels[i].metrics.size);
    }
    return true;
}

bool txb_run_labels(texbake_job *job)
{
    const txb_job_config *config = &job->config;
    txb_label_batch batch = {.job = job};
    if (!txb_load_strings(job, &batch.set) ||
        !(batch.styles = txb_open_locale_styles(&job->env, job, job->context, &batch.set)) ||
        ((config->check || config->preview) && !txb_check_strings(job, &batch.set, batch.styles)))
        return false;
    if (!config->output || (config->check && !config->sheet))
        return txb_note_check_passed(job, &batch.set);
    if (config->check)
        return txb_label_batch_init(&batch) && txb_check_label_sheets(&batch) &&
               txb_note_check_passed(job, &batch.set);
    return txb_label_batch_init(&batch) &&
           (config->sheet ? txb_add_label_sheets(&batch) : add_labels(&batch)) &&
           add_index(&batch) && note_uneven_pixels(&batch);
}
