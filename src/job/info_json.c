#include "job/info_json.h"

#include "base/math.h"
#include "base/utf8.h"

#define ADD_FIELDS(json, object, ...)                                  \
    txb_json_add_fields(json, object, (txb_json_field[]){__VA_ARGS__}, \
                        TXB_COUNT(((txb_json_field[]){__VA_ARGS__})))

/* A font's names and tags, and its path, need not be UTF-8. */
static const char *copy_as_utf8(txb_json *json, const char *value)
{
    char *text = txb_copy_text(json->env, value);
    json->failed |= !text;
    if (text)
        txb_utf8_sanitize(text);
    return text ? text : "";
}

/* `name` is NULL to append to an array. */
static void add_text(txb_json *json, cJSON *parent, const char *name, const char *value)
{
    const char *text = copy_as_utf8(json, value);
    if (name)
        txb_json_add_string(json, parent, name, text);
    else
        json->failed |= !parent || !cJSON_AddItemToArray(parent, cJSON_CreateString(text));
}

static void add_faces(txb_json *json, cJSON *font, const texbake_font_info *info)
{
    cJSON *faces = txb_json_add_array(json, font, "faces");
    for (int i = 0; i < info->face_count; i++) {
        cJSON *face = txb_json_append_object(json, faces);
        add_text(json, face, "family", info->faces[i].family);
        add_text(json, face, "style", info->faces[i].style);
    }
}

static void add_axes(txb_json *json, cJSON *font, const texbake_font_info *info)
{
    cJSON *axes = txb_json_add_array(json, font, "axes");
    for (const texbake_axis *axis = info->axes; axis < info->axes + info->axis_count; axis++) {
        cJSON *object = txb_json_append_object(json, axes);
        add_text(json, object, "tag", axis->tag.text);
        ADD_FIELDS(json, object, TXB_NUMBER("value", axis->value), TXB_NUMBER("min", axis->minimum),
                   TXB_NUMBER("max", axis->maximum), TXB_NUMBER("default", axis->initial));
    }
}

static void add_instances(txb_json *json, cJSON *font, const texbake_font_info *info)
{
    cJSON *instances = txb_json_add_array(json, font, "instances");
    for (size_t i = 0; i < info->instance_count; i++) {
        cJSON *instance = txb_json_append_object(json, instances);
        add_text(json, instance, "name", info->instances[i].name);
        cJSON *variations = txb_json_add_object(json, instance, "variations");
        for (size_t axis = 0; axis < info->axis_count; axis++) {
            const char *tag = copy_as_utf8(json, info->axes[axis].tag.text);
            ADD_FIELDS(json, variations, TXB_NUMBER(tag, info->instances[i].values[axis]));
        }
    }
}

static void add_lists(txb_json *json, cJSON *font, const texbake_font_info *info)
{
    cJSON *sizes = txb_json_add_array(json, font, "bitmap_sizes");
    for (size_t i = 0; sizes && i < info->bitmap_size_count; i++)
        json->failed |= !cJSON_AddItemToArray(sizes, cJSON_CreateNumber(info->bitmap_sizes[i]));
    cJSON *features = txb_json_add_array(json, font, "features");
    for (size_t i = 0; i < info->feature_count; i++)
        add_text(json, features, nullptr, info->features[i].text);
    cJSON *ranges = txb_json_add_array(json, font, "ranges");
    for (size_t i = 0; i < info->range_count; i++)
        ADD_FIELDS(json, txb_json_append_object(json, ranges),
                   TXB_NUMBER("first", info->ranges[i].first),
                   TXB_NUMBER("last", info->ranges[i].last));
}

void txb_append_font_json(txb_json *json, cJSON *fonts, const texbake_font_info *info)
{
    cJSON *font = txb_json_append_object(json, fonts);
    add_text(json, font, "file", info->name);
    add_text(json, font, "family", info->family);
    add_text(json, font, "style", info->style);
    ADD_FIELDS(json, font, TXB_NUMBER("glyph_count", info->glyph_count),
               TXB_NUMBER("units_per_em", info->units_per_em), TXB_NUMBER("ascent", info->ascent),
               TXB_NUMBER("descent", info->descent), TXB_NUMBER("leading", info->leading),
               TXB_BOOLEAN("has_color", info->has_color),
               TXB_NUMBER("pixel_size", info->pixel_size));
    add_faces(json, font, info);
    add_axes(json, font, info);
    add_instances(json, font, info);
    add_lists(json, font, info);
}
