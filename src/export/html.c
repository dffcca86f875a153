#include "export/html.h"

#include <string.h>

#include "base/array.h"

/* Only a "<" can end a script element, and in JSON it stands only where an escape may. */
static bool append_json(txb_env *env, txb_string *page, txb_slice json)
{
    for (const char *bracket; (bracket = memchr(json.text, '<', json.length)) != nullptr;) {
        size_t length = (size_t)(bracket - json.text);
        if (!txb_append(env, page, json.text, length) || !txb_append_text(env, page, "\\u003c"))
            return false;
        json = (txb_slice){bracket + 1, json.length - length - 1};
    }
    return txb_append(env, page, json.text, json.length);
}

bool txb_html_write(txb_env *env, const txb_html_page *page, txb_slice *html)
{
    const char *frame = (const char *)page->frame;
    const char *ending = strstr(frame, "</body>");
    txb_string text = {};
    if (!txb_append(env, &text, frame, (size_t)(ending - frame)) ||
        (page->elements.length &&
         !txb_append(env, &text, page->elements.text, page->elements.length)) ||
        !txb_append_format(env, &text, "<script id=\"%s\" type=\"application/json\">\n",
                           page->data_id) ||
        !append_json(env, &text, page->json) ||
        !txb_append_format(env, &text, "</script>\n<script type=\"module\">\n%s</script>\n%s",
                           (const char *)page->script, ending))
        return false;
    *html = (txb_slice){text.items, text.count};
    return true;
}
