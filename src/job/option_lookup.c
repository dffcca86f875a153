/* Queries over the option table. */
#include <string.h>

#include "base/math.h"
#include "job/options.h"

constexpr int MAX_NAME_LENGTH = 32;

const txb_option *txb_option_find(txb_slice name)
{
    for (const txb_option *option = txb_options; option < txb_options + txb_option_count;
         option++) {
        if (strlen(option->name) == name.length &&
            memcmp(option->name, name.text, name.length) == 0)
            return option;
    }
    return nullptr;
}

/* Levenshtein distance, computed a row at a time. */
static size_t get_edit_distance(txb_slice typed, const char *name)
{
    size_t length = strlen(name);
    size_t row[MAX_NAME_LENGTH + 1];
    for (size_t j = 0; j <= MAX_NAME_LENGTH; j++)
        row[j] = j;
    for (size_t i = 0; i < typed.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (typed.text[i] != name[j - 1]);
            diagonal = row[j];
            row[j] = TXB_MIN(replaced, TXB_MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const txb_option *txb_option_find_nearest(txb_slice name)
{
    if (name.length < 2 || name.length > MAX_NAME_LENGTH)
        return nullptr;
    const txb_option *nearest = nullptr;
    size_t min_distance = name.length / 3 + 2;
    for (const txb_option *option = txb_options; option < txb_options + txb_option_count;
         option++) {
        bool is_prefix = strncmp(option->name, name.text, name.length) == 0;
        size_t distance = get_edit_distance(name, option->name);
        distance = is_prefix ? TXB_MIN(distance, 1U) : distance;
        if (distance < min_distance) {
            min_distance = distance;
            nearest = option;
        }
    }
    return nearest;
}

txb_option_origin txb_config_get_origin(const txb_job_config *config, const char *name)
{
    return config->origins[txb_option_find(txb_slice_of(name)) - txb_options];
}

static bool list_option_inputs(txb_env *env, const txb_job_config *config, const txb_option *option,
                               txb_string_list *names)
{
    const void *field = (const char *)config + option->offset;
    if (option->type == TXB_OPTION_STRING) {
        const char *const *name = field;
        return !*name || TXB_PUSH(env, names, *name);
    }
    const txb_string_list *list = field;
    for (size_t i = 0; i < list->count; i++) {
        if (!TXB_PUSH(env, names, list->items[i]))
            return false;
    }
    return true;
}

bool txb_config_list_inputs(txb_env *env, const txb_job_config *config, txb_string_list *names)
{
    bool is_listed = true;
    for (size_t i = 0; i < config->fonts.count && is_listed; i++) {
        const char *font = config->fonts.items[i].path;
        is_listed = config->fonts.items[i].is_image_font || txb_is_builtin_font(font) ||
                    TXB_PUSH(env, names, font);
    }
    for (size_t i = 0; i < config->glyphs.count && is_listed; i++)
        is_listed = TXB_PUSH(env, names, config->glyphs.items[i].path);
    for (size_t i = 0; i < config->icons.count && is_listed; i++)
        is_listed = TXB_PUSH(env, names, config->icons.items[i].path);
    for (size_t i = 0; i < config->layers.count && is_listed; i++) {
        const char *image = config->layers.items[i].paint.image;
        is_listed = !image || TXB_PUSH(env, names, image);
    }
    for (size_t i = 0; i < txb_option_count && is_listed; i++) {
        if (txb_options[i].path_role == TXB_PATH_INPUT)
            is_listed = list_option_inputs(env, config, &txb_options[i], names);
    }
    return is_listed;
}

const char **txb_config_get_output_field(txb_job_config *config, const txb_option *option)
{
    return (void *)((char *)config + option->offset);
}
