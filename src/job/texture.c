#include "export/metrics_json.h"
#include "job/fit.h"
#include "job/inputs.h"
#include "job/messages.h"
#include "job/modes.h"
#include "job/outputs.h"
#include "style/writing_mode.h"

/* All that a run owns, so that one function can free it. */
typedef struct texture {
    texbake_style style;
    txb_slice text;
    texbake_buffer file_text;
    texbake_layout layout;
    texbake_image image;
} texture;

static bool read_text(texbake_job *job, texture *result)
{
    const char *name = job->config.text_file;
    txb_slice *text = &result->text;
    *text = txb_slice_of(job->config.text);
    if (!name)
        return true;
    constexpr int MAX_FILE_SIZE = 4 * TEXBAKE_MAX_TEXT_BYTES + 4; /* in UTF-32, with its BOM */
    if (!txb_job_read_text(job, name, MAX_FILE_SIZE, &result->file_text))
        return job->env.status == TEXBAKE_ERROR_LIMIT &&
               TXB_FAIL(&job->env, TEXBAKE_ERROR_LIMIT, "the text in %s is past the limit of 1 MiB",
                        name);
    *text = (txb_slice){(const char *)result->file_text.bytes, result->file_text.size};
    text->length -= text->length && text->text[text->length - 1] == '\n';
    text->length -= text->length && text->text[text->length - 1] == '\r';
    return true;
}

/* Lays the text out in full only for --metrics, or to describe an error. */
static bool check_layout(texbake_job *job, texture *result)
{
    txb_env *env = &job->env;
    const texbake_style *style = &result->style;
    txb_slice text = result->text;
    texbake_metrics metrics;
    if (!txb_check_status(env, job->context,
                          texbake_measure(job->context, text.text, text.length, style, &metrics)))
        return false;
    bool has_missing = metrics.missing_count && job->config.missing == TXB_MISSING_ERROR;
    /* A width alone only says where to wrap: a wider word is split, and a wider glyph grows the
     * image. */
    bool overflows = txb_overflows_box(style, &metrics) &&
                     (txb_get_block_limit(style) || style->max_lines || style->overflow);
    if ((has_missing || overflows || job->config.metrics) &&
        !txb_check_status(
            env, job->context,
            texbake_lay_out(job->context, text.text, text.length, style, &result->layout)))
        return false;
    if (has_missing)
        return txb_reject_missing(env, txb_describe_missing_in_layout(job, &result->layout));
    result->layout.metrics = metrics;
    if (!overflows)
        return true;
    const char *message = txb_describe_overflow(env, style, text.text, &result->layout, "--");
    return message && TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "overflow", "%s", message);
}

static bool add_image(texbake_job *job, texture *result)
{
    texbake_buffer file;
    texbake_status status = texbake_render(job->context, result->text.text, result->text.length,
                                           &result->style, &result->image);
    texbake_encode_options options = job->config.image;
    options.threads = (int)txb_config_get_thread_count(&job->config, SIZE_MAX);
    if (status == TEXBAKE_OK)
        status = texbake_encode_image(job->context, &result->image, &options, &file);
    return txb_check_status(&job->env, job->context, status) &&
           txb_job_add_output(&job->env, job, job->config.output, TEXBAKE_OUTPUT_IMAGE, &file);
}

static bool generate_metrics(txb_env *env, const void *layout, txb_chunk_writer *write, void *user)
{
    return txb_metrics_json_write(env, layout, write, user);
}

static bool add_metrics(texbake_job *job, const texbake_layout *layout)
{
    constexpr int MAX_BUFFERED_CLUSTER_COUNT = 10000; /* about 2 MB of JSON */
    if (job->host.accepts_chunks && layout->cluster_count > MAX_BUFFERED_CLUSTER_COUNT)
        return txb_job_add_chunked_output(job, job->config.metrics,
                                          (txb_chunk_source){generate_metrics, layout});
    texbake_buffer file;
    return txb_check_status(&job->env, job->context,
                            texbake_encode_metrics(job->context, layout, &file)) &&
           txb_job_add_output(&job->env, job, job->config.metrics, TEXBAKE_OUTPUT_DESCRIPTOR,
                              &file);
}

bool txb_run_texture(texbake_job *job)
{
    texture result = {};
    bool is_done = txb_job_open_style(&job->env, job, job->context, &result.style) &&
                   read_text(job, &result) && check_layout(job, &result) &&
                   (!job->config.output || add_image(job, &result)) &&
                   (!job->config.metrics || add_metrics(job, &result.layout)) &&
                   txb_note_uneven_pixels(job, &result.style, result.layout.metrics.size);
    texbake_image_free(&result.image);
    texbake_layout_free(&result.layout);
    texbake_buffer_free(&result.file_text);
    return is_done;
}
