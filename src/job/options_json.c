#include "job/options_json.h"

#include "base/json_write.h"
#include "base/math.h"

static const char *const type_names[] = {
    [TXB_OPTION_FLAG] = "flag",
    [TXB_OPTION_INTEGER] = "integer",
    [TXB_OPTION_NUMBER] = "number",
    [TXB_OPTION_CHOICE] = "choice",
    [TXB_OPTION_COLOR] = "color",
    [TXB_OPTION_STRING] = "string",
    [TXB_OPTION_STRINGS] = "strings",
    [TXB_OPTION_LENGTH] = "length",
    [TXB_OPTION_LIST] = "list",
    [TXB_OPTION_FONTS] = "fonts",
    [TXB_OPTION_LAYERS] = "layers",
    [TXB_OPTION_NAMED_FILES] = "named-files",
    [TXB_OPTION_NAMED_FONTS] = "named-fonts",
};

static const char *const scope_names[] = {
    [TXB_SCOPE_PROJECT] = "project",
    [TXB_SCOPE_FONT] = "font",
    [TXB_SCOPE_JOB] = "job",
    [TXB_SCOPE_COMMAND] = "command",
};

/* Adds those of the `words`, given as a|b, whose bit is set in `mask`. */
static void add_words(txb_json *json, cJSON *object, const char *name, const char *words,
                      unsigned mask)
{
    cJSON *array = txb_json_add_array(json, object, name);
    for (txb_slice rest = txb_slice_of(words); rest.length; mask >>= 1) {
        txb_slice word = txb_slice_split(&rest, "|");
        const char *copy = txb_format(json->env, "%.*s", TXB_SLICE_ARGS(word));
        if (mask & 1)
            json->failed |=
                !array || !copy || !cJSON_AddItemToArray(array, cJSON_CreateString(copy));
    }
}

static void add_option(txb_json *json, cJSON *object, const txb_option *option)
{
    txb_json_add_string(json, object, "name", option->name);
    txb_json_add_string(json, object, "group", option->group);
    txb_json_add_string(json, object, "type", type_names[option->type]);
    txb_json_add_string(json, object, "scope", scope_names[option->scope]);
    txb_json_add_string(json, object, "help", option->help);
    if (option->syntax)
        txb_json_add_string(json, object, "syntax", option->syntax);
    if (option->path_role && option->path_role != TXB_PATH_BUILD)
        txb_json_add_string(json, object, "path",
                            option->path_role == TXB_PATH_INPUT ? "input" : "output");
    const txb_json_field range[] = {TXB_NUMBER("min", option->min), TXB_NUMBER("max", option->max)};
    if (option->min < option->max)
        txb_json_add_fields(json, object, range, TXB_COUNT(range));
    if (option->type == TXB_OPTION_CHOICE)
        add_words(json, object, "choices", option->syntax, ~0U);
    add_words(json, object, "needs", option->needs, ~0U);
    /* In the order of txb_job_mode's bits. */
    add_words(json, object, "modes", "texture|labels|atlas|shaped-atlas|info|project",
              option->modes);
}

bool txb_format_options_json(txb_env *env, txb_slice *text)
{
    txb_json json = {.env = env, .root = cJSON_CreateArray()};
    for (size_t i = 0; i < txb_option_count; i++)
        add_option(&json, txb_json_append_object(&json, json.root), &txb_options[i]);
    return txb_json_finish(&json, text);
}
