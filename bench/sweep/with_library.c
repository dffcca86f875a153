#include "with_library.h"

#include "cli/arguments.h"
#include "job/inputs.h"
#include "job/string_set.h"
#include "process.h"

/* All that is read before the clock starts. */
typedef struct trial {
    texbake_job *job;
    texbake_buffer text;
    txb_string_set strings;
} trial;

static bool draw(texbake_context *context, const char *text, size_t length,
                 const texbake_style *style)
{
    texbake_image image;
    bool is_drawn = texbake_render(context, text, length, style, &image) == TEXBAKE_OK;
    texbake_image_free(&image);
    return is_drawn;
}

/* Lays the text out as an input field does, and clicks, moves and selects on each line. */
static bool edit(texbake_context *context, const char *text, size_t length,
                 const texbake_style *style)
{
    texbake_layout layout;
    bool is_laid_out =
        texbake_lay_out_with_words(context, text, length, style, &layout) == TEXBAKE_OK;
    for (size_t i = 0; i < layout.line_count; i++) {
        texbake_rect box = layout.lines[i].box;
        texbake_position anchor = texbake_layout_find_position(&layout, box.width / 2, box.y);
        texbake_position caret = texbake_layout_move_position(&layout, anchor, TEXBAKE_MOTION_DOWN);
        caret = texbake_layout_move_position(&layout, caret, TEXBAKE_MOTION_NEXT_WORD);
        texbake_layout_get_selection(&layout, anchor.offset, caret.offset, &box, 1);
    }
    texbake_layout_free(&layout);
    return is_laid_out;
}

static bool bake(trial *run, texbake_context *context, const texbake_style *style)
{
    const txb_table_locale *table = run->strings.locales;
    size_t count = table ? table->count : 0;
    texbake_source_string *strings = txb_scratch_allocate(&run->job->env, count, sizeof *strings);
    for (size_t i = 0; strings && i < count; i++) {
        const txb_table_string *row = &table->strings[i];
        strings[i] = (texbake_source_string){.key = row->key, .text = row->text};
    }
    texbake_source_locale locale = {.name = "und", .strings = strings, .string_count = count};
    texbake_atlas_options settings = run->job->config.atlas;
    settings.locales = &locale;
    settings.locale_count = table != nullptr;
    texbake_atlas atlas;
    bool is_baked = texbake_atlas_bake(context, style, &settings, &atlas) == TEXBAKE_OK;
    texbake_atlas_free(&atlas);
    return is_baked;
}

static bool do_work(trial *run, texbake_context *context, const texbake_style *style)
{
    if (run->job->config.mode == TXB_MODE_TEXTURE)
        return (run->job->config.output ? draw : edit)(context, (const char *)run->text.bytes,
                                                       run->text.size, style);
    if (run->job->config.mode != TXB_MODE_LABELS)
        return bake(run, context, style);
    const txb_table_locale *table = run->strings.locales;
    for (const txb_table_string *row = table->strings; row < table->strings + table->count; row++) {
        texbake_metrics metrics;
        if (run->job->config.check
                ? texbake_measure(context, row->text, row->length, style, &metrics) != TEXBAKE_OK
                : !draw(context, row->text, row->length, style))
            return false;
    }
    return true;
}

static bool read_input(void *user, const char *path, texbake_reply *reply)
{
    (void)user;
    return texbake_reply_set_file(reply, path);
}

static bool prepare(trial *run, char *const *arguments)
{
    texbake_job *job = run->job;
    const txb_job_config *config = &job->config;
    texbake_job_set_input_callback(job, read_input, nullptr);
    return parse_arguments(&job->env, arguments, &job->config) &&
           (job->context = txb_job_create_context(&job->env)) != nullptr &&
           (!config->text_file ||
            txb_job_read_text(job, config->text_file, TEXBAKE_MAX_FILE_BYTES, &run->text)) &&
           (!config->tables.count || txb_load_strings(job, &run->strings));
}

library_times time_library(char *const *arguments)
{
    trial run = {.job = texbake_job_create(nullptr)};
    library_times times = {};
    bool is_ready = run.job && prepare(&run, arguments);

    double start = get_microseconds();
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style;
    if (is_ready && txb_job_open_style(&run.job->env, run.job, context, &style) &&
        do_work(&run, context, &style)) {
        times.cold = (get_microseconds() - start) / 1e3;
        style.valign = TEXBAKE_VALIGN_MIDDLE; /* so that no layout is found in the cache */
        start = get_microseconds();
        times.warm = do_work(&run, context, &style) ? (get_microseconds() - start) / 1e3 : 0;
    }
    texbake_context_destroy(context);
    texbake_buffer_free(&run.text);
    texbake_job_destroy(run.job);
    return times;
}
