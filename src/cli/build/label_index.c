#include "cli/build/label_index.h"

#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/map.h"

typedef struct index_merger {
    txb_json json; /* the new index */
    label_predicate *retain;
    void *user;
    size_t retained_count;
} index_merger;

static cJSON *parse_index(const txb_file *file)
{
    return txb_json_parse((txb_slice){(const char *)file->bytes, file->size}, &(txb_json_error){});
}

static cJSON *get_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* Replaces each label's object with one line of text, as texbake_encode_labels() writes it. */
static void flatten_labels(txb_json *json, cJSON *strings)
{
    for (cJSON *label = strings ? strings->child : nullptr; label; label = label->next) {
        char *line = cJSON_PrintUnformatted(label);
        json->failed |= !line;
        if (!line)
            return;
        cJSON_Delete(label->child);
        label->child = nullptr;
        label->type = cJSON_Raw;
        label->valuestring = line;
    }
}

static bool merge_locale(index_merger *merger, const cJSON *old_locale)
{
    txb_json *json = &merger->json;
    cJSON *locales = get_member(json->root, "locales");
    cJSON *strings = get_member(get_member(locales, old_locale->string), "strings");
    txb_map new_keys = {};
    const cJSON *label = nullptr;
    cJSON_ArrayForEach (label, strings) {
        if (!txb_map_add(json->env, &new_keys, txb_hash_text(label->string), &(size_t){1}))
            return false;
    }
    cJSON_ArrayForEach (label, get_member(old_locale, "strings")) {
        const char *file = cJSON_GetStringValue(get_member(label, "file"));
        bool is_retained = false;
        if (file && label->string && !txb_map_get(&new_keys, txb_hash_text(label->string)) &&
            !merger->retain(json->env, merger->user, file, &is_retained))
            return false;
        if (!is_retained)
            continue;
        if (!strings)
            strings = txb_json_add_locale(json, locales, old_locale->string,
                                          cJSON_IsTrue(get_member(old_locale, "right_to_left")));
        json->failed |= !strings || !cJSON_AddItemToObject(strings, label->string,
                                                           cJSON_Duplicate(label, true));
        merger->retained_count++;
    }
    return true;
}

bool merge_label_indexes(txb_env *env, const txb_file *old_index, const txb_file *new_index,
                         label_predicate *retain, void *user, txb_slice *merged)
{
    cJSON *old_root = parse_index(old_index); /* a damaged one has no labels to retain */
    index_merger merger = {{.env = env, .root = parse_index(new_index)}, retain, user, 0};
    bool is_merged = merger.json.root || TXB_FAIL_MEMORY(env);
    cJSON *locale = nullptr;
    cJSON_ArrayForEach (locale, get_member(old_root, "locales"))
        is_merged = is_merged && (!locale->string || merge_locale(&merger, locale));
    cJSON_Delete(old_root);
    *merged = (txb_slice){};
    if (!is_merged || !merger.retained_count) {
        cJSON_Delete(merger.json.root);
        return is_merged;
    }
    cJSON_ArrayForEach (locale, get_member(merger.json.root, "locales"))
        flatten_labels(&merger.json, get_member(locale, "strings"));
    return txb_json_finish(&merger.json, merged);
}
