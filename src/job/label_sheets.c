#include "job/label_sheets.h"

#include <string.h>

#include "base/math.h"
#include "job/scales.h"

typedef struct sheet_page {
    size_t first_label, label_count; /* of its locale */
    texbake_sheet_page description;
} sheet_page;

typedef struct sheet_set {
    txb_label_batch *batch;
    TXB_ARRAY(sheet_page) pages;
} sheet_set;

static bool pack_labels(txb_env *env, texbake_context *context, const txb_job_config *config,
                        texbake_label *labels, size_t count, texbake_sheet *sheet)
{
    texbake_sheet_options options = {config->atlas.max_size, config->atlas.spacing,
                                     config->style.power_of_two, .trim = true};
    texbake_status status = texbake_sheet_pack(context, labels, count, &options, sheet);
    if (status == TEXBAKE_ERROR_LIMIT)
        return TXB_FAIL(env, status, "%s; raise --max-size, or wrap the text with --width",
                        texbake_error(context));
    return txb_check_status(env, context, status);
}

/* A label that no page can hold is rejected before the rest are measured. */
static bool measure_label(txb_job_worker *worker, void *shared, size_t index)
{
    const txb_label_batch *batch = shared;
    const txb_job_config *config = &batch->job->config;
    const txb_table_string *string = batch->sources[index].string;
    texbake_label *label = &batch->labels[index];
    texbake_style style;
    if (!txb_label_get_style(batch, worker, index, &style) ||
        !txb_label_check(batch, worker, index,
                         texbake_measure(worker->context, string->text, string->length, &style,
                                         &label->metrics)))
        return false;
    texbake_sheet sheet;
    return TXB_MAX(label->metrics.width, label->metrics.height) < config->atlas.max_size ||
           pack_labels(&worker->env, worker->context, config, label, 1, &sheet);
}

static const char *name_page(texbake_job *job, const char *locale, texbake_sheet sheet, int index,
                             const char *extension)
{
    txb_env *env = &job->env;
    const char *name = sheet.page_count > 1 ? txb_format(env, "%s_%d.%s", locale, index, extension)
                                            : txb_format(env, "%s.%s", locale, extension);
    return txb_get_scaled_name(env, name, job->config.style.scale);
}

static bool pack_locale(sheet_set *sheets, const txb_table_locale *locale, size_t first_label)
{
    texbake_job *job = sheets->batch->job;
    txb_env *env = &job->env;
    texbake_label *labels = &sheets->batch->labels[first_label];
    texbake_sheet sheet;
    if (!pack_labels(env, job->context, &job->config, labels, locale->count, &sheet))
        return false;
    const char **json_files =
        (const char **)txb_scratch_allocate(env, (size_t)sheet.page_count, sizeof *json_files);
    size_t first_page = sheets->pages.count;
    for (int i = 0; i < sheet.page_count; i++) {
        const char *image_file = name_page(job, locale->name, sheet, i, job->config.label_format);
        sheet_page page = {first_label,
                           locale->count,
                           {sheet, i, image_file, json_files, job->config.style.scale}};
        if (!json_files || !(json_files[i] = name_page(job, locale->name, sheet, i, "json")) ||
            !image_file || !TXB_PUSH(env, &sheets->pages, page))
            return false;
    }
    for (size_t i = 0; i < locale->count && sheets->pages.items; i++)
        labels[i].file =
            sheets->pages.items[first_page + (size_t)labels[i].page].description.image_file;
    return true;
}

/* Draws the whole label, and copies its frame to the page. */
static bool draw_label(const txb_label_batch *batch, txb_job_worker *worker, size_t index,
                       const texbake_image *page)
{
    const txb_table_string *string = batch->sources[index].string;
    const texbake_label *label = &batch->labels[index];
    texbake_style style;
    texbake_image image;
    if (!txb_label_get_style(batch, worker, index, &style))
        return false;
    texbake_status status =
        texbake_render(worker->context, string->text, string->length, &style, &image);
    texbake_rect frame = label->metrics.ink;
    for (ptrdiff_t y = 0; image.pixels && y < (int)frame.height; y++)
        memcpy(page->pixels + 4 * ((label->y + y) * page->width + label->x),
               image.pixels + 4 * (((int)frame.y + y) * image.width + (int)frame.x),
               4 * (size_t)frame.width);
    texbake_image_free(&image);
    return txb_label_check(batch, worker, index, status);
}

static bool draw_labels(const txb_label_batch *batch, txb_job_worker *worker,
                        const sheet_page *page, const texbake_image *image)
{
    for (size_t i = page->first_label; i < page->first_label + page->label_count; i++) {
        if (batch->labels[i].page == page->description.page && !draw_label(batch, worker, i, image))
            return false;
    }
    return true;
}

static bool add_page(txb_job_worker *worker, void *shared, size_t index)
{
    const sheet_set *sheets = shared;
    const sheet_page *page = &sheets->pages.items[index];
    texbake_image image = {.width = page->description.sheet.width,
                           .height = page->description.sheet.height,
                           .type = sheets->batch->job->config.style.type};
    image.pixels =
        txb_scratch_allocate_zeroed(&worker->env, (size_t)image.width * (size_t)image.height, 4);
    return image.pixels && draw_labels(sheets->batch, worker, page, &image) &&
           txb_label_add_image(sheets->batch, worker, page->description.image_file, &image);
}

static bool add_descriptor(const txb_label_batch *batch, const sheet_page *page)
{
    texbake_job *job = batch->job;
    const texbake_sheet_page *description = &page->description;
    texbake_buffer json;
    return txb_check_status(&job->env, job->context,
                            texbake_encode_sheet(job->context, &batch->labels[page->first_label],
                                                 page->label_count, description, &json)) &&
           txb_label_add_output(&job->env, job, description->json_files[description->page],
                                TEXBAKE_OUTPUT_DESCRIPTOR, &json);
}

static bool pack_sheets(sheet_set *sheets)
{
    txb_label_batch *batch = sheets->batch;
    if (!txb_label_batch_run(batch, measure_label, batch, batch->label_count))
        return false;
    const txb_string_set *set = &batch->set;
    for (size_t i = 0, first = 0; i < set->locale_count; first += set->locales[i++].count) {
        if (!pack_locale(sheets, &set->locales[i], first))
            return false;
    }
    return true;
}

bool txb_check_label_sheets(txb_label_batch *batch)
{
    return pack_sheets(&(sheet_set){.batch = batch});
}

bool txb_add_label_sheets(txb_label_batch *batch)
{
    sheet_set sheets = {.batch = batch};
    if (!pack_sheets(&sheets) || !txb_label_batch_run(batch, add_page, &sheets, sheets.pages.count))
        return false;
    /* From the last to the first, since a locale's first descriptor names the others. */
    for (size_t i = sheets.pages.count; i--;) {
        if (!add_descriptor(batch, &sheets.pages.items[i]))
            return false;
    }
    return true;
}
