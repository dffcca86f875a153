#include "job/html_report.h"

#include "job/outputs.h"

/* Leaves `png` empty for a string that cannot be drawn, whose diagnostic says why. */
static bool draw_png(texbake_job *job, const txb_table_string *string, texbake_style style,
                     txb_slice *png)
{
    style.type = TEXBAKE_TYPE_COVERAGE;
    style.power_of_two = false;
    texbake_image image;
    texbake_buffer file = {};
    texbake_status status =
        texbake_render(job->context, string->text, string->length, &style, &image);
    if (status == TEXBAKE_ERROR_TEXT || status == TEXBAKE_ERROR_LIMIT)
        return true;
    if (status == TEXBAKE_OK)
        status = texbake_encode_image(job->context, &image, nullptr, &file);
    txb_string copy = {};
    bool is_drawn = txb_check_status(&job->env, job->context, status) &&
                    txb_append(&job->env, &copy, file.bytes, file.size);
    *png = (txb_slice){copy.items, copy.count};
    texbake_buffer_free(&file);
    texbake_image_free(&image);
    return is_drawn;
}

bool txb_html_report_add_string(txb_html_report *report, const txb_table_string *string,
                                const texbake_style *style, size_t first_diagnostic)
{
    texbake_job *job = report->job;
    size_t error_count = job->diagnostics.count - first_diagnostic;
    const char **messages = txb_scratch_allocate(&job->env, error_count, sizeof *messages);
    if (!messages)
        return false;
    for (size_t i = 0; i < error_count; i++)
        messages[i] = job->diagnostics.items[first_diagnostic + i].message;
    txb_preview_string entry = {.locale = report->locale,
                                .key = string->key,
                                .text = string->text,
                                .findings = messages,
                                .finding_count = error_count,
                                .is_untranslated = string->is_untranslated};
    return draw_png(job, string, *style, &entry.png) &&
           TXB_PUSH(&job->env, &report->strings, entry);
}

bool txb_html_report_write(const txb_html_report *report)
{
    texbake_job *job = report->job;
    txb_slice html;
    return txb_strings_preview_write(&job->env, report->strings.items, report->strings.count,
                                     &html) &&
           txb_job_copy_output(&job->env, job, job->config.preview, TEXBAKE_OUTPUT_REPORT, html);
}
