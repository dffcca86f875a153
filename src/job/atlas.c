#include "job/atlas.h"

#include <string.h>

#include "base/math.h"
#include "job/atlas_characters.h"
#include "job/inputs.h"
#include "job/messages.h"
#include "job/modes.h"
#include "job/options.h"

/* Adds the options that resolve the recorded failure of a bake, and returns false. */
static bool suggest_options(txb_env *env)
{
    static const struct {
        const char *code, *advice;
    } suggestions[] = {
        {"needs-shaping", "bake such text with --atlas --strings, or pass --allow-unshaped"},
        {"joined-letters", "pass --split-effects, and draw the .back font first"},
    };
    for (size_t i = 0; i < TXB_COUNT(suggestions); i++) {
        if (strcmp(env->code, suggestions[i].code) == 0)
            return TXB_FAIL_CODE(env, env->status, suggestions[i].code, "%s; %s", env->message,
                                 suggestions[i].advice);
    }
    return false;
}

bool txb_job_bake_atlas(texbake_job *job, const texbake_style *style,
                        const texbake_source_locale *locales, size_t locale_count,
                        texbake_atlas *atlas)
{
    const txb_job_config *config = &job->config;
    texbake_atlas_options options = config->atlas;
    const char **icons =
        (const char **)txb_scratch_allocate(&job->env, config->icons.count, sizeof *icons);
    if (!icons || !txb_job_read_characters(job, &options))
        return false;
    for (size_t i = 0; i < config->icons.count; i++)
        icons[i] = config->icons.items[i].name;

    txb_progress_callbacks progress = txb_job_get_progress_callbacks(job);
    options.keep_advances = txb_config_get_origin(config, "letter-spacing") != TXB_ORIGIN_UNSET;
    options.icons = icons;
    options.icon_count = config->icons.count;
    options.locales = locales;
    options.locale_count = locale_count;
    options.placeholder_width = config->placeholder_width;
    options.threads = (int)txb_config_get_thread_count(config, SIZE_MAX);
    options.progress = progress.report;
    options.is_cancelled = progress.is_cancelled;
    options.user = progress.user;
    if (!txb_check_status(&job->env, job->context,
                          texbake_atlas_bake(job->context, style, &options, atlas)))
        return suggest_options(&job->env);
    return !atlas->missing_count || config->missing != TXB_MISSING_ERROR ||
           txb_reject_missing(&job->env,
                              txb_describe_missing(job, atlas->missing, atlas->missing_count));
}

bool txb_run_atlas(texbake_job *job)
{
    texbake_style style;
    texbake_atlas atlas = {};
    bool is_done = txb_job_open_style(&job->env, job, job->context, &style) &&
                   txb_job_bake_atlas(job, &style, nullptr, 0, &atlas) &&
                   txb_job_add_atlas_outputs(job, &style, &atlas);
    texbake_atlas_free(&atlas);
    return is_done;
}
