#include "cli/arguments.h"

#include <string.h>

#include "job/settings.h"

static bool reject_unknown(txb_env *env, const char *argument, txb_slice name)
{
    const txb_option *nearest = txb_option_find_nearest(name);
    if (nearest)
        return TXB_USAGE_ERROR(env, "unknown option %.80s; did you mean --%s?", argument,
                               nearest->name);
    return TXB_USAGE_ERROR(
        env, "unknown option %.80s; see --help, or put -- before text that starts with -",
        argument);
}

static const txb_option *find_by_letter(const char *argument)
{
    for (size_t i = 0; i < txb_option_count; i++) {
        if (txb_options[i].letter == argument[1] && !argument[2])
            return &txb_options[i];
    }
    return nullptr;
}

/* The shell expands `--strings *.po` to one option and several paths. */
static bool read_further_tables(txb_env *env, const txb_option *option, char *const **next,
                                txb_settings *settings)
{
    while (strcmp(option->name, "strings") == 0 && **next && ***next != '-') {
        if (!txb_settings_add(env, settings, (txb_setting){.option = option, .value = *(*next)++}))
            return false;
    }
    return true;
}

/* Moves `next` past the option's value, if that is the following argument. */
static bool read_option(txb_env *env, const char *argument, char *const **next,
                        txb_settings *settings)
{
    bool is_long = argument[1] == '-';
    txb_slice name = {argument + 1 + is_long, strcspn(argument + 1 + is_long, "=")};
    const txb_option *option = is_long ? txb_option_find(name) : find_by_letter(argument);
    if (!option)
        return reject_unknown(env, argument, name);

    bool is_flag = option->type == TXB_OPTION_FLAG;
    const char *value = name.text[name.length] ? name.text + name.length + 1 : nullptr;
    if (value && is_flag)
        return TXB_USAGE_ERROR(env, "--%s takes no value", option->name);
    if (!value && !is_flag && **next)
        value = *(*next)++;
    if (!is_flag && (!value || !*value))
        return TXB_USAGE_ERROR(env, "--%s needs a value: %s", option->name, option->syntax);
    if (settings->has_key[option - txb_options] && option->type == TXB_OPTION_STRING &&
        option->path_role)
        return TXB_USAGE_ERROR(env, "--%s is given twice, and takes one file", option->name);
    if (settings->has_key[option - txb_options] &&
        txb_slice_find_keyword(txb_slice_of(option->name), "outline|shadow"))
        return TXB_OPTION_ERROR(env, option, "invalid-value",
                                "--%s is given twice; for more than one, use --layer '%s ...'",
                                option->name, option->name);
    return txb_settings_add(env, settings, (txb_setting){.option = option, .value = value}) &&
           read_further_tables(env, option, next, settings);
}

bool parse_arguments(txb_env *env, char *const *arguments, txb_job_config *config)
{
    txb_settings settings = {};
    for (bool options_ended = false; *arguments;) {
        const char *argument = *arguments++;
        if (options_ended || argument[0] != '-' || !argument[1]) {
            if (settings.text)
                return TXB_USAGE_ERROR(env,
                                       "two texts, '%.80s' and '%.80s'; put the text in quotes",
                                       settings.text, argument);
            settings.text = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (!read_option(env, argument, &arguments, &settings)) {
            return false;
        }
    }
    return txb_settings_resolve(env, &settings, nullptr, config);
}
