#include "export/labels_json.h"

#include <string.h>

#include "base/math.h"
#include "export/metrics_json.h"
#include "unicode/unicode.h"

/* Adds an entry as one line of text and frees it, since a tree of every entry is far larger. */
static void add_flattened(txb_json *json, cJSON *object, const char *name, cJSON *entry)
{
    char *line = cJSON_PrintUnformatted(entry);
    json->failed |= !line || !cJSON_AddRawToObject(object, name, line);
    cJSON_free(line);
    cJSON_Delete(entry);
}

txb_box txb_get_label_frame(const texbake_label *label)
{
    texbake_rect ink = label->metrics.ink;
    if (!label->is_trimmed)
        return (txb_box){0, 0, label->metrics.width, label->metrics.height};
    return (txb_box){(int)ink.x, (int)ink.y, (int)(ink.x + ink.width), (int)(ink.y + ink.height)};
}

/* Returns the metrics of the frame alone, so that its origin and box need no other offset. */
static texbake_metrics get_frame_metrics(const texbake_label *label)
{
    txb_box frame = txb_get_label_frame(label);
    texbake_metrics metrics = label->metrics;
    metrics.width = txb_box_width(frame);
    metrics.height = txb_box_height(frame);
    metrics.origin_x -= frame.left;
    metrics.origin_y -= frame.top;
    metrics.box.x -= (float)frame.left;
    metrics.box.y -= (float)frame.top;
    return metrics;
}

static cJSON *describe_label(txb_json *json, const texbake_label *label)
{
    const texbake_metrics frame_metrics = get_frame_metrics(label);
    const texbake_metrics *metrics = &frame_metrics;
    const txb_json_field fields[] = {
        TXB_NUMBER("x", label->x),
        TXB_NUMBER("y", label->y),
        TXB_NUMBER("width", metrics->width),
        TXB_NUMBER("height", metrics->height),
        TXB_NUMBER("size", metrics->size),
        TXB_NUMBER("advance", metrics->advance),
        TXB_NUMBER("ascent", metrics->ascent),
        TXB_NUMBER("descent", metrics->descent),
        TXB_NUMBER("leading", metrics->leading),
        TXB_NUMBER("line_count", metrics->line_count),
        TXB_BOOLEAN("truncated", metrics->truncated),
    };
    cJSON *entry = cJSON_CreateObject();
    txb_json_add_string(json, entry, "file", label->file);
    txb_json_add_fields(json, entry, fields, TXB_COUNT(fields));
    txb_metrics_json_add_positions(json, entry, metrics);
    return entry;
}

static cJSON *start_locale(txb_json *json, cJSON *locales, const texbake_label *first)
{
    bool right_to_left = first->direction == TEXBAKE_DIRECTION_RTL;
    if (!first->direction)
        json->failed |= !txb_unicode_find_direction(json->env, first->locale, &right_to_left);
    return txb_json_add_locale(json, locales, first->locale, right_to_left);
}

bool txb_labels_json_write(txb_env *env, const texbake_label *labels, size_t count, txb_slice *text)
{
    txb_json json = txb_json_start(env, "texbake-labels", 1);
    cJSON *locales = txb_json_add_object(&json, json.root, "locales");
    cJSON *strings = nullptr;
    for (size_t i = 0; i < count && !json.failed; i++) {
        if (!i || strcmp(labels[i].locale, labels[i - 1].locale) != 0)
            strings = start_locale(&json, locales, &labels[i]);
        add_flattened(&json, strings, labels[i].key, describe_label(&json, &labels[i]));
    }
    return txb_json_finish(&json, text);
}

/* Both flags are always written, because engines disagree on what their absence means. */
static cJSON *describe_frame(txb_json *json, const texbake_label *label)
{
    txb_box frame = txb_get_label_frame(label);
    txb_json_field box[] = {TXB_NUMBER("x", label->x), TXB_NUMBER("y", label->y),
                            TXB_NUMBER("w", txb_box_width(frame)),
                            TXB_NUMBER("h", txb_box_height(frame))};
    const txb_json_field size[] = {TXB_NUMBER("w", label->metrics.width),
                                   TXB_NUMBER("h", label->metrics.height)};
    bool is_trimmed =
        !txb_box_equals(frame, (txb_box){0, 0, label->metrics.width, label->metrics.height});
    const txb_json_field flags[] = {TXB_BOOLEAN("rotated", false),
                                    TXB_BOOLEAN("trimmed", is_trimmed)};
    cJSON *entry = cJSON_CreateObject();
    txb_json_add_fields(json, txb_json_add_object(json, entry, "frame"), box, TXB_COUNT(box));
    txb_json_add_fields(json, entry, flags, TXB_COUNT(flags));
    box[0].value = frame.left;
    box[1].value = frame.top;
    txb_json_add_fields(json, txb_json_add_object(json, entry, "spriteSourceSize"), box,
                        TXB_COUNT(box));
    txb_json_add_fields(json, txb_json_add_object(json, entry, "sourceSize"), size,
                        TXB_COUNT(size));
    return entry;
}

static void add_meta(txb_json *json, const texbake_sheet_page *page)
{
    const txb_json_field size[] = {TXB_NUMBER("w", page->sheet.width),
                                   TXB_NUMBER("h", page->sheet.height)};
    cJSON *meta = txb_json_add_object(json, json->root, "meta");
    txb_json_add_string(json, meta, "app", "texbake");
    txb_json_add_string(json, meta, "image", page->image_file);
    txb_json_add_fields(json, txb_json_add_object(json, meta, "size"), size, TXB_COUNT(size));
    char scale[32] = "1"; /* TexturePacker writes the number as a string */
    cJSON number = {.type = cJSON_Number};
    cJSON_SetNumberHelper(
        &number,
        (double)txb_round(100 * TXB_CLAMP(page->scale, 0, (float)TEXBAKE_MAX_SCALE)) / 100);
    json->failed |=
        page->scale > 0 && !cJSON_PrintPreallocated(&number, scale, sizeof scale, false);
    txb_json_add_string(json, meta, "scale", scale);
    if (page->page > 0 || page->sheet.page_count == 1)
        return;
    cJSON *related = txb_json_add_array(json, meta, "related_multi_packs");
    for (int i = 1; related && i < page->sheet.page_count; i++)
        json->failed |= !cJSON_AddItemToArray(related, cJSON_CreateString(page->json_files[i]));
}

bool txb_sheet_json_write(txb_env *env, const texbake_label *labels, size_t count,
                          const texbake_sheet_page *page, txb_slice *text)
{
    txb_json json = {.env = env, .root = cJSON_CreateObject()};
    cJSON *frames = txb_json_add_object(&json, json.root, "frames");
    for (size_t i = 0; i < count && !json.failed; i++) {
        if (labels[i].page == page->page)
            add_flattened(&json, frames, labels[i].key, describe_frame(&json, &labels[i]));
    }
    add_meta(&json, page);
    return txb_json_finish(&json, text);
}
