#include "job/scales.h"

#include <string.h>

#include "base/math.h"
#include "job/workers.h"
#include "platform/file_path.h"

/* Factors are rounded to hundredths, which is what a name shows. */
constexpr int SCALE_STEPS = 100;

static bool has_scale(const txb_job_config *config, float scale)
{
    for (size_t i = 0; i < config->scales.count; i++) {
        if (config->scales.items[i] == scale)
            return true;
    }
    return false;
}

bool txb_parse_scales(txb_env *env, const txb_option *option, const char *value,
                      txb_job_config *config)
{
    config->scales.count = 0;
    for (txb_slice rest = txb_slice_of(value); rest.length;) {
        double number = 0;
        bool is_valid = txb_slice_to_number(txb_slice_split(&rest, ","), &number) &&
                        number >= option->min && number <= option->max;
        float scale = is_valid ? (float)txb_round(number * SCALE_STEPS) / SCALE_STEPS : 0;
        if (!is_valid || has_scale(config, scale))
            return TXB_OPTION_ERROR(
                env, option, "invalid-value",
                "--scale takes different factors from %g to %g, such as 1,2,3, not '%.80s'",
                option->min, option->max, value);
        if (!TXB_PUSH(env, &config->scales, scale))
            return false;
    }
    config->style.scale = config->scales.count ? config->scales.items[0] : 1;
    return true;
}

/* The digits come from integers, since "%g" follows the host's locale. */
const char *txb_get_scaled_name(txb_env *env, const char *path, float scale)
{
    if (!path || scale == 1)
        return path;
    int steps = (int)txb_round(scale * SCALE_STEPS);
    const char *digits = txb_format(env, "%d.%02d", steps / SCALE_STEPS, steps % SCALE_STEPS);
    int unused_length = steps % SCALE_STEPS == 0 ? 3 : steps % 10 == 0;
    const char *extension = txb_path_get_extension(path);
    return digits ? txb_format(env, "%.*s@%.*sx%s", (int)(extension - path), path,
                               (int)strlen(digits) - unused_length, digits, extension)
                  : nullptr;
}

static bool scale_output(texbake_job *job, const char *path, const char **scaled)
{
    if (txb_is_standard_stream(path))
        return job->config.scales.count == 1 ||
               TXB_USAGE_ERROR(&job->env,
                               "standard output takes one file, and --scale makes several");
    return !path ||
           (*scaled = txb_get_scaled_name(&job->env, path, job->config.style.scale)) != nullptr;
}

/* Removes the diagnostics from `start` on whose message an earlier factor gave. */
static void remove_repeated_diagnostics(texbake_job *job, size_t start)
{
    txb_diagnostic *items = job->diagnostics.items;
    size_t count = start;
    for (size_t i = start, earlier = 0; i < job->diagnostics.count; i++) {
        /* Repeated diagnostics come in the same order, so a search starts after the last match. */
        size_t match = earlier;
        while (match < start && strcmp(items[match].message, items[i].message) != 0)
            match++;
        if (match < start)
            earlier = match + 1;
        else
            items[count++] = items[i];
    }
    job->diagnostics.count = count;
}

bool txb_run_each_scale(texbake_job *job, bool (*run)(texbake_job *job))
{
    txb_job_config *config = &job->config;
    const txb_job_config original = *config;
    bool succeeded = original.scales.count || run(job);
    for (size_t i = 0; succeeded && i < original.scales.count; i++) {
        size_t diagnostic_count = job->diagnostics.count;
        config->style.scale = original.scales.items[i];
        /* Labels share one directory, in which each file has the suffix. */
        succeeded = (config->mode == TXB_MODE_LABELS ||
                     scale_output(job, original.output, &config->output)) &&
                    scale_output(job, original.metrics, &config->metrics) &&
                    scale_output(job, original.preview, &config->preview) && run(job);
        txb_job_deinit_workers(job); /* they hold styles of this scale */
        remove_repeated_diagnostics(job, diagnostic_count);
    }
    *config = original;
    return succeeded;
}
