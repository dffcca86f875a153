/* Settings are options with their values still as text. A command line, a JSON object and
 * texbake_job_set_option() all produce them, and they resolve to a config in one way. */
#ifndef TXB_JOB_SETTINGS_H
#define TXB_JOB_SETTINGS_H

#include "base/hash.h"
#include "job/options.h"

typedef struct txb_setting {
    const txb_option *option;
    const char *value;     /* NULL for a flag */
    const txb_option *key; /* `option`, or the font option that a TXB_SCOPE_FONT option is under */
    const char *key_path;  /* in the JSON, for messages; may be NULL */
} txb_setting;

/* All zero is empty. */
typedef struct txb_settings {
    TXB_ARRAY(txb_setting) list;
    const char *name, *text;
    const char *key_path; /* of the JSON object, for messages; may be NULL */
    /* By option index. A key that is null or false has no setting, but overrides its default. */
    bool has_key[TXB_MAX_OPTION_COUNT];
} txb_settings;

/* Borrows the strings. `setting.key` may be NULL for the option itself. */
bool txb_settings_add(txb_env *env, txb_settings *settings, txb_setting setting);

/* As texbake_job_set_option(). Copies the value into scratch memory. */
bool txb_settings_set_by_name(txb_env *env, txb_settings *settings, const char *name,
                              const char *value);

/* Parses each value, and does not check the options against one another. */
bool txb_settings_parse(txb_env *env, const txb_settings *settings, txb_job_config *config);

/* Gives a validated config of the settings, and of those `defaults` that are applicable and not
 * overridden. `defaults` may be NULL. */
bool txb_settings_resolve(txb_env *env, const txb_settings *settings, const txb_settings *defaults,
                          txb_job_config *config);

/* The same, but the config need not have a text or an output. */
bool txb_settings_resolve_style(txb_env *env, const txb_settings *settings,
                                const txb_settings *defaults, txb_job_config *config);

/* A hash of all that `config` took from the settings and defaults that can change an output. */
bool txb_settings_hash(txb_env *env, const txb_settings *settings, const txb_settings *defaults,
                       const txb_job_config *config, txb_hash128 *hash);

#endif
