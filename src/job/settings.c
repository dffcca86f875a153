#include "job/settings.h"

#include <string.h>

#include "job/option_values.h"
#include "job/rules.h"

bool txb_settings_add(txb_env *env, txb_settings *settings, txb_setting setting)
{
    setting.key = setting.key ? setting.key : setting.option;
    settings->has_key[setting.key - txb_options] = true;
    return TXB_PUSH(env, &settings->list, setting);
}

/* Removes every setting of the option, and of the font options under it. */
static void remove_option(txb_settings *settings, const txb_option *option)
{
    size_t count = 0;
    for (size_t i = 0; i < settings->list.count; i++) {
        if (settings->list.items[i].key != option && settings->list.items[i].option != option)
            settings->list.items[count++] = settings->list.items[i];
    }
    settings->list.count = count;
    settings->has_key[option - txb_options] = true;
}

bool txb_settings_set_by_name(txb_env *env, txb_settings *settings, const char *name,
                              const char *value)
{
    if (value && !(value = txb_copy_text(env, value)))
        return false;
    if (strcmp(name, "text") == 0) {
        settings->text = value;
        return true;
    }
    const txb_option *option = txb_option_find(txb_slice_of(name));
    if (!option || option->scope == TXB_SCOPE_COMMAND)
        return TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, "unknown-option",
                             "a job has no option '%.80s'", name);
    bool is_flag = option->type == TXB_OPTION_FLAG;
    if (!value || (is_flag && strcmp(value, "false") == 0)) {
        remove_option(settings, option);
        return true;
    }
    if (is_flag ? strcmp(value, "true") != 0 : !*value)
        return TXB_OPTION_ERROR(env, option, "invalid-value", "%s takes %s, not '%.80s'", name,
                                is_flag ? "true or false" : option->syntax, value);
    return txb_settings_add(env, settings,
                            (txb_setting){.option = option, .value = is_flag ? nullptr : value});
}

/* `is_excluded` has a flag for each option index, or is NULL. */
static bool parse_settings(txb_env *env, const txb_settings *settings, txb_option_origin origin,
                           const bool *is_excluded, txb_job_config *config)
{
    for (size_t i = 0; settings && i < settings->list.count; i++) {
        txb_setting setting = settings->list.items[i];
        if (is_excluded && is_excluded[setting.key - txb_options])
            continue;
        config->origins[setting.key - txb_options] = origin;
        if (!txb_parse_option(env, setting.option, setting.value, config))
            return setting.key_path && txb_prefix_failure(env, setting.key_path);
    }
    return true;
}

static bool parse_with_defaults(txb_env *env, const txb_settings *settings,
                                const txb_settings *defaults, const bool *is_default_excluded,
                                txb_job_config *config)
{
    *config = txb_config_get_default();
    config->text = settings->text;
    return parse_settings(env, defaults, TXB_ORIGIN_DEFAULTS, is_default_excluded, config) &&
           parse_settings(env, settings, TXB_ORIGIN_JOB, nullptr, config);
}

bool txb_settings_parse(txb_env *env, const txb_settings *settings, txb_job_config *config)
{
    return parse_with_defaults(env, settings, nullptr, nullptr, config);
}

/* Prefixes the failure with the key path of the option at fault, or else with that of the job. */
static bool add_key_path(txb_env *env, const txb_settings *settings)
{
    const txb_option *option = txb_option_find(txb_slice_of(env->option));
    const char *path = settings->key_path;
    if (path && option && settings->has_key[option - txb_options])
        path = txb_format(env, "%s.%s", path, option->name);
    return path && txb_prefix_failure(env, path);
}

static bool parse_with_applicable_defaults(txb_env *env, const txb_settings *settings,
                                           const txb_settings *defaults, txb_job_config *config)
{
    bool is_default_excluded[TXB_MAX_OPTION_COUNT];
    memcpy(is_default_excluded, settings->has_key, sizeof is_default_excluded);
    if (!parse_with_defaults(env, settings, defaults, is_default_excluded, config))
        return false;
    bool has_inapplicable_default = false;
    for (size_t i = 0; i < txb_option_count; i++) {
        if (config->origins[i] == TXB_ORIGIN_DEFAULTS &&
            !txb_option_is_applicable(config, &txb_options[i]))
            has_inapplicable_default = is_default_excluded[i] = true;
    }
    return !has_inapplicable_default ||
           parse_with_defaults(env, settings, defaults, is_default_excluded, config);
}

bool txb_settings_resolve_style(txb_env *env, const txb_settings *settings,
                                const txb_settings *defaults, txb_job_config *config)
{
    return parse_with_applicable_defaults(env, settings, defaults, config) &&
           (txb_config_validate_style(env, config) || add_key_path(env, settings));
}

bool txb_settings_resolve(txb_env *env, const txb_settings *settings, const txb_settings *defaults,
                          txb_job_config *config)
{
    return parse_with_applicable_defaults(env, settings, defaults, config) &&
           (txb_config_validate(env, config) || add_key_path(env, settings));
}

static bool append_field(txb_env *env, txb_string *fields, const char *text)
{
    return !text || txb_append(env, fields, text, strlen(text) + 1);
}

bool txb_settings_hash(txb_env *env, const txb_settings *settings, const txb_settings *defaults,
                       const txb_job_config *config, txb_hash128 *hash)
{
    txb_string fields = {};
    if (!append_field(env, &fields, settings->text ? settings->text : ""))
        return false;
    /* In the table's order, so that reordering a job's keys leaves the hash unchanged. */
    for (size_t i = 0; i < txb_option_count; i++) {
        if (!config->origins[i] || txb_options[i].is_output_neutral)
            continue;
        const txb_settings *source = config->origins[i] == TXB_ORIGIN_JOB ? settings : defaults;
        for (size_t j = 0; j < source->list.count; j++) {
            txb_setting setting = source->list.items[j];
            if (setting.key == &txb_options[i] &&
                (!append_field(env, &fields, setting.option->name) ||
                 !append_field(env, &fields, setting.value)))
                return false;
        }
    }
    *hash = txb_hash(fields.items, fields.count);
    return true;
}
