#include "export/strings_preview.h"

#include "base/base64.h"
#include "base/json_write.h"
#include "export/html.h"

static const unsigned char frame_html[] = {
#embed "strings_preview.html" suffix(, 0)
};

static const unsigned char script[] = {
#embed "strings_preview.js" suffix(, 0)
};

static void add_string(txb_json *json, cJSON *array, const txb_preview_string *string)
{
    cJSON *object = txb_json_append_object(json, array);
    txb_json_add_string(json, object, "locale", string->locale);
    txb_json_add_string(json, object, "key", string->key);
    txb_json_add_string(json, object, "text", string->text);
    txb_json_add_fields(json, object,
                        &(txb_json_field)TXB_BOOLEAN("untranslated", string->is_untranslated), 1);
    cJSON *findings = txb_json_add_array(json, object, "findings");
    for (size_t i = 0; i < string->finding_count; i++)
        txb_json_add_string(json, txb_json_append_object(json, findings), "message",
                            string->findings[i]);
    txb_string base64 = {};
    if (!string->png.length)
        return;
    if (txb_append_base64(json->env, &base64, string->png))
        txb_json_add_string(json, object, "png", base64.items);
    else
        json->failed = true;
}

bool txb_strings_preview_write(txb_env *env, const txb_preview_string *strings, size_t count,
                               txb_slice *html)
{
    txb_json json = txb_json_start(env, "texbake-strings-preview", 1);
    cJSON *array = txb_json_add_array(&json, json.root, "strings");
    for (size_t i = 0; i < count; i++)
        add_string(&json, array, &strings[i]);
    txb_html_page page = {.frame = frame_html, .data_id = "strings", .script = script};
    return txb_json_finish(&json, &page.json) && txb_html_write(env, &page, html);
}
