#include "job/settings_json.h"

#include <string.h>

#include "base/css.h"
#include "platform/json_lock.h"

constexpr int MAX_KEY_COUNT = 1000;  /* in one object; bounds the quadratic search for duplicates */
constexpr int MAX_NAME_LENGTH = 255; /* in an object of names; each value under it gets a copy */

cJSON *txb_settings_parse_json(txb_env *env, txb_slice json, const char *name)
{
    txb_json_error error;
    cJSON *root = txb_json_parse_locked(json, &error);
    if (!root) {
        (void)TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, "invalid-json", "%s:%zu:%zu: %s", name,
                            error.place.line, error.place.column, error.problem);
        env->line = error.place.line;
    }
    return root;
}

bool txb_check_json_object(txb_env *env, const cJSON *value, const char *key_path)
{
    if (!cJSON_IsObject(value))
        return TXB_USAGE_ERROR(env, "%s: expected an object", key_path);
    if (cJSON_GetArraySize(value) > MAX_KEY_COUNT)
        return TXB_USAGE_ERROR(env, "%s: more than %d keys", key_path, MAX_KEY_COUNT);
    for (const cJSON *member = value->child; member; member = member->next) {
        if (cJSON_GetObjectItemCaseSensitive(value, member->string) != member)
            return TXB_USAGE_ERROR(env, "%s: the key \"%.80s\" is there twice", key_path,
                                   member->string);
    }
    return true;
}

/* A position in the JSON, and the settings that its value is read into. */
typedef struct cursor {
    const cJSON *value;
    const char *key_path;
    const txb_option *option, *key;
    const char *prefix; /* "NAME=" inside an object of names, and otherwise empty */
    txb_settings *settings;
} cursor;

typedef bool value_reader(txb_env *env, cursor at);

static bool reject_value(txb_env *env, cursor at, const char *expected)
{
    (void)TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, "invalid-value", "%s: expected %s",
                        at.key_path, expected);
    env->option = at.option ? at.option->name : nullptr;
    return false;
}

static bool enter_child(txb_env *env, cursor *at, const cJSON *child, size_t index)
{
    at->value = child;
    at->key_path = child->string ? txb_format(env, "%s.%.80s", at->key_path, child->string)
                                 : txb_format(env, "%s[%zu]", at->key_path, index);
    return at->key_path != nullptr;
}

static bool add_value(txb_env *env, cursor at, const char *text)
{
    const char *value = text ? txb_format(env, "%s%s", at.prefix, text) : nullptr;
    return value &&
           txb_settings_add(env, at.settings, (txb_setting){at.option, value, at.key, at.key_path});
}

static bool read_string(txb_env *env, cursor at)
{
    if (!cJSON_IsString(at.value) || !*at.value->valuestring)
        return reject_value(env, at, cJSON_IsString(at.value) ? "a value, or null" : "a string");
    return add_value(env, at, at.value->valuestring);
}

static bool read_number(txb_env *env, cursor at)
{
    if (!cJSON_IsNumber(at.value))
        return reject_value(env, at,
                            cJSON_IsString(at.value) ? "a number, with no quotes" : "a number");
    /* Unlike printf(), cJSON writes a decimal point in every locale of the host. */
    char text[64] = "";
    cJSON number = {
        .type = cJSON_Number, .valueint = at.value->valueint, .valuedouble = at.value->valuedouble};
    (void)cJSON_PrintPreallocated(&number, text, sizeof text, false);
    return add_value(env, at, text);
}

static bool read_string_or_number(txb_env *env, cursor at)
{
    return cJSON_IsNumber(at.value) ? read_number(env, at) : read_string(env, at);
}

static bool read_one_or_many(txb_env *env, cursor at, value_reader *read)
{
    if (!cJSON_IsArray(at.value))
        return read(env, at);
    size_t index = 0;
    for (const cJSON *item = at.value->child; item; item = item->next) {
        cursor inner = at;
        if (!enter_child(env, &inner, item, index++) || !read(env, inner))
            return false;
    }
    return true;
}

static bool read_named_values(txb_env *env, cursor at, value_reader *read)
{
    if (!txb_check_json_object(env, at.value, at.key_path))
        return false;
    for (const cJSON *member = at.value->child; member; member = member->next) {
        cursor inner = at;
        if (!*member->string || strchr(member->string, '='))
            return reject_value(env, at, "names that are not empty and have no =");
        if (strlen(member->string) > MAX_NAME_LENGTH)
            return TXB_USAGE_ERROR(env, "%s: a name has more than %d bytes", at.key_path,
                                   MAX_NAME_LENGTH);
        inner.prefix = txb_format(env, "%s=", member->string);
        if (!inner.prefix || !enter_child(env, &inner, member, 0) || !read(env, inner))
            return false;
    }
    return true;
}

static bool read_list(txb_env *env, cursor at)
{
    if (!cJSON_IsArray(at.value))
        return read_string(env, at);
    txb_settings parts = {};
    cursor inner = at;
    inner.settings = &parts;
    if (!read_one_or_many(env, inner, read_string_or_number))
        return false;
    txb_string joined = {};
    for (size_t i = 0; i < parts.list.count; i++) {
        if (!txb_append_format(env, &joined, "%s%s", i ? "," : "", parts.list.items[i].value))
            return false;
    }
    return !joined.count || add_value(env, at, joined.items);
}

static bool reject_font_key(txb_env *env, cursor at)
{
    txb_string keys = {};
    for (size_t i = 0; i < txb_option_count; i++) {
        if (txb_options[i].scope == TXB_SCOPE_FONT &&
            !txb_append_format(env, &keys, ", %s", txb_options[i].name))
            return false;
    }
    return TXB_USAGE_ERROR(env, "%s: unknown key; a font has file%s", at.key_path, keys.items);
}

static bool read_font_key(txb_env *env, cursor at, const cJSON *member)
{
    if (!enter_child(env, &at, member, 0))
        return false;
    at.prefix = "";
    at.option = txb_option_find(txb_slice_of(member->string));
    if (!at.option || at.option->scope != TXB_SCOPE_FONT)
        return reject_font_key(env, at);
    if (at.option->type != TXB_OPTION_LIST)
        return read_number(env, at);
    return cJSON_IsObject(member) ? read_named_values(env, at, read_number) : read_string(env, at);
}

static bool read_font(txb_env *env, cursor at)
{
    if (cJSON_IsString(at.value))
        return read_string(env, at);
    const cJSON *file = cJSON_GetObjectItemCaseSensitive(at.value, "file");
    if (!file)
        return reject_value(env, at, "a path, or an object with \"file\"");
    cursor at_file = at;
    if (!txb_check_json_object(env, at.value, at.key_path) ||
        !enter_child(env, &at_file, file, 0) || !read_string(env, at_file))
        return false;
    for (const cJSON *member = at.value->child; member; member = member->next) {
        if (member != file && !read_font_key(env, at, member))
            return false;
    }
    return true;
}

static bool read_fonts(txb_env *env, cursor at)
{
    return read_one_or_many(env, at, read_font);
}

/* Appends a member of a layer's object as " key=value". */
static bool append_layer_member(txb_env *env, cursor at, const cJSON *member, txb_string *text)
{
    txb_settings parts = {};
    at.settings = &parts;
    if (!enter_child(env, &at, member, 0) ||
        !(cJSON_IsNumber(member) ? read_number(env, at) : read_list(env, at)))
        return false;
    const char *word =
        parts.list.count ? txb_format(env, "%s=%s", member->string, parts.list.items->value) : "";
    if (!word)
        return false;
    txb_slice rest = txb_slice_of(word);
    if (!*word || txb_split_css_list(&rest, TXB_CSS_WHITE_SPACE).length != strlen(word))
        return reject_value(env, at, "one value, with no spaces outside parentheses");
    return txb_append_format(env, text, " %s", word);
}

/* An object becomes the text that --layer takes, so that both have one parser. */
static bool read_layer(txb_env *env, cursor at)
{
    if (cJSON_IsString(at.value))
        return read_string(env, at);
    const cJSON *kind = cJSON_GetObjectItemCaseSensitive(at.value, "kind");
    if (!cJSON_IsString(kind) || strpbrk(kind->valuestring, TXB_CSS_WHITE_SPACE))
        return reject_value(env, at, "a string, or an object whose \"kind\" is one word");
    txb_string text = {};
    if (!txb_check_json_object(env, at.value, at.key_path) ||
        !txb_append_text(env, &text, kind->valuestring))
        return false;
    for (const cJSON *member = at.value->child; member; member = member->next) {
        if (member != kind && !append_layer_member(env, at, member, &text))
            return false;
    }
    return add_value(env, at, text.items);
}

static bool read_flag(txb_env *env, cursor at)
{
    if (!cJSON_IsBool(at.value))
        return reject_value(env, at, "true or false");
    return cJSON_IsFalse(at.value) ||
           txb_settings_add(env, at.settings,
                            (txb_setting){at.option, nullptr, at.key, at.key_path});
}

static bool read_value(txb_env *env, cursor at)
{
    switch (at.option->type) {
    case TXB_OPTION_FLAG:
        return read_flag(env, at);
    case TXB_OPTION_INTEGER:
    case TXB_OPTION_NUMBER:
        return read_number(env, at);
    case TXB_OPTION_LENGTH:
        return read_string_or_number(env, at);
    case TXB_OPTION_LIST: /* with a range, it holds numbers, and may be just one */
        return cJSON_IsNumber(at.value) && at.option->min < at.option->max ? read_number(env, at)
                                                                           : read_list(env, at);
    case TXB_OPTION_STRINGS:
        return read_one_or_many(env, at, read_string);
    case TXB_OPTION_FONTS:
        return read_fonts(env, at);
    case TXB_OPTION_LAYERS:
        return read_one_or_many(env, at, read_layer);
    case TXB_OPTION_NAMED_FILES:
        return read_named_values(env, at, read_string);
    case TXB_OPTION_NAMED_FONTS:
        return read_named_values(env, at, read_fonts);
    default:
        return read_string(env, at);
    }
}

static bool reject_key(txb_env *env, cursor at)
{
    const char *name = at.value->string;
    if (at.option && at.option->scope == TXB_SCOPE_FONT)
        return TXB_OPTION_ERROR(env, at.option, "inapplicable-option",
                                "%s: this belongs in a font, as {\"file\": ..., \"%s\": ...}",
                                at.key_path, name);
    if (at.option)
        return TXB_OPTION_ERROR(env, at.option, "inapplicable-option",
                                "%s: --%s is for the command line only", at.key_path, name);
    const txb_option *nearest = txb_option_find_nearest(txb_slice_of(name + strspn(name, "-")));
    if (nearest && nearest->scope == TXB_SCOPE_PROJECT)
        return TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, "unknown-option",
                             "%s: unknown key; did you mean \"%s\"?", at.key_path, nearest->name);
    return TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, "unknown-option",
                         "%s: unknown key; see --help for the options", at.key_path);
}

static bool copy_string(txb_env *env, cursor at, const char **copy)
{
    if (!cJSON_IsString(at.value))
        return reject_value(env, at, "a string");
    return (*copy = txb_copy_text(env, at.value->valuestring)) != nullptr;
}

static bool read_member(txb_env *env, cursor at, txb_option_scope scope)
{
    const char *name = at.value->string;
    if (strcmp(name, "name") == 0)
        return copy_string(env, at, &at.settings->name);
    if (strcmp(name, "text") == 0)
        return copy_string(env, at, &at.settings->text);
    at.key = at.option = txb_option_find(txb_slice_of(name));
    if (!at.option || (at.option->scope != TXB_SCOPE_PROJECT && at.option->scope != scope))
        return reject_key(env, at);
    at.settings->has_key[at.key - txb_options] = true;
    return cJSON_IsNull(at.value) || read_value(env, at);
}

bool txb_settings_from_json(txb_env *env, const cJSON *object, const char *key_path,
                            txb_option_scope scope, txb_settings *settings)
{
    *settings = (txb_settings){.key_path = key_path};
    if (!txb_check_json_object(env, object, key_path))
        return false;
    for (const cJSON *member = object->child; member; member = member->next) {
        cursor at = {.key_path = key_path, .prefix = "", .settings = settings};
        if (!enter_child(env, &at, member, 0) || !read_member(env, at, scope))
            return false;
    }
    return true;
}

bool txb_defaults_from_json(txb_env *env, const cJSON *object, txb_settings *defaults)
{
    txb_job_config unused;
    if (!txb_settings_from_json(env, object, "defaults", TXB_SCOPE_PROJECT, defaults) ||
        !txb_settings_parse(env, defaults, &unused))
        return false;
    return (!defaults->name && !defaults->text) ||
           TXB_USAGE_ERROR(env, "defaults.%s: each job has its own",
                           defaults->name ? "name" : "text");
}
