/* An atlas of the glyphs that a job's strings need. */
#include "job/atlas.h"
#include "job/diagnostics.h"
#include "job/modes.h"
#include "job/string_check.h"
#include "job/string_messages.h"

static bool convert_locale(txb_env *env, const txb_table_locale *table, const texbake_style *style,
                           texbake_source_locale *locale)
{
    texbake_source_string *strings = txb_scratch_allocate(env, table->count, sizeof *strings);
    for (size_t i = 0; strings && i < table->count; i++)
        strings[i] = txb_get_source_string(&table->strings[i]);
    *locale = (texbake_source_locale){.name = table->name,
                                      .language = style->language ? style->language : "",
                                      .font = style->font,
                                      .fallbacks = style->fallbacks,
                                      .fallback_count = style->fallback_count,
                                      .strings = strings,
                                      .string_count = table->count};
    return strings;
}

/* Placeholder values are drawn in the fonts that end every locale's chain. */
static texbake_style get_value_style(const txb_job_config *config, texbake_style style)
{
    size_t shared_count = 0;
    for (size_t i = 0; i < config->fonts.count; i++)
        shared_count += !config->fonts.items[i].locale;
    for (; style.fallback_count >= shared_count && style.fallback_count; style.fallback_count--)
        style.font = *style.fallbacks++;
    style.language = config->style.language;
    return style;
}

static bool passes_checks(const txb_job_config *config, const txb_string_set *set,
                          const texbake_atlas *atlas)
{
    for (size_t i = 0; i < set->locale_count; i++) {
        for (size_t k = 0; k < set->locales[i].count; k++) {
            const texbake_atlas_string *baked = &atlas->locales[i].strings[k];
            texbake_metrics metrics = {.missing_count = baked->missing_count,
                                       .overflowed = baked->overflowed,
                                       .split_word = baked->split_word};
            if (!txb_string_passes_checks(config, &set->locales[i].strings[k], &metrics))
                return false;
        }
    }
    return true;
}

/* Checks the strings with the letter spacing that the bake chose. */
static bool check_spaced_strings(texbake_job *job, const txb_string_set *set,
                                 const texbake_style *styles, float letter_spacing)
{
    texbake_style *spaced = txb_scratch_allocate(&job->env, set->locale_count, sizeof *spaced);
    for (size_t i = 0; spaced && i < set->locale_count; i++) {
        spaced[i] = styles[i];
        spaced[i].letter_spacing = letter_spacing;
    }
    return spaced && txb_check_strings(job, set, spaced);
}

static bool bake_strings(texbake_job *job, const txb_string_set *set, const texbake_style *styles,
                         texbake_atlas *atlas)
{
    const txb_job_config *config = &job->config;
    texbake_source_locale *locales =
        txb_scratch_allocate(&job->env, set->locale_count, sizeof *locales);
    if (!locales)
        return false;
    for (size_t i = 0; i < set->locale_count; i++) {
        if (!convert_locale(&job->env, &set->locales[i], &styles[i], &locales[i]))
            return false;
    }
    texbake_style style = get_value_style(config, styles[0]);
    bool is_baked = txb_job_bake_atlas(job, &style, locales, set->locale_count, atlas);

    bool is_widened = is_baked && style.letter_spacing == 0 && atlas->letter_spacing != 0;
    if (is_widened && !passes_checks(config, set, atlas) &&
        !check_spaced_strings(job, set, styles, atlas->letter_spacing))
        return false;

    /* A valid table is laid out only once. An invalid one is laid out again, to list every error.
     */
    bool is_checked =
        config->check || config->preview || (is_baked && passes_checks(config, set, atlas));
    if ((!is_checked && !txb_check_strings(job, set, styles)) || !is_baked)
        return false;
    return !config->output || txb_job_add_atlas_outputs(job, &style, atlas);
}

bool txb_run_shaped_atlas(texbake_job *job)
{
    const txb_job_config *config = &job->config;
    txb_string_set set;
    if (!txb_load_strings(job, &set))
        return false;
    const texbake_style *styles = txb_open_locale_styles(&job->env, job, job->context, &set);
    if (!styles || ((config->check || config->preview) && !txb_check_strings(job, &set, styles)))
        return false;
    /* --check bakes too: only a bake finds a glyph past --max-size or unsupported markup. */
    texbake_atlas atlas = {};
    bool is_done = bake_strings(job, &set, styles, &atlas);
    texbake_atlas_free(&atlas);
    return is_done && txb_note_check_passed(job, &set);
}
