/* The strings of a shaped atlas: as positioned runs for texbake's own descriptor, and in visual
 * order for the others. */
#include <string.h>

#include "base/json_write.h"
#include "export/descriptor.h"

/* One string's JSON, built as text because a run is long. */
typedef struct string_writer {
    txb_json *json;
    txb_string text;
    size_t first_shape; /* its index among the atlas's glyphs */
} string_writer;

static void append_text(string_writer *writer, const char *text)
{
    txb_json *json = writer->json;
    json->failed = json->failed || !txb_append_text(json->env, &writer->text, text);
}

static void append_number(string_writer *writer, const char *prefix, double value)
{
    append_text(writer, prefix);
    txb_json_append_number(writer->json, &writer->text, value);
}

static void append_run(string_writer *writer, const texbake_atlas_line *line)
{
    const char *separator = "";
    append_text(writer, ", \"run\": [");
    for (size_t i = 0; i < line->placement_count; i++) {
        const texbake_placement *placement = &line->placements[i];
        if (placement->placeholder)
            continue;
        append_number(writer, separator, (double)(writer->first_shape + placement->shape));
        append_number(writer, ",", placement->x);
        append_number(writer, ",", placement->y);
        append_number(writer, ",", placement->cluster);
        separator = ", ";
    }
    append_text(writer, "]");
}

static void append_placeholders(string_writer *writer, const texbake_atlas_line *line)
{
    size_t count = 0;
    for (size_t i = 0; i < line->placement_count; i++) {
        const texbake_placement *placement = &line->placements[i];
        if (!placement->placeholder)
            continue;
        append_text(writer, count ? ", {\"name\": \"" : ", \"placeholders\": [{\"name\": \"");
        append_text(writer,
                    placement->placeholder->name); /* has no character that needs escaping */
        append_number(writer, "\", \"run_index\": ", (double)(i - count++));
        append_number(writer, ", \"x\": ", placement->x);
        append_number(writer, ", \"width\": ", placement->advance);
        append_number(writer, ", \"cluster\": ", placement->cluster);
        if (placement->placeholder->offset)
            append_number(writer, ", \"offset\": ", placement->placeholder->offset);
        append_text(writer, "}");
    }
    append_text(writer, count ? "]" : "");
}

static void append_quoted(string_writer *writer, const char *prefix, const char *text)
{
    cJSON *string = cJSON_CreateStringReference(text);
    char *quoted = cJSON_PrintUnformatted(string);
    writer->json->failed |= !quoted;
    append_text(writer, prefix);
    append_text(writer, quoted);
    cJSON_free(quoted);
    cJSON_Delete(string);
}

static void append_variant(string_writer *writer, const texbake_variant *variant, size_t key_count,
                           const char *string_key)
{
    for (size_t i = 0; i < key_count; i++) {
        const char *prefix = i ? ", " : "{\"keys\": [";
        if (variant->keys[i].value) {
            append_quoted(writer, prefix, variant->keys[i].value);
        } else if (variant->keys[i].form >= 0) {
            append_number(writer, prefix, variant->keys[i].form);
        } else {
            append_text(writer, prefix);
            append_text(writer, "null");
        }
    }
    append_quoted(writer, "], \"string\": ", string_key);
    append_text(writer, "}");
}

/* Ends the JSON of a string with its selectors and variants, if it has any, and adds it. */
static void finish_string(string_writer *writer, cJSON *strings, const texbake_atlas_locale *locale,
                          const texbake_atlas_string *string)
{
    const texbake_message *message = &string->message;
    for (size_t i = 0; i < message->selector_count; i++) {
        const texbake_selector *selector = &message->selectors[i];
        append_text(writer, i ? ", " : ", \"selectors\": [");
        append_quoted(writer, "{\"argument\": ", selector->argument);
        if (selector->plural_rule)
            append_quoted(writer, ", \"plural_rule\": ", selector->plural_rule);
        if (selector->offset)
            append_number(writer, ", \"offset\": ", selector->offset);
        append_text(writer, "}");
    }
    for (size_t i = 0; i < message->variant_count; i++) {
        const texbake_variant *variant = &message->variants[i];
        append_text(writer, i ? ", " : "], \"variants\": [");
        append_variant(writer, variant, message->selector_count,
                       locale->strings[variant->string].key);
    }
    append_text(writer, message->variant_count ? "]}" : "}");
    writer->json->failed =
        writer->json->failed || !cJSON_AddRawToObject(strings, string->key, writer->text.items);
}

static void append_lines(string_writer *writer, const texbake_atlas_string *string)
{
    writer->text.count = 0;
    append_number(writer, "{\"width\": ", string->width);
    append_number(writer, ", \"height\": ", string->height);
    append_text(writer, ", \"lines\": [");
    for (size_t i = 0; i < string->line_count; i++) {
        const texbake_atlas_line *line = &string->lines[i];
        append_number(writer, i ? ", {\"x\": " : "{\"x\": ", line->x);
        append_number(writer, ", \"baseline\": ", line->baseline);
        append_number(writer, ", \"width\": ", line->width);
        append_number(writer, ", \"align_factor\": ", line->align_factor);
        append_run(writer, line);
        append_placeholders(writer, line);
        append_text(writer, "}");
    }
    append_text(writer, "]");
}

static bool has_variants(const texbake_atlas_string *string)
{
    return string->message.variant_count;
}

static bool takes_values(const texbake_atlas_string *string)
{
    for (size_t i = 0; i < string->line_count; i++) {
        for (size_t k = 0; k < string->lines[i].placement_count; k++) {
            if (string->lines[i].placements[k].placeholder)
                return true;
        }
    }
    return has_variants(string);
}

static bool has_matching_string(const texbake_atlas *atlas,
                                bool (*predicate)(const texbake_atlas_string *))
{
    for (size_t i = 0; i < atlas->locale_count; i++) {
        for (size_t k = 0; k < atlas->locales[i].string_count; k++) {
            if (predicate(&atlas->locales[i].strings[k]))
                return true;
        }
    }
    return false;
}

bool txb_atlas_has_variants(const texbake_atlas *atlas)
{
    return has_matching_string(atlas, has_variants);
}

bool txb_atlas_takes_values(const texbake_atlas *atlas)
{
    return has_matching_string(atlas, takes_values);
}

void txb_atlas_json_add_locales(txb_json *json, const texbake_atlas *atlas)
{
    string_writer writer = {.json = json, .first_shape = atlas->glyph_count};
    cJSON *locales = txb_json_add_object(json, json->root, "locales");
    for (size_t i = 0; i < atlas->locale_count; i++) {
        const texbake_atlas_locale *locale = &atlas->locales[i];
        cJSON *strings = txb_json_add_locale(json, locales, locale->name, locale->right_to_left);
        for (size_t k = 0; k < locale->string_count; k++) {
            append_lines(&writer, &locale->strings[k]);
            finish_string(&writer, strings, locale, &locale->strings[k]);
        }
    }
}

bool txb_pua_strings_write(txb_env *env, const texbake_atlas_locale *locale, txb_slice *text)
{
    txb_json json = {.env = env, .root = cJSON_CreateObject()};
    for (size_t i = 0; i < locale->string_count; i++) {
        const texbake_atlas_string *string = &locale->strings[i];
        if (string->visual)
            txb_json_add_string(&json, json.root, string->key, string->visual);
    }
    return txb_json_finish(&json, text);
}

bool txb_pua_messages_write(txb_env *env, const texbake_atlas_locale *locale, txb_slice *text)
{
    txb_json json = txb_json_start(env, "texbake-messages", 1);
    txb_json_add_fields(&json, json.root,
                        &(txb_json_field)TXB_BOOLEAN("right_to_left", locale->right_to_left), 1);
    cJSON *strings = txb_json_add_object(&json, json.root, "strings");
    string_writer writer = {.json = &json};
    for (size_t i = 0; i < locale->string_count; i++) {
        const texbake_atlas_string *string = &locale->strings[i];
        writer.text.count = 0;
        append_quoted(&writer,
                      "{\"text\": ", string->unaligned_visual ? string->unaligned_visual : "");
        append_text(&writer, ", \"lines\": [");
        for (size_t k = 0; k < string->line_count; k++) {
            append_number(&writer,
                          k ? ", {\"anchor\": " : "{\"anchor\": ", string->lines[k].anchor);
            append_number(&writer, ", \"align_factor\": ", string->lines[k].align_factor);
            append_text(&writer, "}");
        }
        append_text(&writer, "]");
        finish_string(&writer, strings, locale, string);
    }
    return txb_json_finish(&json, text);
}
