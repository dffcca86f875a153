#include "job/feature_check.h"

#include <string.h>

#include "job/diagnostics.h"
#include "job/inputs.h"

typedef TXB_ARRAY(texbake_tag) tag_list;

static bool list_features(texbake_job *job, txb_job_font requested, tag_list *tags)
{
    texbake_font *font = nullptr;
    texbake_font_info info;
    bool is_listed = txb_job_open_font(&job->env, job, job->context, requested, &font) &&
                     txb_check_status(&job->env, job->context, texbake_font_describe(font, &info));
    for (size_t i = 0; is_listed && i < info.feature_count; i++)
        is_listed = TXB_PUSH(&job->env, tags, info.features[i]);
    texbake_font_close(font);
    return is_listed;
}

static bool has_tag(const tag_list *tags, txb_slice tag)
{
    for (size_t i = 0; i < tags->count; i++) {
        if (tag.length == 4 && memcmp(tags->items[i].text, tag.text, 4) == 0)
            return true;
    }
    return false;
}

bool txb_note_unknown_features(texbake_job *job)
{
    const txb_job_config *config = &job->config;
    /* A project's defaults may have features for the fonts of its other jobs. */
    if (txb_config_get_origin(config, "features") != TXB_ORIGIN_JOB)
        return true;
    tag_list tags = {};
    for (size_t i = 0; i < config->fonts.count; i++) {
        if (!config->fonts.items[i].is_image_font &&
            !list_features(job, config->fonts.items[i], &tags))
            return false;
    }
    for (txb_slice rest = txb_slice_of(config->style.features); rest.length;) {
        txb_slice setting = txb_slice_split(&rest, ",");
        txb_slice tag = txb_slice_split(&setting, "=");
        if (!tag.length || *tag.text == '-' || txb_slice_is(setting, "0"))
            continue;
        if (*tag.text == '+')
            tag = (txb_slice){tag.text + 1, tag.length - 1};
        txb_diagnostic note = {.code = "unknown-feature", .option = "features"};
        if (!has_tag(&tags, tag) &&
            !txb_job_add_diagnostic(job, note,
                                    "no font has the feature '%.*s'; --info lists those of each",
                                    TXB_SLICE_ARGS(tag)))
            return false;
    }
    return true;
}
